import LibraryStore
import Model
import Support
import TestSupport
import Testing

@Test func anItemItsQueriesAndItsSectionAgreeOnItsStatus() throws {
    let shelf = try ScratchLibrary()
    var drafts: [Draft] = []
    for stated in [nil, "unread", "Currently Reading", "finished", "dnf", "lent"] as [String?] {
        for (name, value) in [("x", "x"), ("finished", "Yes"), ("finished", "no"), ("date_read", "2020-01-02")] {
            for tags in [[], ["Read"], ["read", "currently-reading"], ["dnf"]] as [[String]] {
                for _ in 1...2 {
                    var book = Item.book("T\(drafts.count)", tags: tags)
                    book.details = [name: value]
                    book.details["status"] = stated
                    drafts.append(Draft(book, line: 1))
                }
            }
        }
    }
    try shelf.take(drafts)
    for id in stride(from: 1, to: drafts.count, by: 2) { try shelf.library.save(Place(book: id, page: 1)) }
    _ = try shelf.library.edit(shelf.song("Salt")) { $0.tags = ["read"] }
    let items: [Item] = try shelf.everything()
    let sections: [Section] = try shelf.library.sections(of: Listing([.book], by: .status))
    #expect(sections.map(\.title) == ["Reading", "Unread", "Finished", "Abandoned"])
    for status in ReadingStatus.allCases {
        let ids: [Int] = items.filter { $0.status == status }.map(\.id)
        #expect(try shelf.library.ids(matching: Query("is:\(status)")) == ids)
        #expect(try shelf.library.ids(matching: Query("-is:\(status)")).count == items.count - ids.count)
        #expect(sections.first { $0.title.lowercased() == status.rawValue }?.ids == ids)
        // An exact title is tried with the terms as one condition.
        for item in items where item.id % 7 == 0 {
            let query: Query = try Query([Query.Argument(item.title), Query.Argument("is:\(status)")])
            #expect(try shelf.library.ids(titled: query, kinds: [.book]) == (item.status == status ? [item.id] : []))
        }
    }
}

@Test(
    arguments: [
        (nil, .reading), ("unread", .reading), ("abandoned", .reading), ("finished", .finished),
    ] as [(String?, ReadingStatus)])
func openingABookIsNoUndoStep(stated: String?, status: ReadingStatus) throws {
    let shelf = try ScratchLibrary()
    let id: Int = try shelf.book("Salt", details: stated.map { ["status": $0] } ?? [:])
    let before: ReadingStatus? = try shelf.library.item(id)?.status
    try shelf.library.visit(Place(book: id, page: 2))
    #expect(try shelf.library.item(id)?.status == before)
    try shelf.library.save(Place(book: id, page: 2))
    #expect(try shelf.library.item(id)?.status == status && shelf.library.steps().count == 1)
    _ = try shelf.library.edit(id) { $0.details["status"] = "unread" }
    #expect(try shelf.titles("is:unread") == ["Salt"] && shelf.library.savedPage(of: id) == 2)
}

@Test func booksFallIntoSectionsByTheirDetails() throws {
    let shelf = try ScratchLibrary()
    try shelf.book("A", details: ["series": "The Bay", "series_index": "10", "rating": "4.5", "year": "1994"])
    try shelf.book("B", details: ["series": "the bay", "rating": "5", "published": "2001-03-04"])
    try shelf.book("C", details: ["series": "The Bay", "series_index": "2", "year": "1994", "published": "2001"])
    try shelf.book("D", details: ["series": "Cove", "rating": "good"])
    var filed = Item.book("E")
    filed.setFiles([ItemFile(path: shelf.scratch["e.pdf"]), ItemFile(path: shelf.scratch["e.epub"])])
    _ = try shelf.library.add(filed)
    _ = try shelf.library.edit(shelf.song("F")) { $0.details = ["series": "Air", "year": "1970", "rating": "1"] }
    let outlines: [Listing.Order: [String]] = [
        .series: ["The Bay: C, A, B", "Cove: D", "No series: E"], .year: ["2001: B", "1994: A, C", "No year: D, E"],
        .rating: ["5: B", "4.5: A", "Unrated: C, D, E"], .format: ["EPUB: E", "PDF: E", "No file: A, B, C, D"],
    ]
    for (order, outline) in outlines { #expect(try shelf.outline(Listing([.book], by: order)) == outline) }
    #expect(try shelf.outline(Listing([.book], matching: Query("year:1994"), by: .series)) == ["The Bay: C, A"])
}
