import Documents
import Glibc
import Model
import Search
import Support
import TestSupport
import Testing

private func unindexed(pagesEach count: Int) throws -> IndexedLibrary {
    let shelf = try IndexedLibrary()
    for name in ["Alpha", "Beta"] {
        try shelf.shelf.writePDF("in/\(name).pdf", title: "\(name) Book", pages: (1...count).map { "leaf \($0)" })
    }
    try shelf.shelf.json("import", shelf.shelf.scratch["in"].text, "--no-index")
    return shelf
}

@Test(arguments: [SIGKILL, SIGSTOP])
func aWorkerThatDiesOrHangsCostsOnlyItsPage(signal: Int32) throws {
    let shelf = try unindexed(pagesEach: 3000)
    let pool = DocumentPool(executable: Project.executable, timeLimit: signal == SIGSTOP ? 5 : 60, workerCount: 1)
    var hasStruck = false
    let report = try shelf.index(with: pool) { _ in
        if !hasStruck { for id in pool.workerIDs { kill(id, signal) } }
        hasStruck = true
    }
    #expect(report.problems.count == 1 && report.pageCount == 5999)
    #expect(try shelf.results(["leaf"]).total == report.pageCount && shelf.results(["leaf"]).unindexedCount == 0)
    #expect(try shelf.index(with: pool).pageCount == 0)
    #expect(try shelf.index(with: pool, retrying: true).pageCount == 6000 - report.pageCount)
}

@Test func controlCKeepsWhatIsDoneAndIndexCarriesOn() throws {
    let shelf = try unindexed(pagesEach: 8000)
    #expect(try shelf.shelf.run("search", "leaf").errors.contains("2 books are not yet indexed"))
    let terminal = try PseudoTerminal(shelf.shelf, ["index"])
    try terminal.expect("Indexing pages")
    try terminal.type("\u{03}")
    try terminal.expect("`index` carries on")
    #expect(terminal.finish() == .exited(1))
    let kept = try shelf.results(["leaf"]).total
    #expect(try kept > 0 && shelf.shelf.json("index")["pages"].int == 16000 - kept)
    #expect(try shelf.results(["leaf"]).total == 16000)
}

@Test func controlCWhileAFetchedBookIsIndexedStillShowsItsPage() throws {
    let shelf = try ShelfProgram()
    let pdf = TestPDF(pages: (1...8000).map { "leaf \($0)" }).bytes
    let server = try StandInServer { .file(pdf, for: $0) }
    try shelf.json("add", "book", "--title", "Leaves", "--url", server.url + "/leaves.pdf")
    let terminal = try PseudoTerminal(shelf, ["read", "1", "2", "--json"])
    try terminal.expect("Indexing pages")
    try terminal.type("\u{03}")
    try terminal.expect("leaf 2")
    #expect(terminal.finish() == .exited(0))
}

@Test(arguments: [nil, 0, 20_000] as [Int?])
func aDeletedOrDamagedIndexLosesNothing(damageFrom offset: Int?) throws {
    let shelf = try unindexed(pagesEach: 300).shelf
    try shelf.json("index")
    let file = shelf.library.appending("pages.sqlite")
    let bytes = try file.read(limit: .list)
    try file.remove()
    if let offset { try file.writeAtomically(bytes.prefix(offset) + repeatElement(0x55, count: bytes.count - offset)) }
    let search = try shelf.run("search", "alpha")
    #expect(search.status == 0 && search.output.contains("Alpha Book") && search.errors.contains("`index`"))
    #expect(try shelf.json("read", "alpha", "7")["pages"].each("text") == ["leaf 7"])
    #expect(try shelf.json("index")["pages"].int == 600)
    #expect(try shelf.json("search", "leaf")["total"].int == 600)
}

@Test func aNewEditionIsReadAtOnceAndIndexedAgain() throws {
    let shelf = try IndexedLibrary()
    let path = try shelf.shelf.importBook("Tide Tables", pages: ["cockles"])
    try path.writeAtomically(TestPDF(title: "Tide Tables", pages: ["mussels", "whelks"]).bytes)
    #expect(try shelf.shelf.json("read", "1")["pages"].each("text") == ["mussels"])
    try shelf.shelf.json("index")
    #expect(try shelf.hits("cockles").isEmpty && shelf.hits("whelks") == ["Tide Tables 2"])
}

@Test func theTextOfAFileThatChangesWhileItIsIndexedIsNotKept() throws {
    let shelf = try unindexed(pagesEach: 3)
    var hasChanged = false
    let report = try shelf.index(with: DocumentPool(executable: Project.executable)) { _ in
        if !hasChanged { _ = try? shelf.shelf.writePDF("in/Beta.pdf", title: "Beta Book", pages: ["whelks"]) }
        hasChanged = true
    }
    #expect(report.problems.contains { $0.message.contains("changed while") })
    #expect(try shelf.results(["leaf"]).total == 3)
    try shelf.shelf.json("index")
    #expect(try shelf.hits("whelks") == ["Beta Book 1"])
}

@Test func importingAgainReadsNoPDF() throws {
    let shelf = try ShelfProgram()
    let path = try shelf.importBook("Tide Tables", pages: ["cockles"])
    // Rubbish of the same size and time would be reported if anything read it.
    let swap =
        "cp -p \(path) \(path).time && head -c \(try path.requireStatus().size) /dev/zero > \(path) && touch -r \(path).time \(path)"
    try #require(shelf.sh(swap).status == 0)
    #expect(try shelf.json("import", path.text).counts == [0, 0, 1])
}
