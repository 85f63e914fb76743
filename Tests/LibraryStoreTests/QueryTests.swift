import Model
import TestSupport
import Testing

private func stocked() throws -> ScratchLibrary {
    let shelf = try ScratchLibrary()
    try shelf.book("Java Notes", by: ["Björk Vell"], tags: ["java", "version control"])
    try shelf.book("Łódź by Night", by: ["Bo Tarn"], tags: ["javascript"])
    try shelf.song("Don’t Wait", by: "Night Tram", lyrics: "moonlight on the quay")
    try shelf.song("!!!", lyrics: "la la")
    _ = try shelf.library.setFavourite(true, [3])
    try shelf.library.save(Place(book: 2, page: 1))
    return shelf
}

@Test(arguments: [
    ("nig", [2, 3]), ("ight", []), ("bjork", [1]), ("LODZ", [2]), ("don't", [3]), ("title:night", [2]),
    ("artist:night", [3]), ("author:tarn", [2]), ("tag:java", [1]), ("tag:version control", [1]),
    ("tag:\"Version Control\"", [1]), ("tag:version", []), ("by night", [2]), ("night by", []), ("kind:song", [3, 4]),
    ("is:favourite", [3]), ("is:reading", [2]), ("id:2", [2]), ("-night", [1, 4]), ("-kind:book", [3, 4]),
    ("moonlight", []), ("moon*", [3]), ("!!!", [4]), ("%", []), ("_", []), ("*", []), ("kind:cake", []),
])
func aTermMatchesWhatTheContractSays(term: String, ids: [Int]) throws {
    #expect(try stocked().library.ids(matching: Query(term)).sorted() == ids)
}

@Test func allTermsMustMatch() throws {
    #expect(try stocked().titles("night", "-tag:javascript") == ["Don’t Wait"])
}

@Test func anExactTitleWinsOverPartialMatches() throws {
    let shelf = try ScratchLibrary()
    let ids = try ["Dune", "Dune Messiah", "is:reading"].map { try shelf.book($0) }
    #expect(try shelf.library.candidates(for: Query("DUNE")) == [ids[0]])
    #expect(try shelf.library.candidates(for: Query("kind:book", "dune")) == [ids[0]])
    #expect(try shelf.library.candidates(for: Query("dun")) == [ids[0], ids[1]])
    #expect(try shelf.library.candidates(for: Query("is:reading")) == [ids[2]])
}

@Test func aTermAndItsNegationSplitTheLibraryBetweenThem() throws {
    let shelf = try stocked()
    var random = SeededGenerator(seed: 2)
    let pieces = [
        "\"", "'", "*", ":", "tag:", "title:", "id:", "NEAR(", "AND", " ", "%", "_", "^", "{", "ni", "夜", "\0", "9",
    ]
    for _ in 0..<400 {
        let term = "n" + random.text(from: pieces, upTo: 6)
        let halves = try [term, "-" + term].flatMap { try shelf.library.ids(matching: Query($0)) }
        #expect(halves.sorted() == [1, 2, 3, 4], "\(term)")
    }
}
