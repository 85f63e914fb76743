import LibraryStore
import Model
import Support
import TextTools

/// How books are parted into sections: in a listing's order, or into the user's lists.
package enum Shelving: Equatable, Sendable {
    case by(Listing.Order)
    case lists

    package static let all: [Shelving] =
        [.tag, .title, .author, .added, .series, .status, .year, .rating, .format, .ungrouped].map(Shelving.by)
        + [.lists]

    package var name: String { if case .by(let order) = self { order.rawValue } else { "list" } }
}

/// Some entries of a listing. An item that stands in several sections is an entry of each.
package struct ListingPage {
    package struct Part {
        package let title: String
        package let type: String
        /// Of the whole section.
        package let count: Int
        /// How many of its items came on earlier pages.
        package let offset: Int
        package let items: [Item]
    }

    package let parts: [Part]
    package let hasMore: Bool
    /// What may be wrong with the query, if it has found nothing.
    package var advice: String?
}

/// Going through listings a page at a time. No page depends on an earlier call: what is held only saves work.
package final class Leafing {
    private typealias Run = (title: String, type: String, ids: [Int])

    private let session: Session
    private let browsing: Browsing
    private var held: HeldOfLibrary<HeldSections> = HeldOfLibrary { HeldSections(of: $0) }

    package init(in session: Session, browsing: Browsing) {
        self.session = session
        self.browsing = browsing
    }

    package func page(of listing: Listing, entries: Range<Int>) throws -> ListingPage {
        let listing: Listing = try session.catalogue.list(listing).listing
        return try session.library.snapshot {
            try page(of: runs(of: listing, covering: entries.upperBound + 1), entries: entries, query: listing.query)
        }
    }

    /// Of each list, the books that match, in its own order.
    package func pageOfLists(matching query: Query, entries: Range<Int>) throws -> ListingPage {
        try session.library.snapshot { try page(of: lists(matching: query), entries: entries, query: query) }
    }

    /// Of the books under one tag, author, letter or other heading.
    package func page(ofSection name: String, of shelving: Shelving, matching query: Query, entries: Range<Int>) throws
        -> ListingPage
    {
        try session.library.snapshot {
            let found: [Run]
            switch shelving {
            case .lists:
                found = [(name, "list", try books(in: .list(name), matching: query))]
            case .by(let order):
                if let grouping = LibraryPart.Grouping(rawValue: order.rawValue) {
                    found = [(name, order.rawValue, try books(in: .named(name, grouping), matching: query))]
                } else {
                    found = try runs(of: Listing([.book], matching: query, by: order)).filter { $0.title == name }
                }
            }
            return try page(of: found, entries: entries, query: query)
        }
    }

    /// The headings of the books' sections, with their sizes.
    /// - Parameter text: Each of its words must be part of the heading.
    func headings(of shelving: Shelving, containing text: String) throws -> [(
        title: String, type: String, count: Int
    )] {
        let words: [Substring] = text.folded.split(separator: " ")
        let all: [Run] =
            switch shelving {
            case .lists: try lists(matching: Query())
            case .by(let order): try runs(of: Listing([.book], by: order))
            }
        return all.filter { run in
            guard !words.isEmpty else { return true }
            let title: String = run.title.folded
            return words.allSatisfy { title.utf8.firstRange(of: $0.utf8) != nil }
        }.map { ($0.title, $0.type, $0.ids.count) }
    }

    private func runs(of listing: Listing, covering count: Int = .max) throws -> [Run] {
        try held.value(in: session).sections(of: listing, covering: count).map { ($0.title, $0.style.rawValue, $0.ids) }
    }

    private func lists(matching query: Query) throws -> [Run] {
        try session.library.listNames().compactMap { name in
            do {
                return try books(in: .list(name), matching: query).nonEmpty.map { (name, "list", $0) }
            } catch let failure as Failure where failure.kind == .limit {
                session.operation.report(.warning(failure))
                return nil
            }
        }
    }

    private func books(in part: LibraryPart, matching query: Query) throws -> [Int] {
        var ofBooks: Query = query
        ofBooks.terms += try Query("kind:book").terms
        return try browsing.ids(in: part, matching: ofBooks)
    }

    private func page(of runs: [Run], entries: Range<Int>, query: Query) throws -> ListingPage {
        let count: Int = runs.reduce(0) { $0 + $1.ids.count }
        let cuts: [(section: Run, range: Range<Int>)] = entries.cut(from: runs) { $0.ids }
        let items: [Int: Item] = try session.library.itemsByID(cuts.flatMap { $0.section.ids[$0.range] })
        let parts: [ListingPage.Part] = cuts.map { run, range in
            ListingPage.Part(
                title: run.title, type: run.type, count: run.ids.count, offset: range.lowerBound,
                items: run.ids[range].compactMap { items[$0] })
        }
        return ListingPage(
            parts: parts, hasMore: count > entries.upperBound,
            advice: count == 0 ? try session.catalogue.advice(on: query) : nil)
    }
}
