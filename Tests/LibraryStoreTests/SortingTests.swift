import LibraryStore
import Model
import Testing

private func stocked() throws -> ScratchLibrary {
    let shelf = try ScratchLibrary()
    try shelf.book(
        "D", by: ["Ana Vell", "Zed Orr"], tags: ["x"],
        details: [
            "series": "The Bay", "series_index": "10", "rating": "4", "year": "2001", "published": "1900",
            "mark": "Box 10",
        ])
    try shelf.book(
        "C", by: ["Émile Tarn"], tags: ["x"],
        details: ["series": "Cove", "rating": "10", "published": "1990-05-01", "mark": "box 9"])
    try shelf.book("B", by: ["Bo Lund"], details: ["series": "The Bay", "series_index": "2.5", "rating": "4"])
    try shelf.book("A", tags: ["x"], details: ["rating": "good", "mark": String(repeating: "Attic ", count: 50)])
    return shelf
}

@Test(
    arguments: [
        (nil, "ABCD", "DCBA"), ("title", "ABCD", "DCBA"), ("added", "DCBA", "ABCD"), ("author", "DBCA", "CBDA"),
        ("rating", "BDCA", "CBDA"), ("year", "CDAB", "DCAB"), ("series", "BDCA", "CDBA"), ("mark", "ACDB", "DCAB"),
        ("pages", "ABCD", "ABCD"),
    ] as [(String?, String, String)])
func itemsWithoutTheFieldComeLastEitherWay(field: String?, order: String, reversed: String) throws {
    let shelf = try stocked()
    var listing = Listing([.book], by: .ungrouped)
    listing.sortField = field
    for expected in [order, reversed] {
        #expect(try shelf.outline(listing) == ["All: " + expected.map(String.init).joined(separator: ", ")])
        listing.isReversed = true
    }
}

@Test func sortingLeavesTheSectionsWhereTheyAre() throws {
    var listing = Listing([.book], matching: try Query("-id:4"), by: .tag)
    listing.sortField = "year"
    listing.isReversed = true
    #expect(try stocked().outline(listing) == ["x: D, C", "Untagged: B"])
}
