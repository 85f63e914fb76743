import Glibc
import LibraryStore
import Model
import Support
import TestSupport
import Testing

private func stocked(_ name: String, _ values: [String]) throws -> ScratchLibrary {
    let shelf = try ScratchLibrary()
    for (index, value) in values.enumerated() { try shelf.book("T\(index + 1)", details: [name: value]) }
    return shelf
}

@Test(
    arguments: [
        ("temp", ["-5", "-10", "3", "5"], ["temp:-10..0": [1, 2], "temp:5": [4], "temp:-5": [1]]),
        (
            "weight", ["2.5", "2", "2 kg", "5.2", "1,200"],
            ["weight:2": [2, 3], "weight:2.5": [1], "weight:1000..": [5]]
        ),
        ("bought", ["2021/01/05", "2021-2-1", "soon"], ["bought:2021-01..2021-01": [1], "bought:2021-02..": [2]]),
        ("other_series", ["Bay"], ["has:series": [1]]), ("other_isbns", ["0306406152"], ["has:isbn": [1]]),
        ("finished", ["yes", "no", "03/04/2020"], ["is:finished": [1, 3], "is:unread": [2]]),
        (
            "status", ["Read", "currently reading", "to-read"],
            ["is:finished": [1], "is:reading": [2], "is:unread": [3]]
        ),
        ("pages", ["1,234", "1"], ["pages:1234": [1], "pages:1": [2]]),
        (
            "language", ["Old Norse", "Old English", "eng/ger", "Deutsch", "English (US)", "yue-Hant"],
            ["language:old norse": [1], "language:de": [3, 4], "language:en": [3, 5], "language:yue": [6]]
        ),
        ("isbn", ["0306406152 (pbk.) 2", "0 306 40615 2 (box)"], ["isbn:9780306406157": [1, 2]]),
        ("year", ["c1999", "[1999?]", "1999-05", "old"], ["year:1999": [1, 2, 3]]),
        (
            "published", ["1965", "1965-03", "1964-12-31"],
            ["published:1965-01..1965-12": [1, 2], "published:1965-01..": [1, 2], "published:1965-03-01..": [2]]
        ),
    ] as [(String, [String], [String: [Int]])])
func valuesMatchAsPeopleWriteThem(name: String, values: [String], expected: [String: [Int]]) throws {
    let shelf = try stocked(name, values)
    for (term, ids) in expected { #expect(try shelf.library.ids(matching: Query(term)) == ids, "\(term)") }
}

@Test func anyDetailSortsByItsNumber() throws {
    var listing = Listing([.book], by: .ungrouped)
    listing.sortField = "weight"
    let shelf = try stocked("weight", ["light", "10", "2.5", "2.25 kg", "2.125", "-5", "-10"])
    #expect(try shelf.outline(listing) == ["All: T7, T6, T5, T4, T3, T2, T1"])
}

@Test func tagsDoNotTellTheStatus() throws {
    let shelf = try ScratchLibrary()
    try shelf.book("A", tags: ["read"], details: [:])
    try shelf.book("B", tags: ["currently-reading"], details: ["date_read": "2020-01-02"])
    try shelf.book("C", tags: ["currently-reading"], details: ["finished": "2026-01-02"])
    try shelf.book("D", tags: ["read"], details: ["status": "unread"])
    try shelf.song("E")
    for (term, ids) in ["is:finished": [2, 3], "is:reading": [], "is:unread": [1, 4], "-is:unread": [2, 3, 5]] {
        #expect(try shelf.library.ids(matching: Query(term)) == ids, "\(term)")
    }
}

@Test func missingFilesAreFoundAmongManyInOneFolder() throws {
    let shelf = try ScratchLibrary()
    var paths: [Path] = try (1...70).map { try shelf.scratch.write("many/\($0).pdf", "") }
    #expect(symlink(paths[0].text, shelf.scratch["many/link.pdf"].text) == 0)
    #expect(symlink("nowhere", shelf.scratch["many/broken.pdf"].text) == 0)
    paths += [shelf.scratch["many/link.pdf"], try shelf.scratch.write("gone-not/a.pdf", "")]
    paths += ["many/broken.pdf", "many/lost.pdf", "gone/a/a.pdf", "gone/b/b.pdf"].map { shelf.scratch[$0] }
    for (index, path) in paths.enumerated() {
        var book = Item.book("T\(index)")
        book.setFiles([ItemFile(path: path)])
        _ = try shelf.library.add(book)
    }
    #expect(try shelf.library.ids(matching: Query("is:missing")).sorted() == [73, 74, 75, 76])
    try paths[0].remove()
    _ = try shelf.scratch.write("gone/b/b.pdf", "")
    #expect(try shelf.library.ids(matching: Query("is:missing")).sorted() == [1, 71, 73, 74, 75])
}
