import Support

/// The pages of each of an EPUB's chapter files. Other programs give a place as a point in one of those.
package struct Spine: Equatable, Sendable {
    package struct Item: Equatable, Sendable {
        /// Nil for one that holds none of the book's text.
        package let firstPage: Int?
        package let isXHTML: Bool

        package init(firstPage: Int?, isXHTML: Bool) {
            self.firstPage = firstPage
            self.isXHTML = isXHTML
        }
    }

    /// An item, as another program counts them.
    package struct Reference: Equatable, Sendable {
        /// From 0.
        package let index: Int
        /// KOReader counts so in a book that it first opened before 2024.
        package let countsOnlyXHTML: Bool
        /// The way from its body to a point in it, as an EPUB CFI counts. Empty if that is not known.
        package let steps: [Int]

        package init(index: Int, countsOnlyXHTML: Bool = false, steps: [Int] = []) {
            self.steps = steps
            self.index = index
            self.countsOnlyXHTML = countsOnlyXHTML
        }
    }

    /// Of the whole book. A fraction that is further from its item was taken in another edition.
    private static let mostDisagreement: Double = 0.15

    package let items: [Item]
    package let pageCount: Int

    package init(items: [Item], pageCount: Int) {
        self.items = items
        self.pageCount = max(1, pageCount)
    }

    /// Among all the items.
    package func position(of reference: Reference) -> Int? {
        items.indices.filter { items[$0].isXHTML || !reference.countsOnlyXHTML }[safe: reference.index]
    }

    package func pages(of reference: Reference) -> ClosedRange<Int>? {
        guard let index = position(of: reference), let first = items[index].firstPage,
            (1...pageCount).contains(first)
        else { return nil }
        let next: Int? = items[(index + 1)...].lazy.compactMap(\.firstPage).first { $0 > first }
        return first...min(pageCount, next.map { $0 - 1 } ?? pageCount)
    }

    /// The point of the item that is nearest to a fraction of the whole book, or its start if there is none.
    /// Nil if the file has no such item there.
    package func locator(in reference: Reference, near fraction: Double?) -> Locator? {
        guard let pages = pages(of: reference) else { return nil }
        let total: Double = Double(pageCount)
        let start: Double = Double(pages.lowerBound - 1)
        let wanted: Double = fraction.flatMap { $0.isFinite ? $0 * total : nil } ?? start
        let position: Double = wanted.clamped(to: start...Double(pages.upperBound) - 0.01)
        guard abs(position - wanted) <= max(2, Self.mostDisagreement * total) else { return nil }
        return locator(atPage: (Int(position) + 1).clamped(to: pages))
    }

    /// Each program lays a book out in its own way, so nothing finer than the page can be told.
    package func locator(atPage page: Int) -> Locator {
        Locator(format: .epub, part: page, fraction: Double(page - 1) / Double(pageCount))
    }
}
