import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Drawing `browse`: its heading, its panes side by side, and its foot.
extension Browser {
    var layout: BrowserLayout { BrowserLayout(size: screen.size, focus: focus, isPlaying: playing != nil) }

    func draw() throws {
        let layout: BrowserLayout = layout
        let notes: [StyledText] = notes(in: layout)
        let height: Int = max(1, layout.height + 1 - notes.count)
        let rows: Range<Int> = itemCursor.visibleRows(of: ids.count, height: height)
        let items: [Item] = try browsing.items(ids[rows].uniqued())
        let current: Item? = items.first { $0.id == currentID }
        var body: [StyledText] = Array(repeating: "", count: height)
        var picture: (thumbnail: Thumbnail, row: Int, column: Int)?
        var column: Int = 0
        for (pane, width) in layout.panes {
            let size: Console.Size = Console.Size(columns: width, rows: layout.height)
            var lines: [StyledText] = []
            switch pane {
            case .sections: lines = sectionLines(within: Console.Size(columns: width, rows: height))
            case .items: lines = try ids.isEmpty ? emptyLines(width: width) : itemLines(items, at: rows, width: width)
            case .details:
                let details: DetailsPane? = try current.flatMap { try detailsPane(of: $0, within: size) }
                lines = details?.lines ?? []
                if let (cover, row) = details?.cover, row + cover.height <= height {
                    picture = (cover, layout.top + row, column + 1)
                }
            }
            for row in body.indices {
                if column > 0 { body[row].append("│", .dim) }
                body[row].append((lines[safe: row] ?? "").fitted(to: width))
            }
            column += width + 1
        }
        let head: [StyledText] = [heading(width: layout.size.columns), layout.rule(joint: "┬")]
        var foot: [StyledText] = layout.hasRules ? [layout.rule(joint: "┴")] : []
        let hasNotes: Bool = confirmation != nil || question != nil || !message.isEmpty
        let showsPlaying: Bool = layout.hasPlayingRow || playing != nil && !hasNotes
        playingRow = showsPlaying ? layout.top + height + foot.count : nil
        if showsPlaying { foot.append(playingText) }
        if layout.hasPlayingRow || !showsPlaying { foot += notes }
        let keyLines: [StyledText] = layout.keyLines(keys(for: current))
        try screen.draw(Array(head.prefix(layout.top)) + body + foot + keyLines, picture: picture)
    }

    func shown(_ text: String, within room: Int) -> String { settings.shown(text, within: room) }

    private func heading(width: Int) -> StyledText {
        let place: String = ids.isEmpty ? "" : "\((itemCursor.position + 1).grouped) of \(ids.count.grouped) "
        let right: StyledText = "\(marks.isEmpty ? "" : "\(marks.ids.count.grouped) marked  ", .match)\(place, .dim)"
        let room: Int = max(0, width - right.width - 1)
        let query: String = filter.text.trimmed.nonEmpty.map { "  /" + $0 } ?? ""
        let title: String = shown(part.title, within: max(room / 2, room - 1 - query.displayWidth))
        var left: StyledText = " \(title, .heading)"
        for fact in albumFacts where left.width + fact.displayWidth + 3 + query.displayWidth <= room {
            left.append(" · " + shown(fact, within: room), .dim)
        }
        left.append(query, .yellow)
        return "\(left.fitted(to: room)) \(right)"
    }

    /// The message and the question: at least one row, and at most half of the panes' rows.
    private func notes(in layout: BrowserLayout) -> [StyledText] {
        let texts: [StyledText] = confirmation.map { ["\($0, .bold)"] } ?? message
        var lines: [StyledText] = texts.flatMap { $0.wrapped(to: layout.messageWidth) }
        let room: Int = max(1, layout.height / 2) - (question == nil ? 0 : 1)
        if lines.count > room { lines = room < 2 ? Array(lines.prefix(room)) : lines.prefix(room - 1) + ["…"] }
        if let question {
            let width: Int = max(2, layout.messageWidth - question.prompt.displayWidth)
            let hint: String = question.line.text.isEmpty ? question.hint : ""
            lines.append("\(question.prompt, .bold)\(question.line.shown(within: width))\(hint, .dim)")
        }
        return (lines.nonEmpty ?? [""]).map { " \($0)" }
    }

    /// Those that matter most come first.
    private func keys(for item: Item?) -> [HelpView.Definition] {
        if confirmation != nil { return [("y", "yes"), ("n", "no")] }
        if let question {
            let more: [HelpView.Definition] = question.complete == nil ? [] : [("Tab", "completes")]
            return more + [("Enter", "accepts"), ("Esc", "cancels")]
        }
        let last: [HelpView.Definition] = [("?", "keys"), ("q", "quit")]
        guard focus != .sections else {
            let queueing: [HelpView.Definition] = item?.song?.audio == nil ? [] : [("A", "queue all")]
            return [("↑↓", "choose"), ("Enter", "items"), ("b", "by " + nextGrouping.rawValue), ("/", "filter")]
                + queueing + playerKeys + [("u", "undo")] + last
        }
        if part == .queue && focus == .items {
            let leaving: [HelpView.Definition] = queue.origin == nil ? [] : [("w", "back")]
            return [("Enter", "play"), ("x", "take off")] + leaving + playerKeys
                + [("Z z", "seek"), ("+ -", "volume"), ("Space", "mark"), ("/", "filter"), ("f", "favour")] + last
        }
        let verb: String =
            switch item?.kind {
            case .station: "play"
            case .video: "open"
            case .song: item?.song?.audio == nil ? "lyrics" : "play"
            case .book, nil: "read"
            }
        let changes: [HelpView.Definition] = [
            ("f", "favour"), ("t", "tag"), ("r", "rate"), ("e", "edit"), ("x", "remove"), ("u", "undo"),
        ]
        let queueing: [HelpView.Definition] = item?.song?.audio == nil ? [] : [("A", "queue"), ("N", "play next")]
        if focus == .details {
            let changes: [HelpView.Definition] = part == .queue ? changes.filter { $0.term != "x" } : changes
            return [("↑↓", "scroll"), ("←", "items"), ("Enter", verb)] + queueing + changes + last
        }
        if !marks.isEmpty {
            return [("Space", "mark"), ("Esc", "unmark")] + queueing + changes + [("L", "list"), ("m", "merge")] + last
        }
        let own: [HelpView.Definition] =
            switch part {
            case .duplicates: [("m", "merge")]
            case .list(let name) where (try? session.lists.isOrderedByHand(name)) == true: [("J K", "move")]
            default: []
            }
        let first: [HelpView.Definition] = [("Enter", verb), ("/", "filter")] + queueing + playerKeys
        return first + [("Space", "mark")] + own + changes + [("←→", "panes"), ("L", "list")] + last
    }

    private var playerKeys: [HelpView.Definition] {
        let now: NowPlaying = player.now
        var keys: [HelpView.Definition] = []
        if playing != nil || now.queue.position != nil {
            keys.append(("P", now.state == .paused || now.state == .stopped ? "resume" : "pause"))
        }
        if now.queue.isOn { keys.append((". ,", "skip")) }
        if now.queue.count > 0 && part != .queue { keys.append(("w", "see queue")) }
        return keys
    }
}
