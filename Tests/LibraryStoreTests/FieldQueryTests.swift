import LibraryStore
import Model
import Support
import TestSupport
import Testing

extension ScratchLibrary {
    @discardableResult
    func book(_ title: String, by authors: [String] = [], tags: [String] = [], details: [String: String]) throws -> Int
    {
        var item = Item.book(title, by: authors, tags: tags)
        item.details = details
        return try library.add(item).id
    }

    fileprivate func ids(_ line: String, any: Bool = false) throws -> [Int] {
        var query = try Query(ShellWords.split(line).map { Query.Argument($0) })
        query.matchesAnyTerm = any
        return try library.ids(matching: query).sorted()
    }
}

private func stocked() throws -> ScratchLibrary {
    let shelf = try ScratchLibrary()
    try shelf.book(
        "Salt", by: ["Ana Vell"], tags: ["jazz"],
        details: [
            "series": "The Côte Road", "rating": "4.5", "year": "1994", "published": "2005-01-01", "language": "eng",
            "isbn": "0-306-40615-2", "doi": "https://doi.org/10.1000/ABC", "Shelf Mark": "B 3", "pages": "900",
            "finished": "2026-03-09", "weight": "250 g",
        ])
    try shelf.book(
        "Tin", tags: ["blues"],
        details: [
            "series": "Gull’s Way", "rating": "4", "published": "1999-12-31", "language": "de-AT",
            "other_languages": "French, en", "isbn": "9781861972712", "doi": "10.1000/abcd", "Shelf Mark": "B 30",
            "description": String(repeating: "Sand. ", count: 50) + "Über das Meer", "status": "Abandoned",
        ])
    var filed = Item.book("Year: One", tags: ["a，b"])
    filed.details = ["rating": "good", "pages": "900"]
    filed.added = Timestamp(parsing: "2020-06-15T12:00:00Z")
    filed.setFiles([
        ItemFile(path: try shelf.scratch.write("Côtes/one.pdf", ""), pageCount: 120),
        ItemFile(path: shelf.scratch["gone.epub"]),
    ])
    _ = try shelf.library.add(filed)
    try shelf.song("std::vector")
    try shelf.library.save(Place(book: 3, page: 1))
    try shelf.library.save(ItemList(name: "Long Trip", members: .chosen([2, 4])))
    try shelf.library.save(ItemList(name: "good", members: .matching("rating:4.. -list:\"long trip\"")))
    try shelf.library.save(ItemList(name: "loop", members: .matching("kind:song -list:loop")))
    return shelf
}

private let expectations: [String: [Int]] = [
    "series:cot": [1], "series:ote": [], "series:'cote road'": [1], "series:'cote ro'": [], "series:gulls": [2],
    "shelf_mark:3": [1], "Shelf-Mark:b": [1, 2], "description:uber": [2], "description:'das meer'": [2],
    "language:English": [1, 2], "language:ger": [2], "language:fr": [2], "language:es": [],
    "isbn:978-0-306-40615-7": [1], "isbn:1861972717": [2], "isbn:0-306": [1], "doi:10.1000/abc": [1],
    "doi:https://doi.org/10.1000/ABCD": [2], "doi:10.1000": [1, 2], "doi:10.100": [], "path:cotes/": [3],
    "rating:4": [2], "rating:4..": [1, 2], "rating:..4": [2], "year:1990..1999": [1, 2], "year:2005": [],
    "published:1999-12": [2], "pages:..200": [3], "pages:900": [1], "weight:200..300": [1], "added:2020": [3],
    "added:..2020-06": [3], "added:2020-06-17..": [1, 2, 4], "added:0000..9999": [1, 2, 3, 4],
    "finished:2026": [1], "finished:2026-3-10..": [], "finished:2026-03..2026": [1],
    "format:epub": [3], "format:mobi,PDF": [3], "list:'long trip'": [2, 4], "list:good": [1], "list:loop": [4],
    "is:finished": [1], "is:abandoned": [2], "is:reading": [3], "is:unread": [], "is:missing": [3],
    "is:finished,missing": [1, 3], "has:file": [3], "has:tag": [1, 2, 3], "has:author": [1], "has:lyrics": [4],
    "has:audio": [], "has:notes": [], "has:cover": [], "has:year": [1, 2], "has:shelf_mark": [1, 2],
    "has:lyrics,weight": [1, 4], "tag:jazz,blues": [1, 2], "tag:a，b": [3], "kind:song,video": [4], "id:1,4": [1, 4],
]

@Test func eachFieldMatchesAndItsNegationMatchesTheRest() throws {
    let shelf = try stocked()
    for (term, ids) in expectations {
        #expect(try shelf.ids(term) == ids, "\(term)")
        #expect(try shelf.ids("-" + term) == [1, 2, 3, 4].filter { !ids.contains($0) }, "-\(term)")
    }
}

@Test func whatOnlyLooksLikeAFieldIsText() throws {
    let shelf = try stocked()
    try shelf.book("Pages: 451")
    try shelf.book("Love Is: Unread")
    for (line, ids) in [
        ("Year: One", [3]), ("'Year: One'", [3]), ("year:one", [3]), ("year:one format:pdf", [3]), ("std::vec", [4]),
        ("pages:451", [5]), ("'is: unread'", [6]), ("is:unread", [5, 6]), ("-year:one", [1, 2, 4, 5, 6]),
        ("-pages:451 id:5", [5]), ("-rating:high", []), ("-year:1999..1990", []),
    ] {
        #expect(try shelf.ids(line) == ids, "\(line)")
    }
}

@Test func aQueryHasASecondReadingOnlyIfItDiffers() throws {
    let library = try stocked().library
    func texts(_ query: Query) throws -> [[String]] {
        try library.readings(of: query).map { $0.fullTextTerms(negated: false).map(\.original) }
    }
    #expect(try texts(Query("std::vector", "http://x", "tag:a", "-rating:4")) == [["std::vector", "http://x"]])
    #expect(
        try texts(Query("tide", "weight:3", "mood:calm")) == [
            ["tide", "mood:calm"], ["tide", "weight:3", "mood:calm"],
        ])
    for reading in try library.readings(of: Query("year:1994")) {
        #expect(try library.readings(of: reading) == [reading])
    }
}

@Test func oneTermIsEnoughWithAny() throws {
    let shelf = try stocked()
    #expect(try shelf.ids("salt kind:song", any: true) == [1, 4])
    #expect(try shelf.ids("salt -has:tag -has:rating", any: true) == [1, 4])
    #expect(try shelf.ids("", any: true) == [1, 2, 3, 4])
    _ = try shelf.library.setFavourite(true, [2, 3])
    var query = try Query("salt", "tin")
    query.matchesAnyTerm = true
    #expect(try shelf.outline(.favourites(matching: query)) == ["Books: Tin"])
}

@Test func everyStringIsAQueryThatListingsAndSearchesAgreeOn() throws {
    let library = try stocked().library
    var random = SeededGenerator(seed: 13)
    let names = (FieldNames.all + ["weight", "description", "other_isbns", "nothing", ""]).map { $0 + ":" }
    let pieces = [
        "..", ".", ",", "-", ":", "\"", "'", "*", " ", "%", "/", "~/", "4", "1994", "03", "99999999999999999999", "nan",
        "é", "夜", "そコ", "\0", "\u{301}", "loop", "tag", "unread", "missing", "book", "pdf", "cote", "10.",
    ]
    for _ in 0..<1500 {
        let terms = (0..<Int.random(in: 1...3, using: &random)).map { _ in
            random.text(from: ["-"], upTo: 1) + (names.randomElement(using: &random) ?? "")
                + random.text(from: pieces, upTo: 3)
        }
        var query = try Query(terms.map { Query.Argument($0) })
        query.matchesAnyTerm = Bool.random(using: &random)
        _ = try (library.advice(on: query), library.slips(in: query), library.textNotice(for: query, kinds: [.book]))
        // A search also looks in lyrics, which only the song has.
        for reading in try library.readings(of: query) where reading.fullTextTerms(negated: false).isEmpty {
            let listed = Set(try library.ids(matching: reading))
            #expect(try Set(library.search(reading).map(\.id)).subtracting([4]) == listed.subtracting([4]), "\(terms)")
        }
        _ = try library.ids(matching: query)
    }
}
