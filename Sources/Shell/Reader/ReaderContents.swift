import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The table of contents in the reader.
extension Reader {
    var noContents: String { outlineComplaint ?? "This book has no table of contents." }

    /// The pages can be read without it.
    func loadNavigation() throws {
        do {
            navigation = try book.navigation()
            chapters = navigation.chapters(pageCount: pages.count)
        } catch let failure as Failure {
            if failure.kind == .cancelled { Cancellation.current?.ignoreControlCSoFar() }
            outlineComplaint = "Could not read the contents: \(failure.reason)."
            message = outlineComplaint
        }
    }

    func chooseChapter() throws {
        let entries = navigation.outline.filter { $0.page != nil }
        guard !entries.isEmpty else {
            message = noContents
            return
        }
        let spot = spot
        let current = entries.lastIndex { $0.start <= spot } ?? 0
        let choices = entries.map { choice($0.title, depth: $0.depth, page: $0.start.page) }
        if let chosen = try screen.pick(among: choices, startingAt: current, title: "Contents") {
            jump(to: pages.point(onPage: entries[chosen].start.page, block: entries[chosen].block))
        }
    }

    /// A row of the contents or of the bookmarks, for `Screen.pick`.
    func choice(_ text: String, depth: Int = 0, page: Int) -> (text: String, note: String) {
        let indent = 2 * min(depth, 6)
        let room = min(screen.size.columns, 80) - 5 - String(page).count - indent
        return (.spaces(indent) + view.flow.layout.shown(text.singleLine, within: room), String(page))
    }
}
