import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Making, changing, copying and removing highlights in the reader. What fails leaves the selection as it was.
extension Reader {
    func highlight(_ selection: TextSelection, note: String = "") throws {
        try waitForHighlights()
        // Keeping the first means reading the whole book for the same words, and the colour need not wait for that.
        var early: Overlay = overlay
        (early.selectedStyle, early.movingWord) = ((pen ?? .yellow).marker, nil)
        try? screen.draw(view.lines.map { view.flow.layout.paint($0, overlay: early) }, left: "Highlighting…")
        let start: TextPoint = selection.extent.lowerBound
        let end: TextPoint? = selection.stretches.last?.upperBound
        let isFree: Bool = highlights.pieces(in: start...start).allSatisfy {
            $0.stretch.lowerBound != start || highlights.entries[$0.position].anchor?.stretches.last?.upperBound != end
        }
        let made = try writing {
            try session.highlights.highlight(selection.stretches, in: book, note: note, colour: pen, isKnownNew: isFree)
        }
        highlights.keep(made.note)
        (selecting, match, hasLeftForHighlights) = (nil, nil, false)
        currentID = made.note.annotation.id
        message = made.isNew || !note.isEmpty || pen != nil ? "Highlighted." : "That was highlighted already."
    }

    func copy(_ selection: TextSelection) throws {
        let extent: ClosedRange<TextPoint> = selection.extent
        let shown: [Page] = (extent.lowerBound.page...extent.upperBound.page).map {
            pages[$0]?.page ?? Page(number: $0, label: "", text: PageText(stored: ""))
        }
        try copy(BookText(shown, of: book.format).text(in: selection.stretches))
    }

    /// On the highlight at the cursor, or else the first on the screen.
    func changeHighlight(by action: ReaderAction) throws {
        try waitForHighlights()
        let wasChosen: Bool = currentID != nil
        guard let position = currentPosition ?? shownHighlights.first else {
            message = "v selects a passage. ? lists the keys."
            return
        }
        let entry: BookHighlights.Entry = highlights.entries[position]
        currentID = entry.annotation.id
        switch action {
        case .note, .noteInEditor: try annotate(entry, inEditor: action == .noteInEditor)
        case .colour: if let colour = try askForColour() { try change(entry, note: nil, colour: colour) }
        case .copy: try copy(entry.passage)
        case .removeHighlight where wasChosen: try remove(entry)
        default: message = "x again removes this one."
        }
    }

    func change(_ entry: BookHighlights.Entry, note: String?, colour: Annotation.Colour?) throws {
        highlights.update(try writing { try session.notes.change(entry.annotation, note: note, colour: colour) })
    }

    /// By its first letter. Nil for any other key.
    func askForColour() throws -> Annotation.Colour? {
        let colours: [Annotation.Colour] = Annotation.Colour.allCases
        var choices = StyledText()
        for colour in colours {
            let name: String = colour.rawValue
            let key = StyledText(String(name.prefix(1)), colour.marker.union([.bold, .underline]))
            choices.append(" \(" ", colour.marker)\(key)\(name.dropFirst() + " ", colour.marker)")
        }
        let hints = KeyHints(lead: "Colour:", [("y g b r p", "choose", 0), ("Esc", "back", 0)])
        let key: Key = try nextKey(under: [choices], hints: hints)
        return colours.first { $0.rawValue.first.map(Key.character) == key }
    }

    /// For a question of the reader's own. The text is fitted again if the screen is resized meanwhile.
    func nextKey(under foot: @autoclosure () -> [StyledText], hints: KeyHints) throws -> Key {
        while true {
            // Keys that are waiting need no screen of their own.
            if !Descriptor.standardInput.isReady(within: 0) {
                let rows: [StyledText] = foot()
                let lines: [StyledText] = covered(visibleLines, by: rows, atTop: false)
                try screen.draw(lines, status: hints.line(within: screen.size.columns))
            }
            if case .key(let key) = try screen.nextEvent() { return key }
            layOutIfResized()
        }
    }

    private func copy(_ text: String) throws {
        try screen.copy(text)
        message = "Copied."
    }

    private func remove(_ entry: BookHighlights.Entry) throws {
        if !entry.annotation.note.isEmpty {
            let hints = KeyHints(lead: "Remove it with its note?", [("y", "yes", 0), ("n", "no", 0)])
            guard [.character("y"), .character("Y")].contains(try nextKey(under: notePanel(of: entry), hints: hints))
            else {
                message = "It stays."
                return
            }
        }
        try writing { try session.notes.remove([entry.annotation]) }
        highlights.remove(id: entry.annotation.id)
        currentID = nil
        message = "Removed the highlight. `undo` at the prompt brings it back."
    }

    /// The library says when it has to wait for another Shelf, and that belongs in the status line.
    private func writing<Result>(_ change: () throws -> Result) throws -> Result {
        let operation = Operation(cancellation: Cancellation.current ?? Cancellation()) { [self] event in
            guard case .hint = event else { return }
            try? screen.draw(visibleLines, left: "Waiting for another Shelf… Ctrl-C stops.")
        }
        return try session.run(operation, change)
    }
}
