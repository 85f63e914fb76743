import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

@Test func aWordThatRunsOverAPageIsFoundWhereItBegins() throws {
    let shelf = try IndexedLibrary()
    try shelf.shelf.importBook(
        "Walls", pages: ["They mended the break-\n\n\n41", "42 Walls\n\n\nwater and the light¬", "house too."])
    for _ in 0..<2 {
        #expect(try shelf.hits("breakwater") == ["Walls 1"] && shelf.hits("lighthouse") == ["Walls 2"])
        #expect(
            try shelf.shelf.json("search", "breakwater")["hits"].each("snippet") == ["They mended the breakwater 41"])
        try shelf.shelf.folder.pageIndex.remove()
        try shelf.shelf.json("index")
    }
}

@Test func aJoinedWordGoesWithItsPage() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Walls", pages: ["the break-", "water"])
    try shelf.alter(shelf.folder.pageText, "UPDATE document SET extractor = 0")
    try shelf.json("index", "--refresh")
    #expect(try shelf.json("search", "breakwater")["total"].int == 1 && shelf.json("doctor")["healthy"].bool == true)
}
