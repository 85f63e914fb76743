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
        ("connections", "the hoses."), ("heron weir", "had its"), ("hosses", "Taking “hosses” to mean “hoses”."),
        ("weir zeppelin", "No page has all of these words."), (#""connections""#, "That is not in this book."),
    ])
    func itMatchesAsSearchDoes(typed: String, shown: String) throws {
        try terminal.type("/\(typed)\r")
        try terminal.expect(shown)
    }
}
