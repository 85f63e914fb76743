import LibraryTestSupport
import Model
import Search
import Support
import TestSupport
import Testing

/// What the index keeps of the library must never outlive the truth.
@Suite struct OwnerTests {
    private let shelf: IndexedLibrary

    init() throws {
        shelf = try IndexedLibrary()
        try shelf.shelf.importBook("Old", pages: ["cockles"])
    }

    @Test func aChangeOfFilesShowsInTheNextSearch() throws {
        let snapshot = try shelf.shelf.backUp()
        let other = try shelf.shelf.writePDF("other.pdf", pages: ["plain", "cockles"])
        #expect(try shelf.hits("cockles") == ["Old 1"])
        try shelf.shelf.json("edit", "1", "--file", other.text)
        #expect(try shelf.hits("cockles") == ["Old 2"])
        try shelf.shelf.json("undo")
        #expect(try shelf.hits("cockles") == ["Old 1"])
        try shelf.shelf.json("remove", "1")
        #expect(try shelf.results(["cockles"]).total == 0 && shelf.near("cockle").isEmpty)
        try shelf.shelf.json("restore", snapshot.text)
        #expect(try shelf.shelf.json("search", "cockles")["total"].int == 1)
    }

    @Test func booksThatWaitAreCountedUntilTheyAreIndexed() throws {
        #expect(try shelf.results(["cockles"]).unindexedCount == 0)
        try shelf.shelf.json("import", shelf.shelf.writePDF("new.pdf", pages: ["more cockles"]).text, "--no-index")
        #expect(try shelf.results(["cockles"]).unindexedCount == 1)
        try shelf.shelf.json("index")
        let results = try shelf.results(["cockles"])
        #expect(results.unindexedCount == 0 && results.total == 2)
    }

    @Test func damagedOwnersAreWorkedOutAgain() throws {
        try shelf.shelf.alter(
            shelf.shelf.folder.pageIndex, "UPDATE owners SET links = x'\(String(repeating: "7f", count: 16))'")
        #expect(try shelf.hits("cockles") == ["Old 1"])
    }

    @Test func wordsWithoutCluesGainThemOnFirstUse() throws {
        try shelf.shelf.importBook("Log", pages: ["the old", "iron buoys"])
        let tables = [
            "vocabulary", "new_word", "heading_word", "page_edge", "list_page", "document_language", "owners",
        ]
        try shelf.shelf.alter(shelf.shelf.folder.pageIndex, tables.map { "DROP TABLE \($0);" }.joined())
        #expect(try shelf.hits("old iron") == ["Log 1"] && shelf.near("buoy") == ["Log 2"])
    }
}
