import Glibc
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

extension ShelfProgram {
    /// Runs a command for which no file can grow past 40 kB.
    fileprivate func runWithoutSpace(_ arguments: [String]) throws -> Result {
        try run(
            ["--fsize=40000", Project.executable.text] + arguments,
            program: #require(Environment.program(named: "prlimit")))
    }

    fileprivate func expectRefusal(saying phrases: String...) throws {
        let before = try library.hashes()
        for command in [["books"], ["add", "book", "--title", "Dune"], ["backup"]] {
            let result = try run(command)
            #expect(result.status == 1 && phrases.allSatisfy(result.errors.contains), "\(command): \(result.errors)")
        }
        #expect(try library.hashes() == before)
    }
}

@Suite struct StorageFaultTests {
    @Test func eightProcessesWritingAtOnceLoseNothing() throws {
        let shelf = try ShelfProgram()
        // Nothing waits for the shell, so all nine race to create the library.
        let shell = try PseudoTerminal(shelf)
        let titles = (1...8).map { writer in (1...15).map { "Writer\(writer)x\($0)" } }
        let writers = try titles.map { try shelf.start(script: $0.map { "add book --title \($0) --tag shared" }) }
        try shell.expect("shelf> ")
        #expect(try shell.run("add book --title Typed --tag shared").contains("Added"))
        var acknowledged: [Int] = []
        for (process, output) in writers {
            #expect(process.wait() == .exited(0))
            let lines = try output.contents().split(separator: "\n").filter { !$0.hasPrefix("Waiting for another") }
            acknowledged += try lines.map { try #require(try? JSON(parsing: String($0))["id"].int, "\($0)") }
        }
        #expect(Set(acknowledged).count == 120)
        #expect(try Set(shelf.titles("books", "tag:shared")) == Set(titles.joined() + ["Typed"]))
        #expect(try shell.run("tags").contains("121") && shelf.json("doctor")["healthy"].bool == true)
    }

    @Test(arguments: Damage.allCases)
    func aDamagedLibraryPointsToItsBackups(damage: Damage) throws {
        let shelf = try ShelfProgram.withSampleData()
        try damage.apply(to: shelf.folder.catalogue)
        try shelf.expectRefusal(saying: "damaged", "`restore`")
    }

    @Test(arguments: [
        ("PRAGMA application_id = 7", "another program", "--library"),
        ("PRAGMA user_version = 999", "a newer Shelf", "Upgrade Shelf"),
    ])
    func aForeignOrNewerLibraryIsRefusedEvenByRestore(script: String, reason: String, remedy: String) throws {
        let shelf = try ShelfProgram.withSampleData()
        let snapshot = try shelf.backUp()
        try shelf.alter(script)
        try shelf.expectRefusal(saying: reason, remedy)
        let before = try shelf.library.hashes()
        #expect(try shelf.run("restore", snapshot.text).errors.contains(reason) && shelf.library.hashes() == before)
    }

    @Test func aReadOnlyLibraryCanBeReadButNotChanged() throws {
        let shelf = try ShelfProgram.withOwnFiles()
        let before = try shelf.library.hashes()
        try #require(shelf.sh(#"chmod -R a-w "$SHELF_LIBRARY""#).status == 0)
        defer { _ = try? shelf.sh(#"chmod -R u+w "$SHELF_LIBRARY""#) }
        #expect(try shelf.runUnprivileged("books").output.contains("The Night Ferry"))
        #expect(try shelf.runUnprivileged("search", "cockles").output.contains("Tide Tables"))
        let page = try shelf.runUnprivileged("--json", "read", "tide", "1-")
        #expect(page.status == 0 && page.output.contains("ockles"), "\(page.errors)")
        #expect(try shelf.runUnprivileged("backup", shelf.scratch["copy"].text).status == 0)
        #expect(try shelf.runUnprivileged("doctor").output.contains("read-only"))
        for result in [
            try shelf.runUnprivileged("fav", "1"), try shelf.runUnprivileged("restore", shelf.scratch["copy"].text),
        ] {
            #expect(result.status == 1 && result.errors.contains("permission"), "\(result.errors)")
        }
        #expect(try shelf.library.hashes() == before)
    }

    @Test func aFullDiskChangesNothing() throws {
        let shelf = try ShelfProgram.withSampleData()
        let snapshot = try shelf.backUp()
        try shelf.addBook("Later")
        let large = TestPDF(pages: (1...400).map { "leaf \($0)" }).bytes
        let server = try StandInServer { .file(large, for: $0) }
        try shelf.json("edit", "later", "--url", server.url + "/later.pdf")
        let (pdf, exported) = (try shelf.scratch.write("large.pdf", bytes: large), try shelf.everything())
        let before = try shelf.library.hashes()
        for command in [
            ["remove", "kind:song", "--all"], ["import", pdf.text, "--copy"], ["fetch", "later"], ["backup"],
            ["restore", snapshot.text],
        ] {
            let result = try shelf.runWithoutSpace(command)
            #expect(result.status == 1 && result.errors.contains("space"), "\(command): \(result.errors)")
        }
        #expect(try shelf.everything() == exported)
        #expect(try shelf.library.hashes().filter { !$0.key.hasPrefix("cache/") } == before)
        try shelf.json("fetch", "later")
    }
}
