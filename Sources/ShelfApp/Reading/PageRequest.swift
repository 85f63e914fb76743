import LibraryStore
import Model

/// `ITEM [PAGES]`, where a trailing number is a page unless it completes a title.
package struct PageRequest {
    let selection: Selection
    let pages: PageRange?

    /// - Parameter pages: If they were given apart from the selection.
    package init(_ selection: Selection, pages: PageRange? = nil) {
        self.selection = selection
        self.pages = pages
    }

    struct Target {
        let item: Item
        let pages: PageRange?
        /// What to mark on the page, if it is a search hit.
        var hitTerms: [Query.Text]?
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
        let picker = try ItemPicker(selection, among: kinds, in: session)
        let item = try picker.item()
        let row = pages == nil ? try picker.row() : nil
        var target = Target(item: item, pages: pages ?? row?.place.map { PageRange(page: $0.page) })
        if case .hit(_, let page, let terms) = row, page != nil || item.kind == .song {
            target.hitTerms = terms.map { Query.Text($0) }
        }
        return target
    }
}
