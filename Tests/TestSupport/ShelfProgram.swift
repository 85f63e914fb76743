import Glibc
import Support

/// The real executable, with a home folder and a library of its own.
package final class ShelfProgram: @unchecked Sendable {
    package struct Result {
        package let status: Int32
        package let output: String
        package let errors: String

        package var json: JSON { (try? JSON(parsing: output)) ?? .null }
        /// One for each line of output.
        package var objects: [JSON] { output.split(separator: "\n").map { (try? JSON(parsing: String($0))) ?? .null } }
    }

    package struct UnexpectedFailure: Error {
        let arguments: [String]
        let errors: String
    }

    package let scratch: Scratch
    package var environment: [String: String]

    package init() throws {
        scratch = try Scratch()
        environment = [
            "HOME": scratch.path.text, "SHELF_LIBRARY": scratch["library"].text, "TERM": "xterm", "PAGER": "cat",
            "EDITOR": "", "VISUAL": "", "NO_COLOR": "", "INPUTRC": "/dev/null", "LANG": "C.UTF-8", "LC_ALL": "",
            "SHELF_MPV_OPTIONS": "--ao=null", "SHELF_YOUTUBE_KEY": "", "SHELF_BROKER": "",
            "DBUS_SESSION_BUS_ADDRESS": "unix:path=\(scratch["no-bus"].text)",
        ]
        // No test may reach a real service, even by mistake. libcurl refuses this address without connecting.
        for service in ["RADIO", "LRCLIB", "LYRICS_OVH", "ITUNES", "YOUTUBE", "OPEN_LIBRARY", "COVERS", "CROSSREF"] {
            environment["SHELF_\(service)_URL"] = "none://unset"
        }
    }

    /// With the six PDFs, the songs and the stations, but not the EPUB.
    package static func withSampleData() throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        let parts = ["books.json", "songs", "stations.m3u"].map { Project.sampleData.appending($0).text }
        try shelf.json("import", parts[0], parts[1], parts[2])
        return shelf
    }

    package var library: Path { scratch["library"] }

    @discardableResult
    package func run(_ arguments: String..., input: String = "") throws -> Result { try run(arguments, input: input) }

    package func run(_ arguments: [String], input: String = "", program: Path = Project.executable) throws -> Result {
        let name = ".run/" + String.randomHex(bytes: 6)
        let files = try [("in", input), ("out", ""), ("err", "")].map { try scratch.write("\(name).\($0)", $1) }
        let descriptors: [Int32: Descriptor] = [
            0: try Descriptor(files[0], flags: O_RDONLY), 1: try Descriptor(files[1], flags: O_WRONLY),
            2: try Descriptor(files[2], flags: O_WRONLY),
        ]
        let ending = try ChildProcess(program, arguments, descriptors: descriptors, environment: environment).wait()
        let status: Int32 =
            switch ending {
            case .exited(let code): code
            case .signalled(let signal): 128 + signal
            }
        return Result(status: status, output: try files[1].contents(), errors: try files[2].contents())
    }

    /// Runs a command that must succeed, with `--json`.
    @discardableResult
    package func json(_ arguments: String...) throws -> JSON { try json(arguments) }

    @discardableResult
    package func json(_ arguments: [String]) throws -> JSON {
        let result = try run(["--json"] + arguments)
        guard result.status == 0 else { throw UnexpectedFailure(arguments: arguments, errors: result.errors) }
        let json: JSON = result.json
        if let key = json.repeatedKey { throw UnexpectedFailure(arguments: arguments, errors: "\(key) stands twice.") }
        return json
    }

    /// Runs a line of `sh`, in which `$0` is the executable.
    package func sh(_ line: String) throws -> Result {
        try run(["-c", line, Project.executable.text], program: Path("/bin/sh"))
    }

    /// Makes an index of release 0.1.0 pass for one of this system's ICU, since another ICU's words are not trusted.
    package func relabelReleasedIndex(in library: Path) throws {
        let update = "UPDATE version SET text = replace(text, 'icu 72.1', 'icu $(pkg-config --modversion icu-uc)')"
        let result = try sh(#"sqlite3 '\#(library)/pages.sqlite' "\#(update)""#)
        guard result.status == 0 else { throw UnexpectedFailure(arguments: [update], errors: result.errors) }
    }

    /// Waits until `now` reports that state.
    package func waitForState(_ state: String, line: Int = #line) throws {
        try waitUntil(line: line) { try json("now")["state"].string == state }
    }

    /// The titles in a listing, each once.
    package func titles(_ arguments: String...) throws -> [String] {
        try json(arguments).sections.flatMap(\.titles).uniqued()
    }

    @discardableResult
    package func writePDF(_ name: String, title: String? = nil, author: String? = nil, pages: [String]) throws -> Path {
        try scratch.write(name, bytes: TestPDF(title: title, author: author, pages: pages).bytes)
    }

    /// Writes a PDF, imports it, and returns its path.
    @discardableResult
    package func importBook(_ title: String, author: String? = nil, pages: [String]) throws -> Path {
        let path = try writePDF("books/\(String.randomHex(bytes: 4)).pdf", title: title, author: author, pages: pages)
        try json("import", path.text)
        return path
    }
}

extension Path {
    package func contents() throws -> String { String(decoding: try read(limit: .list), as: UTF8.self) }
}

extension JSON {
    package var list: [JSON] { array ?? [] }

    package var sections: [(title: String, type: String, titles: [String])] {
        self["sections"].list.map { ($0["title"].string ?? "", $0["type"].string ?? "", $0["items"].each("title")) }
    }

    /// The text under `key` in each object of an array.
    package func each(_ key: String) -> [String] { list.compactMap { $0[key].string } }

    /// Added, updated and unchanged, from an import.
    package var counts: [Int] { ["added", "updated", "unchanged"].compactMap { self[$0].int } }
}

extension JSON {
    /// At any depth. Strict parsers refuse such an object.
    fileprivate var repeatedKey: String? {
        var seen: Set<String> = []
        if let member = members?.first(where: { !seen.insert($0.key).inserted }) { return member.key }
        return (members?.map(\.value) ?? array ?? []).lazy.compactMap(\.repeatedKey).first
    }
}
