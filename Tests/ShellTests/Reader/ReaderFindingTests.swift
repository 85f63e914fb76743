import Support
import TestSupport
import Testing

@Suite struct ReaderFindingTests {
    private let terminal: PseudoTerminal

    init() throws {
        let shelf = try ShelfProgram()
        let lines = (1...40).map { "<p>line \($0)</p>" }.joined()
        let chapters = ["Begin here.", "A heron alone.", "They connected the hoses.", "The weir had its herons."]
        let book = TestEPUB(chapters: chapters.map { "<p>\($0)</p>" + lines })
        try shelf.json("add", "book", "--file", shelf.scratch.write("a.epub", bytes: book.bytes).text)
        terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.expect("Begin here.")
    }

    @Test(arguments: [
        ("connections", "the hoses."), ("-alone heron", "had its"), ("line 40 they connected", "the hoses."),
        ("heron weir", "Page 4: 1 of 1 that match."), ("hosses", "it is taken for “hoses”."),
        ("weir zeppelin", "No page has all of these words."), (#""connections""#, "That is not in this book."),
    ])
    func itMatchesAsSearchDoes(typed: String, shown: String) throws {
        try terminal.type("/\(typed)\r")
        try terminal.expect(shown)
    }
}

@Test func aHitOpensAtItsSentence() throws {
    let shelf = try ShelfProgram()
    let lines = (1...60).map { "<p>line \($0)</p>" }.joined()
    let book = TestEPUB(chapters: ["<p>A heron alone.</p>" + lines + "<p>The heron left the weir by noon.</p>"])
    try shelf.json("add", "book", "--file", shelf.scratch.write("a.epub", bytes: book.bytes).text)
    try shelf.json("search", "heron", "weir")
    try PseudoTerminal(shelf, ["read", "@1"]).expect("by noon.")
}
