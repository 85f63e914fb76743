import Database
import Glibc
import Model
import Support
import TestSupport

package let testFile = Connection.Subject("the test's file", ifDamaged: "")

extension ShelfProgram {
    package var folder: LibraryFolder { LibraryFolder(library) }

    /// Sample data, with the books and covers copied into `files/`.
    package static func withOwnFiles() throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.json("import", Project.sampleData.text, "--copy")
        return shelf
    }

    /// All that the library holds, as text that does not depend on where the library is.
    package func everything(in other: Path? = nil) throws -> String {
        let (place, file) = (other ?? library, scratch["export-\(String.randomHex(bytes: 4)).json"])
        try json("--library", place.text, "export", "--format", "json", "--output", file.text)
        return try file.contents().replacing(place.text, with: "LIBRARY")
    }

    @discardableResult
    package func addBook(_ title: String) throws -> Int {
        try required(json("add", "book", "--title", title)["id"].int)
    }

    package func backUp(as name: String = "snapshot") throws -> Path {
        try json("backup", scratch[name].text)
        return scratch[name]
    }

    package func backups(named prefix: String) throws -> [Path] {
        try folder.backups.children().filter { $0.name.hasPrefix(prefix) }
    }

    package func alter(_ script: String) throws {
        try Connection(folder.catalogue, access: .create, subject: testFile).execute(script: script)
    }

    /// Runs a command that file permissions bind, even if the tests run as root.
    package func runUnprivileged(_ arguments: String...) throws -> Result {
        guard geteuid() == 0 else { return try run(arguments) }
        let drop = ["--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search", Project.executable.text]
        return try run(drop + arguments, program: required(Environment.program(named: "setpriv")))
    }

    /// Makes the library a copy of a folder in `Tests/Fixtures`, or adds that folder's files to it.
    package func copyFixture(_ name: String, to destination: String = "library") throws {
        let fixture = Project.root.appending("Tests/Fixtures/\(name)")
        for file in try fixture.hashes().keys {
            try scratch.write("\(destination)/\(file)", bytes: fixture.appending(file).read(limit: .list))
        }
    }

    package func copyReleasedIndex() throws {
        try copyFixture("format-1-index")
        try relabelReleasedIndex(in: library)
    }

    /// Starts a script without waiting for it. Its replies and errors go to the file that is returned.
    package func start(script: [String]) throws -> (process: ChildProcess, output: Path) {
        let name = String.randomHex(bytes: 6)
        let input = try scratch.write("\(name).in", script.joined(separator: "\n") + "\n")
        let output = try Descriptor(scratch.write(name, ""), flags: O_WRONLY | O_APPEND)
        let process = try ChildProcess(
            Project.executable, ["--json"], descriptors: [0: Descriptor(input, flags: O_RDONLY), 1: output, 2: output],
            environment: environment)
        return (process, scratch[name])
    }
}

extension Path {
    /// The hash of every file in this folder and below it, by its relative path.
    package func hashes() throws -> [String: String] {
        try children().reduce(into: [:]) { hashes, child in
            guard child.isFolder else {
                hashes[child.name] = try Digest.of(file: child)
                return
            }
            for (name, hash) in try child.hashes() { hashes["\(child.name)/\(name)"] = hash }
        }
    }

    /// Overwrites some bytes, and keeps the size.
    package func scribble(at offset: Int, count: Int = 64) throws {
        let file = try Descriptor(self, flags: O_WRONLY)
        lseek(file.number, offset, SEEK_SET)
        try file.write([UInt8](repeating: 0xA5, count: count))
    }
}

/// What can happen to a database file.
package enum Damage: CaseIterable, Sendable {
    case header, page, cutShort, emptied

    package func apply(to file: Path) throws {
        switch self {
        case .header: try file.scribble(at: 0)
        // The second page is the root of the first table.
        case .page: try file.scribble(at: 16384)
        case .cutShort: try required(truncate(file.text, file.requireStatus().size / 2) == 0)
        case .emptied: try required(truncate(file.text, 0) == 0)
        }
    }
}
