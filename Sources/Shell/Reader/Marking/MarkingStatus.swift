import Model
import Support
import Terminal
import TextTools

/// Drawing the reader while text is selected, or the cursor is on a highlight.
extension Reader {
    var overlay: Overlay {
        var overlay = Overlay(highlights: highlights, current: currentPosition)
        guard let selecting else { return overlay }
        let selection: TextSelection = selecting.selection
        overlay.selected = selection.stretches
        overlay.movingWord = selection.movingWord
        for label in selecting.labels { overlay.labels[selection.words.point(of: label.spot)] = label.key }
        return overlay
    }

    /// Where words have no spaces between them, their labels get rows of their own, for which other lines give way.
    func linesWithLabelRows(_ overlay: Overlay) -> [StyledText] {
        let layout: PageLayout = view.flow.layout
        var bare: Overlay = overlay
        bare.labels = [:]
        var rows: [StyledText] = []
        var needed: Int = 0
        for line in view.lines {
            guard let labels = layout.labelRow(over: line, overlay: overlay) else {
                rows.append(layout.paint(line, overlay: overlay))
                continue
            }
            rows += [labels, layout.paint(line, overlay: bare)]
            needed = rows.count
        }
        return Array(rows.dropFirst(max(0, needed - view.height)).prefix(view.height))
    }

    /// Nil while the user only reads.
    var markingHints: KeyHints? {
        if let selecting { return Self.hints(for: selecting) }
        guard let position = currentPosition, let entry = currentHighlight else { return nil }
        let (number, count) = ((position + 1).grouped, highlights.foundCount.grouped)
        let place: String = "\(number) of \(count), p. \(entry.anchor?.start.page ?? pageNumber)"
        return KeyHints(
            lead: screen.size.columns >= 64 ? place : "\(position + 1)/\(highlights.foundCount)",
            [
                (") (", "next", 1), ("a", "note", 0), ("C", "colour", 0), ("y", "copy", 2), ("x", "remove", 0),
                ("H", "list", 4), ("Esc", "", 3), ("?", "", 0),
            ])
    }

    /// A message that would crowd out the keys stands above them.
    func draw(with hints: KeyHints) throws {
        let columns: Int = screen.size.columns
        var status: KeyHints = hints
        var panel: [StyledText] = currentHighlight.map(notePanel) ?? []
        if let message {
            status.lead = message.singleLine
            if !status.fits(within: columns) {
                status = hints
                panel += StyledText(message, .bold).wrapped(to: columns - 2).map { " \($0)" }
            }
        }
        // What the panel is about stays in sight, if it can.
        let extent: ClosedRange<TextPoint>? =
            panel.isEmpty ? nil : selecting?.selection.extent ?? currentHighlight?.extent
        let top: Int = extent.flatMap { view.row(of: $0.lowerBound) } ?? 0
        let bottom: Int = extent.flatMap { view.row(of: $0.upperBound) } ?? view.height
        let isAtTop: Bool = bottom >= view.height - panel.count && top >= panel.count
        let hasRule: Bool = currentHighlight?.annotation.note.isEmpty == false
        if isAtTop && hasRule { panel.append(panel.removeFirst()) }
        try screen.draw(covered(visibleLines, by: panel, atTop: isAtTop), status: status.line(within: columns))
    }

    /// A rule, and under it as much of the note as a quarter of the screen holds.
    func notePanel(of entry: BookHighlights.Entry) -> [StyledText] {
        guard !entry.annotation.note.isEmpty else { return [] }
        let layout: PageLayout = view.flow.layout
        let indent: String = .spaces(layout.margin - 3)
        let room: Int = max(1, view.height / 4)
        var start: BookHighlights.Entry = entry
        start.annotation.note = String(entry.annotation.note.prefix((room + 1) * screen.size.columns))
        let width: Int = min(layout.width, screen.size.columns - indent.count - 4)
        let lines: [StyledText] = layout.noteLines(of: start, width: width)
        let more: String = lines.count > room ? " Enter shows all ──" : ""
        let rule: String = String(repeating: "─", count: max(0, screen.size.columns - more.count)) + more
        return [StyledText(rule, .dim)] + lines.prefix(room).map { "\(indent)\($0)" }
    }

    /// The screen's lines, with a panel in place of the first or the last of them.
    func covered(_ lines: [StyledText], by panel: [StyledText], atTop: Bool) -> [StyledText] {
        let rest: Int = max(0, screen.height - panel.count)
        if atTop { return panel + lines.dropFirst(panel.count) }
        return (lines + repeatElement("", count: rest)).prefix(rest) + panel
    }

    private static func hints(for selecting: Selecting) -> KeyHints {
        let (highlight, note): (KeyHints.Hint, KeyHints.Hint) = (("Enter", "highlight", 0), ("a", "note", 0))
        let closing: [KeyHints.Hint] = [("Esc", "", 0), ("?", "keys", 0)]
        let movesStart: Bool = selecting.selection.movesStart
        guard let first = selecting.labels.first?.key, let last = selecting.labels.last?.key else {
            let moves: [KeyHints.Hint] = [
                ("←→↑↓", movesStart ? "start" : "end", 0), (") (", "sentence", 4),
                ("o", movesStart ? "end" : "start", 1), ("Tab", "next", 5), ("v", "labels", 6),
            ]
            return KeyHints(moves + [highlight, note, ("C", "colour", 2), ("y", "copy", 3)] + closing)
        }
        let keys: String = first == last ? String(first) : "\(first)…\(last)"
        let moves: [KeyHints.Hint] = [
            (keys, "pick", 0), ("←→↑↓", movesStart ? "start" : "end", 1),
            ("v", selecting.labelsWords ? "sentences" : "words", 2), ("Tab", "next", 5),
        ]
        return KeyHints(moves + [highlight, note, ("C", "colour", 4), ("y", "copy", 3)] + closing)
    }
}

extension PageLayout {
    /// The user's own text, broken into lines and then put in order.
    func wrapped(_ text: String, to width: Int) -> [String] {
        text.lines.flatMap { line in
            String(line.map { $0 == "\t" ? " " : $0 }).wrapped(to: max(1, width)).nonEmpty ?? [""]
        }.map { shown($0, within: .max) }
    }

    /// Behind its sign, which takes three more columns.
    func noteLines(of entry: BookHighlights.Entry, width: Int) -> [StyledText] {
        wrapped(entry.annotation.note, to: width).enumerated().map {
            " \($0 == 0 ? Overlay.noteSign : " ", entry.colour.ink.union(.bold)) \($1, .italic)"
        }
    }
}
