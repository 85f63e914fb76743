import Support
import TestSupport
import Testing

/// Each entry of a listing, with its section.
private func entries(_ listing: JSON) -> [JSON] {
    listing["sections"].list.flatMap { section in section["items"].list.map { [section["title"], section["type"], $0] }
    }
}

private func titles(_ listing: JSON) -> [String] { listing["sections"].list.flatMap { $0["items"].each("title") } }

@Suite struct LibraryAPITests {
    @Test func thePagesOfBooksAddUpToWhatTheCommandLists() throws {
        let served = try Served(.withBooks(60))
        for (by, q) in [("tag", ""), ("title", ""), ("author", ""), ("series", ""), ("added", ""), ("tag", "buoy")] {
            let whole = entries(try served.shelf.json(["books", "--by", by] + (q.isEmpty ? [] : [q])))
            var paged: [JSON] = []
            for offset in stride(from: 0, to: whole.count, by: 7) {
                let page = try served.get("books", ["by": by, "q": q, "limit": "7", "offset": String(offset)])
                #expect(page["more"].bool == (offset + 7 < whole.count))
                paged += entries(page)
            }
            #expect(!whole.isEmpty && paged.map(\.text) == whole.map(\.text), "\(by) \(q)")
        }
        let cut = try served.get("books", ["offset": "4", "limit": "3"])["sections"].list
        #expect(
            cut.map { [$0["type"], $0["count"], $0["offset"]] as JSON }.map(\.text) == [
                #"["favourites",6,4]"#, #"["tag",60,0]"#,
            ])
        #expect(try served.get("books", ["offset": "100000000"])["sections"] == [])
        try served.shelf.json("fav", "1")
        #expect(try served.get("books")["sections"].list.first?["count"].int == 7)
        for query in ["limit=0", "limit=1001", "offset=-1", "offset=99999999999999999999", "by=size", "sort=nope"] {
            #expect(try served.ask("GET /api/books?\(query)").status == 400, "\(query)")
        }
    }

    @Test func oneSectionHasOnlyItsBooks() throws {
        let shelf = try ShelfProgram.withBooks(12)
        let odd = #"a "b" & c's:%"#
        try shelf.json("add", "song", "--title", "Salt Road", "--artist", "Lanterns", "--lyrics", "la", "--tag", odd)
        try shelf.json("tag", "1", "--add", odd)
        try shelf.json("list", "add", "Summer", "3", "14", "1")
        let served = try Served(shelf)
        func section(_ by: String, _ name: String, q: String = "") throws -> [String] {
            titles(try served.get("books", ["by": by, "section": name, "q": q]))
        }
        #expect(try section("tag", odd) == ["Tide Tables"] && section("title", "T") == ["Tide Tables"])
        #expect(try section("author", "writer 1") == ["Buoy 1001", "Cleat 1008"])
        #expect(try section("author", "Writer 1", q: "cleat") == ["Cleat 1008"] && section("series", "None") == [])
        #expect(try section("list", "summer") == ["Buoy 1001", "Tide Tables"])
        #expect(try titles(served.get("books", ["by": "list"])) == ["Buoy 1001", "Tide Tables"])
        let names = try served.get("books/sections", ["by": "author", "find": "WRIT", "offset": "1", "limit": "2"])
        #expect(names["sections"].each("title") == ["Writer 1", "Writer 2"] && names["total"].int == 7)
        #expect(try served.get("tags", ["start": "t"])["tags"].each("name") == ["t0", "t1", "t2", "t3"])
    }

    @Test func searchGivesTheCommandsHitsAtAnyOffsetAndMarksTheWords() throws {
        let shelf = try ShelfProgram.withBooks(30)
        try shelf.json("add", "song", "--title", "🌊 É moon", "--artist", "Lanterns", "--lyrics", "naïve 🌊 moon")
        let served = try Served(shelf)
        let whole = try shelf.json("search", "buoy")
        let later = try served.get("search", ["q": "buoy", "offset": "6", "limit": "3"])
        #expect(later["total"] == whole["total"] && later["more"].bool == true)
        #expect(later["hits"].list.map(\.["item"]["id"]) == whole["hits"].list[6..<9].map(\.["item"]["id"]))
        let marked = try served.get("search", ["q": "moon"])["hits"].list.map(\.["marked"])
        #expect(marked.map(\.["title"].strings) == [["🌊 É ", "moon", ""], ["Tide Tables"]])
        #expect(marked.first?["passage"].strings == ["naïve 🌊 ", "moon", ""])
        let slip = try served.get("search", ["q": "sprinng"])
        #expect(slip["hits"] == [] && slip["near"].list.first?["page"].int == 2)
        #expect(slip["corrections"].each("taken") == ["spring"])
        #expect(try served.get("search", ["q": "sprinng", "exact": "true"])["near"] == [])
        #expect(try served.ask("GET /api/search").status == 400)
        for q in ["\"a", "' OR 1=1 --", "NEAR(a b", "-", "*", ShelfProgram.hostileTitle] {
            #expect(try served.get("search", ["q": q])["total"].int != nil, "\(q)")
            #expect(try served.get("books", ["q": q])["sections"].array != nil, "\(q)")
        }
    }

    @Test func homeHasWhatWasReadLastAndFavouritesOfEveryKind() throws {
        let shelf = try ShelfProgram.withBooks(0)
        for title in ["Knots", "Sails"] { try shelf.importBook(title, pages: [title, "two", "three"]) }
        for id in ["2", "3", "1"] { try shelf.json("read", id, "--pages", "1") }
        try shelf.json("finish", "3")
        try shelf.json("add", "song", "--title", "Salt Road", "--artist", "Lanterns", "--lyrics", "la")
        try shelf.json("fav", "4", "2")
        let served = try Served(shelf)
        let home = try served.get("home")
        #expect(home["reading"].each("title") == ["Tide Tables", "Knots"])
        #expect(home["favourites"].each("title") == ["Knots", "Salt Road"])
        #expect(home["newest"].each("title") == ["Sails", "Knots", "Tide Tables", "Salt Road"])
        #expect(try served.get("favourites")["sections"].each("title") == ["Books", "Songs"])
    }

    @Test func statusRatingAndTagsAreEachOneUndoStep() throws {
        let served = try Served(.withBooks(0))
        let before = try served.get("items/1")
        try served.ask("PUT /api/items/1/status", json: ["status": "finished"])
        try served.ask("PUT /api/items/1/rating", json: ["rating": JSON(3.5)])
        try served.ask("PATCH /api/items/1/tags", json: ["add": ["sea, moon"]])
        try served.ask("PATCH /api/items/1/tags", json: ["remove": ["SEA"]])
        let wrong: [(String, JSON)] = [
            ("PUT /api/items/1/status", ["status": "eaten"]), ("PUT /api/items/1/rating", ["rating": JSON(6)]),
            ("PUT /api/items/1/rating", [:]), ("PATCH /api/items/1/tags", ["add": "sea"]),
            ("PATCH /api/items/1/tags", ["add": [" , "]]),
        ]
        for (line, body) in wrong { #expect(try served.ask(line, json: body).status == 400, "\(line) \(body)") }
        #expect(try served.ask("PUT /api/items/9/rating", json: ["rating": .null]).status == 404)
        let after = try served.shelf.json("show", "1")
        #expect(after["status"] == "finished" && after["details"]["finished"].string != nil)
        #expect(after["details"]["rating"] == "3.5" && after["tags"] == ["moon"])
        for _ in 0..<4 { try served.shelf.json("undo") }
        #expect(try served.get("items/1").text == before.text)
    }
}
