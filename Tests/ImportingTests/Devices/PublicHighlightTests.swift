import Support
import TestSupport
import Testing

private func file(_ name: String) throws -> String {
    try #require(Project.publicFiles).appending("highlights/" + name).text
}

private let misery: String = "But the overflowing misery I now felt, and the excess of agitation that I endured"
private let horseWhales: String = "visited this country also with a view of catching horse-whales"

@Suite(.enabled(if: Project.publicFiles != nil)) struct PublicHighlightTests {
    @Test(arguments: [
        ("kindle-en.txt", [4, 4, 1, 0], "Java Concurrency in Practice", "Joshua Bloch", "Avoid the temptation to use"),
        (
            "kindle-en-es.txt", [2, 2, 0, 0], "The Priory of the Orange Tree", "Samantha Shannon",
            "Though she had Ersyri"
        ),
        (
            "kindle-frankenstein.txt", [1, 1, 0, 0], "Frankenstein", "Mary Wollstonecraft Shelley",
            "Nothing is so painful"
        ),
        ("kindle-zh.txt", [2, 2, 0, 2], "Pride and Prejudice (免费公版书)", "Austen, Jane", "Happiness in marriage"),
        ("frankenstein.sdr", [1, 4, 1, 1], "Frankenstein", "Mary Shelley", misery),
        ("frankenstein-old.sdr", [1, 4, 1, 1], "Frankenstein", "Mary Shelley", misery),
        ("moby-dick.sdr", [1, 2, 1, 0], "Moby Dick", "Herman Melville", horseWhales + ", which had bones"),
        ("moby-dick.metadata.opf", [1, 2, 1, 0], "Moby Dick: Or, The Whale", "Herman Melville", "down it goes all"),
    ])
    func eachFileGivesItsKnownValues(name: String, counts: [Int], title: String, author: String, first: String) throws {
        let shelf = try ShelfProgram()
        let result: JSON = try shelf.json("import", file(name))
        let notes: [JSON] = try shelf.notes()
        let noted: Int = notes.count { $0["note"].string?.isEmpty == false }
        #expect(
            [result["added"].int, notes.count { $0["text"] != .null }, noted, notes.count { $0["text"] == .null }]
                == counts)
        #expect(
            try shelf.json("show", "1")["title"].string == title
                && shelf.json("show", "1")["authors"].strings.first == author)
        #expect(try JSON.array(shelf.notes("1")).each("text").first?.hasPrefix(first) == true)
        #expect(try result["notices"] == [] && shelf.json("import", file(name))["notes"] == .integer(0))
    }

    @Test func theKindlesDetailsAreRead() throws {
        let shelf = try ShelfProgram()
        shelf.environment["TZ"] = "UTC-2"
        try shelf.json(
            "import", file("kindle-en.txt"), file("kindle-en-es.txt"), file("kindle-frankenstein.txt"),
            file("kindle-zh.txt"))
        for (words, label, added) in [
            ("priorities", "311", "2016-03-21T06:35:16Z"), ("asintiendo", "4", "2022-07-06T04:54:57Z"),
            ("painful", "380", "2021-03-12T22:11:21Z"), ("porridge", "15", "2019-04-17T06:53:16Z"),
        ] {
            #expect(try shelf.notes(words).map { [$0["label"].string, $0["added"].string] } == [[label, added]])
        }
        #expect(try shelf.notes("compilation").map { $0["note"] } == ["remarque de Proust?"])
        #expect(try [1, 2].map { try shelf.json("show", "\($0)")["authors"].strings.count } == [6, 4])
    }

    @Test func frankensteinFromThreeSourcesAndThenItsFileIsOneBook() throws {
        let shelf = try ShelfProgram()
        for name in ["kindle-frankenstein.txt", "frankenstein.epub", "frankenstein-old.sdr", "frankenstein.sdr"] {
            try shelf.json("import", file(name))
        }
        #expect(try shelf.titles("books") == ["Frankenstein"] && shelf.json("show", "1")["authors"] == ["Mary Shelley"])
        let notes: [JSON] = try shelf.notes()
        #expect(notes.count == 5 && notes.allSatisfy { $0["page"] != .null })
        #expect(notes[0]["section"] == "Titlepage" && notes[3]["note"] == "Sample note without highlight")
        let page: Int = try #require(try shelf.json("read", "1")["pages"].list.first?["page"].int)
        #expect(abs(page - (notes[2]["page"].int ?? 0)) <= 2)
    }

    @Test func mobyDicksCalibreFilesAgree() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", file("moby-dick.epub"))
        #expect(try shelf.json("import", file("moby-dick.calibre_bookmarks.txt"))["notes"] == .integer(2))
        #expect(
            try shelf.noteTexts("text") == ["down it goes all incontinently", horseWhales]
                && shelf.noteTexts("note") == ["", "test"])
        #expect(try shelf.json("import", file("moby-dick.metadata.opf"))["notes"] == .integer(0))
        #expect(try shelf.json("import", file("moby-dick.sdr"))["notes"] == .integer(2))
        #expect(try shelf.titles("books").count == 1 && Set(shelf.noteTexts("section")) == ["Extracts"])
    }
}
