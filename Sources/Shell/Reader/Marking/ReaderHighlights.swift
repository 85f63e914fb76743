import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Finding a book's highlights, and going among them.
extension Reader {
    /// The one that the cursor is on.
    var currentHighlight: BookHighlights.Entry? { currentPosition.map { highlights.entries[$0] } }
    var currentPosition: Int? { currentID.flatMap(highlights.position(ofID:)) }

    /// The positions of those on the screen, in reading order.
    var shownHighlights: [Int] {
        guard highlights.foundCount > 0 else { return [] }
        let ranges: [ClosedRange<TextPoint>] = view.lines.compactMap { line in
            let points: [TextPoint] = line.glyphs.compactMap(\.point)
            return points.min().flatMap { low in points.max().map { low...$0 } }
        }
        return ranges.flatMap(highlights.pieces(in:)).map(\.position).uniqued().sorted()
    }

    /// They are drawn when they have been found, and no key waits for that unless it needs them.
    func lookForHighlights() {
        do { highlightSearch = try session.highlights.lookForAll(in: book) } catch { complain(of: Failure(error)) }
        // A few are there in a moment, and the page need not be drawn once more without them.
        _ = try? highlightSearch?.result(by: Deadline(in: 0.05))
    }

    /// True if the search has just ended.
    @discardableResult
    func takeHighlights() -> Bool {
        guard let result = highlightSearch?.result else { return false }
        highlightSearch = nil
        switch result {
        case .success(let notes): highlights = BookHighlights(notes)
        case .failure(let failure): complain(of: failure)
        }
        if let visitedNote { currentID = highlights.entries.first { $0.anchor?.start == visitedNote }?.annotation.id }
        return true
    }

    func waitForHighlights() throws {
        guard let search = highlightSearch else { return }
        if try search.result(by: Deadline(in: 0.1)) == nil {
            try screen.draw(visibleLines, left: "Finding the highlights… Ctrl-C stops.")
        }
        _ = try search.wait()
        takeHighlights()
    }

    /// It begins with those on the screen, and goes round the book's ends.
    func moveToHighlight(forwards: Bool) throws {
        try waitForHighlights()
        let count: Int = highlights.foundCount
        guard count > 0 else {
            message = highlights.entries.isEmpty ? Self.noHighlights : "None was found in this file. H lists them."
            return
        }
        let shown: [Int] = shownHighlights
        let ahead: Int =
            highlights.entries.prefix(count).firstIndex { $0.anchor?.start ?? view.point >= view.point } ?? count
        let next: Int =
            currentPosition.map { $0 + (forwards ? 1 : -1) }
            ?? (forwards ? shown.first ?? ahead : shown.last ?? ahead - 1)
        go(toHighlight: (next + count) % count)
        if count > 1 && !(0..<count).contains(next) { message = "Went round from the \(forwards ? "start" : "end")." }
    }

    func chooseHighlight() throws {
        try waitForHighlights()
        let entries: [BookHighlights.Entry] = highlights.entries
        guard !entries.isEmpty else {
            message = Self.noHighlights
            return
        }
        let lost: Int = entries.count - highlights.foundCount
        let title: String = entries.count.counted("highlight") + (lost > 0 ? ", \(lost.grouped) not found" : "")
        let choices = entries.lazy.map { [self] entry -> (text: String, note: String) in
            let place: String = entry.anchor.map { String($0.start.page) } ?? "not found"
            let room: Int = min(screen.size.columns, 80) - 7 - place.count
            return (view.flow.layout.shown(String(entry.passage.prefix(200)).singleLine, within: room), place)
        }
        func sign(at position: Int) -> StyledText {
            let entry: BookHighlights.Entry = entries[position]
            return "\(entry.annotation.note.isEmpty ? Overlay.bar : Overlay.noteSign, entry.colour.ink) "
        }
        var start: Int =
            currentPosition ?? shownHighlights.first
            ?? entries.lastIndex { $0.anchor.map { $0.start < view.point } == true } ?? 0
        while let chosen = try screen.pick(among: choices, startingAt: start, title: title, sign: sign) {
            guard entries[chosen].anchor == nil else {
                layOutIfResized()
                currentID = nil
                return go(toHighlight: chosen)
            }
            try show(entries[chosen])
            start = chosen
        }
    }

    /// The whole passage and the whole note, on a screen of their own.
    func show(_ entry: BookHighlights.Entry) throws {
        let width: Int = min(screen.size.columns - 4, 76)
        let layout: PageLayout = view.flow.layout
        var lines: [StyledText] = [""]
        lines += layout.wrapped(entry.passage, to: width).map { " \(Overlay.bar, entry.colour.ink) \($0)" }
        if !entry.annotation.note.isEmpty { lines += [""] + layout.noteLines(of: entry, width: width) }
        if entry.anchor == nil {
            let advice: String =
                "Its words were not found in this file. It is kept, and `notes \(book.item.id)` lists it."
            lines += [""] + advice.wrapped(to: width).map { " \($0, .dim)" }
        }
        try screen.show(lines, titled: entry.anchor.map { "Highlight on p. \($0.start.page)" } ?? "Not found")
    }

    private static let noHighlights: String = "No highlights yet. v selects a passage."

    /// Going from one to the next is one jump, so that `'` leads to where the reader was.
    private func go(toHighlight position: Int) {
        let entry: BookHighlights.Entry = highlights.entries[position]
        guard let extent = entry.extent else { return }
        let origin: Trail.Stop = here
        (shift, cursor, match) = (0, nil, nil)
        let row: Int? = view.row(of: extent.lowerBound)
        if row.map({ $0 > view.height / 3 && view.row(of: extent.upperBound) == nil }) ?? true {
            view.restore(Viewport.Hold(point: extent.lowerBound, row: view.height / 3))
            if currentID == nil || !hasLeftForHighlights { trail.leave(origin) }
            hasLeftForHighlights = true
        } else if currentID == nil {
            hasLeftForHighlights = false
        }
        currentID = entry.annotation.id
    }

    private func complain(of failure: Failure) { message = "Could not read the highlights: \(failure.reason)." }
}
