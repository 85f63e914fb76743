import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

@Suite struct BusyWriterTests {
    @Test func aStarDoesNotWaitForAnotherWriterAndOutlivesTheServer() throws {
        let shelf = try ShelfProgram()
        for title in ["Tides", "Bees"] { try shelf.importBook(title, pages: [title]) }
        let writer = try Connection(shelf.library.appending("library.sqlite"), access: .create, subject: testFile)
        do {
            let served = try Served(shelf)
            func mark(_ id: Int, _ isFavourite: Bool) throws -> Answer {
                try served.ask("PUT /api/items/\(id)/favourite", json: ["favourite": JSON(isFavourite)])
            }
            #expect(try mark(1, true).status == 200)
            try writer.execute(script: "BEGIN IMMEDIATE")
            #expect(try mark(1, false).status == 202 && mark(3, true).status == 404)
            for isFavourite in [true, false] { _ = try mark(2, isFavourite) }
            let last = try mark(2, true)
            #expect(last.status == 202 && last.json["items"].list.first?["favourite"].bool == true)
            #expect(try served.ask("GET /opds/newest").text.contains("Bees"))
        }
        try writer.execute(script: "ROLLBACK")
        #expect(try shelf.titles("favs") == ["Bees"])
        try shelf.json("undo")
        #expect(try shelf.titles("favs").isEmpty)
    }
}
