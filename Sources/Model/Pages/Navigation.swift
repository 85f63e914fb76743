/// The ways into a book other than by page number.
package struct Navigation: Equatable, Sendable {
    /// The table of contents. Empty if it has none.
    package let outline: [OutlineEntry]
    /// In reading order. Empty if the book gives none, and where pages are fixed, since each then has its own label.
    package let printedPages: [PrintedPage]

    package init(outline: [OutlineEntry] = [], printedPages: [PrintedPage] = []) {
        self.outline = outline
        self.printedPages = printedPages
    }

    /// The entry of the contents that is in force at a block. Of several that begin together, the innermost.
    package func section(atPage page: Int, block: Int = 0) -> OutlineEntry? {
        var found: OutlineEntry?
        for entry in outline {
            guard let start = entry.page, (start, entry.block) <= (page, block) else { continue }
            if (start, entry.block) >= (found?.page ?? 0, found?.block ?? 0) { found = entry }
        }
        return found
    }
}

package struct OutlineEntry: Equatable, Sendable {
    package let title: String
    /// Nil when it leads nowhere in this file.
    package let page: Int?
    /// Where on the page it begins, from 0.
    package let block: Int
    /// From 0.
    package let depth: Int

    package init(title: String, page: Int?, block: Int = 0, depth: Int) {
        self.title = title
        self.page = page
        self.block = block
        self.depth = depth
    }
}

/// Where a page of the printed edition begins.
package struct PrintedPage: Equatable, Sendable {
    package let label: String
    package let page: Int
    /// From 0.
    package let block: Int

    package init(label: String, page: Int, block: Int) {
        self.label = label
        self.page = page
        self.block = block
    }
}
