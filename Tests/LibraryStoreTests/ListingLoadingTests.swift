import Model
import Support
import Testing

@testable import LibraryStore

/// What a row of a table can show of an item.
private func row(_ item: Item, _ fields: [String]) -> [String?] {
    [String(item.id), item.title, item.byline, String(item.isFavourite), item.mainFile?.path.text]
        + (fields + ["added", "pages"]).map(item.value(ofField:))
}

extension ScratchLibrary {
    fileprivate func expectAllRows(of listing: Listing, showing fields: [String] = []) throws {
        let items: [Int: Item] = Dictionary(uniqueKeysWithValues: try everything().map { ($0.id, $0) })
        let expected: [[String?]] = try library.sections(of: listing).flatMap { section -> [[String?]] in
            [[section.title]] + section.ids.compactMap { items[$0] }.map { row($0, fields) }
        }
        #expect(!expected.isEmpty)
        for extent in [ItemExtent.whole, .brief(fields: fields + ["pages"])] {
            var rows: [[String?]] = []
            try library.forEachEntry(of: listing, loading: extent) {
                rows.append([$0.title])
            } item: {
                rows.append(row($0, fields))
            }
            #expect(rows == expected)
        }
    }
}

@Test func aLongListingHasEveryRowOnceAndInOrder() throws {
    let shelf = try ScratchLibrary()
    let count: Int = 4200
    try shelf.take(
        (0..<count).map { (number: Int) -> Draft in
            let authors: [String] = ["Vell \(number % 90)", "Tarn \(number % 7)"]
            // The first section ends exactly where the first batch does.
            let tags: [String] = [number < Library.batchSize ? "early" : "late", "shelf \(number % 9)"]
            var book: Item = .book("Tide \(number * 37 % count)", by: authors, tags: tags)
            book.details = ["published": "\(1900 + number % 50)-06-15"]
            return Draft(book)
        })
    for order in [Listing.Order.tag, .author, .year] {
        let listing = Listing([.book], by: order)
        try shelf.expectAllRows(of: listing, showing: ["year"])
        // Early sections are sorted by looking titles up, and later ones by the index.
        let sections: [Section] = try shelf.library.sections(of: listing)
        #expect(sections.map(\.ids.count).reduce(0, +) == (order == .year ? count : 2 * count))
        for section in sections {
            let numbers: [Int] = section.ids.map { ($0 - 1) * 37 % count }
            #expect(numbers == numbers.sorted())
        }
    }
}

@Test func briefItemsShowWhatWholeOnesDo() throws {
    let shelf = try ScratchLibrary()
    try shelf.book("Loose Leaves", by: ["Ana Vell"])
    var book: Item = .book("Tide Tables", by: ["Tarn, Ode", "Ana Vell"], tags: ["sea"])
    book.mainFile = ItemFile(path: Path("/nowhere/tides.pdf"), pageCount: 113)
    book.book?.otherFiles = [ItemFile(path: Path("/nowhere/tides.txt"), pageCount: 7)]
    book.details = ["date_read": "2020-02-03", "series": "Harbour"]
    _ = try shelf.library.setFavourite(true, [shelf.library.add(book).id])
    try shelf.song("Salt Road")
    try shelf.expectAllRows(of: Listing([.book, .song], by: .kind), showing: ["finished", "series"])
    _ = try shelf.library.add(.station("Night Air", at: "http://radio.invalid/night"))
    try shelf.expectAllRows(of: Listing(Kind.allCases, by: .kind))
}

@Test func anItemRemovedWhileThePagerWaitsIsLeftOut() throws {
    let shelf = try ScratchLibrary()
    let count: Int = Matches.mostToLookUp + 2
    try shelf.take((1...count).map { Draft(.book("Tide \($0)")) })
    var ids: [Int] = []
    try shelf.library.forEachEntry(of: Listing([.book], by: .title), loading: .brief(fields: [])) { _ in
        _ = try shelf.library.remove([count - 1])
    } item: {
        ids.append($0.id)
    }
    #expect(ids == Array(1...count - 2) + [count])
}

@Test func anIDMapHoldsAnyIDAndKeepsItsFirstValue() {
    let ids: [Int] = [64, 0, .max, 63, -5, 1 << 26, 1000]
    let map = IDMap(positionsIn: ids + [63, .max])
    #expect(ids.map { map[$0] } == Array(ids.indices))
    #expect([1, 65, 1024, -1, .min].allSatisfy { map[$0] == nil })
}
