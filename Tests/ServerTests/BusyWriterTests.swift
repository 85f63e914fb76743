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

    @Test func ratingsStatusAndTagsWaitInOrderAndAreShownMeanwhile() throws {
        let shelf = try ShelfProgram()
        for title in ["Tides", "Bees"] { try shelf.importBook(title, pages: [title]) }
        try shelf.json("tag", "1", "--add", "to-read,old")
        let writer = try Connection(shelf.library.appending("library.sqlite"), access: .create, subject: testFile)
        let served = try Served(shelf)
        try writer.execute(script: "BEGIN IMMEDIATE")
        let changes: [(String, JSON)] = [
            ("PUT /api/items/1/rating", ["rating": JSON(2)]), ("PUT /api/items/1/rating", ["rating": .null]),
            ("PUT /api/items/2/rating", ["rating": JSON(1)]), ("PUT /api/items/1/rating", ["rating": JSON(4.5)]),
            ("PATCH /api/items/1/tags", ["add": JSON(["sea, Moon"]), "remove": JSON(["OLD"])]),
            ("PUT /api/items/1/status", ["status": "finished"]),
        ]
        for (line, body) in changes { #expect(try served.ask(line, json: body).status == 202) }
        #expect(try served.ask("PUT /api/items/1/rating", json: ["rating": JSON(9)]).status == 400)
        func check(_ item: JSON) {
            #expect(item["tags"].strings == ["sea", "Moon"] && item["status"].string == "finished")
            #expect(item["details"]["rating"].string == "4.5" && item["details"]["finished"].string != nil)
        }
        check(try served.ask("GET /api/items/1").json)
        try writer.execute(script: "DELETE FROM item WHERE id = 2; COMMIT")
        #expect(try served.ask("GET /api/items/2").status == 404)
        check(try shelf.json("show", "1"))
    }
}
