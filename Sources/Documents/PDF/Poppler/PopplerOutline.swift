import CPoppler
import Model
import Support

/// Walks a PDF's table of contents. It must not outlive the document.
struct PopplerOutline {
    private static let mostEntries: Int = 50_000
    private static let longestTitle: Int = 250

    private let handle: OpaquePointer
    private let pageCount: Int
    private let poppler: Poppler

    init(of document: OpaquePointer, pageCount: Int, poppler: Poppler) {
        handle = document
        self.pageCount = pageCount
        self.poppler = poppler
    }

    var entries: [OutlineEntry] {
        var entries: [OutlineEntry] = []
        addEntries(from: poppler.poppler_index_iter_new(handle), depth: 0, to: &entries)
        return entries
    }

    private func addEntries(from level: OpaquePointer?, depth: Int, to entries: inout [OutlineEntry]) {
        guard let level else { return }
        defer { poppler.poppler_index_iter_free(level) }
        repeat {
            guard let action = poppler.poppler_index_iter_get_action(level) else { continue }
            defer { poppler.poppler_action_free(action) }
            let title = action.pointee.any.title.map { String(cString: $0) } ?? ""
            let target = action.pointee.type == POPPLER_ACTION_GOTO_DEST ? action.pointee.goto_dest.dest : nil
            entries.append(
                OutlineEntry(
                    title: (MetadataText.asUTF8(title) ?? title).singleLine(atMost: Self.longestTitle),
                    page: target.flatMap { pageNumber(of: $0.pointee) }, depth: depth))
            if depth + 1 < SizeLimit.nesting && entries.count < Self.mostEntries {
                addEntries(from: poppler.poppler_index_iter_get_child(level), depth: depth + 1, to: &entries)
            }
        } while entries.count < Self.mostEntries && poppler.poppler_index_iter_next(level) != 0
    }

    private func pageNumber(of destination: PopplerDest) -> Int? {
        guard let number = poppler.resolve(destination, in: handle).map({ Int($0.page_num) }) else { return nil }
        return (1...pageCount).contains(number) ? number : nil
    }
}
