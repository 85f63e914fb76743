import Support
import TestSupport
import Testing

extension ShelfProgram {
    @discardableResult
    fileprivate func importShelves(_ rows: String...) throws -> JSON {
        let header: String = "Book Id,Title,Author,Publisher,Date Read,Bookshelves,Exclusive Shelf"
        return try json("import", scratch.write("goodreads.csv", ([header] + rows).joined(separator: "\n")).text)
    }

    fileprivate func firstStatus() throws -> String? { try json("show", "1")["status"].string }
    fileprivate func firstDetails() throws -> [String: String] { try json("show", "1")["details"].stringMap }
}

/// What neither a merge nor a later import may take from a book.
@Suite struct KeptStatusTests {
    @Test(
        arguments: [
            ("read 1", "to-read", "reading", nil), ("read 1", "read", "reading", "finished"),
            ("edit 1 --set finished=2024-05-05", "to-read", "finished", nil),
            ("edit 1 --set finished=2024-05-05", "dnf", "finished", "abandoned"), ("show 1", "dnf", "abandoned", nil),
        ] as [(String, String, String, String?)])
    func aMergeKeepsTheFirstStatusUnlessItIsUnread(line: String, other: String, kept: String, aside: String?) throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("a.pdf", title: "Salt", pages: ["one", "two"]).text)
        try #require(shelf.run(input: line + "\n").status == 0)
        try shelf.importShelves("1,Tin,Bo Tarn,,,,\(other)")
        let book: JSON = try shelf.json("merge", "1", "2")
        #expect(book["status"].string == kept && book["details"]["other_status"].string == aside)
        try shelf.importShelves("1,Tin,Bo Tarn,,,sea,to-read")
        #expect(try shelf.firstStatus() == kept)
    }

    @Test(arguments: [
        (",3", "Coasts,7", ["series": "Coasts", "series_index": "7", "other_series_index": "3"]),
        (",3", "Coasts,", ["series": "Coasts", "other_series_index": "3"]),
        ("Coasts,", ",3", ["series": "Coasts", "other_series_index": "3"]),
        (",7", "Coasts,7", ["series": "Coasts", "series_index": "7"]),
    ])
    func aSeriesAndItsNumberGoTogether(first: String, second: String, details: [String: String]) throws {
        let shelf = try ShelfProgram()
        let table: String = "title,author,series,series_index\nSalt,Ana Vell,\(first)\nTin,Ana Vell,\(second)"
        try shelf.json("import", shelf.scratch.write("books.csv", table).text)
        try shelf.json("merge", "1", "2")
        #expect(try shelf.firstDetails().filter { $0.key.contains("series") } == details)
    }

    @Test func anAbsorbedRowOnlyFillsBlanksWhileTheFirstStillCorrects() throws {
        let shelf = try ShelfProgram()
        try shelf.importShelves("1,Iron,Bo Tarn,,2021/02/03,,read", "2,Iron: A Tale,B. Tarn,,,,to-read")
        try shelf.json("merge", "1", "2")
        for publisher in ["Kerbside", "Quay"] {
            try shelf.importShelves(
                "1,Iron,Bo Tarn,,2021/02/03,,read", "2,Iron: A Tale,B. Tarn,\(publisher),,sea,to-read")
            #expect(try shelf.firstStatus() == "finished" && shelf.firstDetails()["publisher"] == "Kerbside")
        }
        try shelf.importShelves("1,Iron,Bo Tarn,Mole,2021/02/03,,currently-reading")
        #expect(try shelf.firstStatus() == "reading" && shelf.firstDetails()["publisher"] == "Mole")
    }

    @Test func anAbsorbedFileChangesNothingWhereverItIs() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("in/a.pdf", title: "Salt", author: "Ana Vell", pages: ["one"]).text)
        let spare: Path = try shelf.writePDF("in/b.pdf", title: "Tin", pages: ["two"])
        try shelf.json("import", spare.text)
        let details: JSON = try shelf.json("merge", "1", "2")["details"]
        try shelf.scratch.write("in/moved.pdf", bytes: spare.read(limit: .list))
        #expect(try shelf.json("import", spare.parent.text)["updated"].int == 0)
        #expect(try shelf.json("show", "1")["details"] == details)
    }

    @Test func aSourceTakesBackOnlyTheStatusThatItGave() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.scratch.write("a.csv", "title,author,date read\nIron,Bo Tarn,2020-01-02").text)
        for tag in ["", "sea"] {
            try shelf.importShelves("1,Iron,Bo Tarn,,,\(tag),to-read", "2,Tin,Bo Tarn,,,,read")
            #expect(try shelf.firstStatus() == "finished")
        }
        try shelf.importShelves("2,Tin,Bo Tarn,,,,to-read")
        #expect(try shelf.json("show", "2")["status"] == "unread")
    }

    @Test(arguments: ["to-read", "read"])
    func aDayOfFinishingFinishesABookWhateverIsImported(first: String) throws {
        let shelf = try ShelfProgram()
        try shelf.importShelves("1,Iron,Bo Tarn,,,,\(first)")
        try shelf.json("edit", "1", "--set", "finished=2024-05-05")
        try shelf.importShelves("1,Iron,Bo Tarn,,,sea,to-read")
        #expect(try shelf.firstStatus() == "finished" && shelf.json("stats")["read"]["books"].int == 1)
        try shelf.json("edit", "1", "--set", "status=reading", "--set", "finished=2024-06-06")
        #expect(try shelf.firstStatus() == "reading")
    }
}
