import Model
import Support
import TextTools

/// How far a reading site says that its user got with a book.
extension TableEntry {
    /// The headings of the one shelf that a book can be on.
    private static let shelfHeadings: Set<String> = ["exclusiveshelf", "readstatus", "shelf"]
    /// Shelves and collections that only some sites have.
    private static let otherShelves: [String: ReadingStatus] = [
        "paused": .reading, "read but unowned": .finished, "wishlist": .unread,
    ]

    mutating func readStatus() {
        guard [.goodreads, .storygraph, .bookwyrm, .librarything].contains(row.header.dialect),
            draft.item.kind == .book
        else { return }
        readSpanOfDays()
        guard let status = shelvedStatus() else { return }
        draft.item.details["status"] = status.rawValue
        guard status == .finished, let text = draft.item.details["date_read"] else { return }
        draft.item.details["finished"] = TableDate(text, order: row.header.dateOrder)?.day
    }

    private func shelvedStatus() -> ReadingStatus? {
        func status(_ name: String) -> ReadingStatus? { ReadingStatus(named: name) ?? Self.otherShelves[name.folded] }
        let cells: [(key: String, text: String)] = row.all(.tags)
        if let own = cells.first(where: { Self.shelfHeadings.contains($0.key) }).flatMap({ status($0.text) }) {
            return own
        }
        // A book may be in several of LibraryThing's collections, and stay in "To read" when it has been read.
        let named: [ReadingStatus] = cells.filter { $0.key == "collections" }
            .flatMap { $0.text.fields(separatedBy: ",") }.compactMap(status)
        if let begun = [ReadingStatus.reading, .abandoned, .finished].first(where: named.contains) { return begun }
        if draft.item.details["date_read"] != nil { return .finished }
        return draft.item.details["date_started"] != nil ? .reading : named.first
    }

    /// StoryGraph lists each reading as `2024/01/02-2024/02/03`. The latest counts.
    private mutating func readSpanOfDays() {
        guard let text = row.optional(.daysRead) else { return }
        let spans: [[String?]] = text.fields(separatedBy: ",").map { span in
            span.split(separator: "-", omittingEmptySubsequences: false).map { TableDate($0.trimmed, order: nil)?.day }
        }
        func latestDay(_ span: [String?]) -> String { span.compactMap(\.self).max() ?? "" }
        guard let latest = spans.max(by: { latestDay($0) < latestDay($1) }), latest.count == 2 else { return }
        for (name, day) in zip(["date_started", "date_read"], latest) where draft.item.details[name] == nil {
            draft.item.details[name] = day
        }
    }
}
