import LibraryStore
import Model
import Support
import TextTools

/// `ITEM [PAGES]`, where a trailing number is a page unless it completes a title.
package struct PageRequest {
    let selection: Selection
    let pages: PageRange?
    /// Of the file to open, if that is not the main one.
    package var format: FileFormat?
    /// The number printed on the page to open, in place of `pages`.
    package var printed: String?
    /// Whether the saved place is left alone, however far the reader goes.
    package var isPeek: Bool = false

    /// - Parameter pages: If they were given apart from the selection.
    package init(_ selection: Selection, pages: PageRange? = nil) {
        self.selection = selection
        self.pages = pages
    }

    struct Target {
        enum Start {
            case savedPlace
            case pages(PageRange)
            case printed(String)
            case block(Int, ofPage: Int)
            case point(Locator)
        }

        let item: Item
        var format: FileFormat?
        var start: Start = .savedPlace
        /// What to mark on the page, if it is a search hit.
        var hitTerms: [Query.Text]?
        var hitOpening: String?

        var pages: PageRange? { if case .pages(let range) = start { range } else { nil } }
    }

    func target(among kinds: [Kind], in session: Session) throws -> Target {
        var selection = selection
        var pages = pages
        if pages == nil, selection.operands.count > 1, let range = selection.words.last.flatMap({ PageRange($0) }),
            try !session.library.hasTitle(endingIn: Query(selection.operands), kinds: kinds)
        {
            pages = range
            selection.operands.removeLast()
        }
        guard pages == nil || printed == nil else {
            throw Misuse("it was given both pages and --printed", remedy: "Give one of them.")
        }
        let picker = try ItemPicker(selection, among: kinds, in: session)
        let item = try picker.item()
        let row = try picker.row()
        var target = Target(item: item, format: format ?? row?.format(in: item))
        if let start = pages.map(Target.Start.pages) ?? printed.map(Target.Start.printed) {
            target.start = start
        } else if let row {
            try aim(&target, at: row)
        }
        return target
    }

    private func aim(_ target: inout Target, at row: ResultRow) throws(Failure) {
        let item = target.item
        if let format, let own = row.format(in: item), own != format {
            throw Failure(
                .invalid, "open \(selection.text) as \(format)",
                because: "that row is a place in the book's \(own) file",
                remedy: "Leave out --format, or name the book by its id, \(item.id).")
        }
        switch row {
        case .hit(_, let page, let terms, let opening) where page != nil || item.kind == .song:
            if let page { target.start = .pages(PageRange(page: page)) }
            target.hitTerms = terms
            target.hitOpening = opening
        case .chapter(let place, let block):
            target.start = item.has(place.locator.format) ? .block(block, ofPage: place.page) : .point(place.locator)
        case .bookmark(let mark): target.start = .point(mark.place.locator)
        case .note(_, _, let locator, let terms):
            guard let locator else {
                throw Failure(
                    .notFound, "open \(selection.text)",
                    because: item.files.isEmpty
                        ? "\(item.title.quoted) has no file" : "it was not found in \(item.title.quoted)",
                    remedy: item.files.isEmpty
                        ? "Import the file, or give it with `edit \(item.id) --file PATH`."
                        : "The file may be another edition. `read \(item.id)` opens the book.")
            }
            target.start = .point(locator)
            target.hitTerms = terms
        default: break
        }
    }
}

extension ResultRow {
    /// Of the file that it is a place in, while the book has that file. Hits are in the main one.
    func format(in item: Item) -> FileFormat? {
        guard let place else { return nil }
        if case .hit = self { return item.mainFormat }
        return item.format(of: place)
    }
}

extension Item {
    fileprivate func has(_ format: FileFormat) -> Bool { files.contains { $0.format == format } }

    /// Nil, which means the main file, if the file that the place was in has been taken from the book.
    func format(of place: Place) -> FileFormat? { has(place.locator.format) ? place.locator.format : nil }
}
