import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// A note that was typed and not saved. `a` brings it back, and it is printed when the reader ends.
struct NoteDraft: Equatable {
    /// Of its highlight, if there is one yet.
    let id: Int?
    let extent: ClosedRange<TextPoint>
    var text: String
}

/// Writing notes in the reader.
extension Reader {
    /// In characters. A longer note is changed in the editor.
    private static let longestOnALine: Int = 240
    /// Shelf is ended soon after the terminal closes, and must have time left to keep the text in a file.
    private static let lastChanceSeconds: Double = 3

    private enum Answer { case save, editor, giveUp }

    /// Whether Shelf has been told to end, or has lost its terminal.
    private var isEnding: Bool { Termination.isRequested || !Descriptor.standardInput.isTerminal }

    func annotate(_ selection: TextSelection, inEditor: Bool) throws {
        try write(NoteDraft(id: nil, extent: selection.extent, text: ""), inEditor: inEditor) {
            try highlight(selection, note: $0)
        }
    }

    func annotate(_ entry: BookHighlights.Entry, inEditor: Bool) throws {
        guard let extent = entry.extent else { return }
        let old: String = entry.annotation.note
        try write(NoteDraft(id: entry.annotation.id, extent: extent, text: old), inEditor: inEditor) { text in
            guard text.tidyLines.trimmed != old else { return }
            try change(entry, note: text, colour: nil)
            message = text.trimmed.isEmpty ? "Removed the note. `undo` at the prompt brings it back." : "Saved."
        }
    }

    /// For when the screen has been given back.
    func reportDrafts(on console: Console) {
        let reports: [String] = drafts.map {
            "This note on page \($0.extent.lowerBound.page) of \(book.item.title.quoted) was not saved:\n\($0.text)"
        }
        console.notice(each: reports)
        guard isEnding, !reports.isEmpty else { return }
        let file: Path = session.folder.path.appending("unsaved-note-\(String.randomHex(bytes: 4)).txt")
        try? file.writeAtomically((reports.joined(separator: "\n\n") + "\n").utf8, permissions: 0o600)
    }

    /// - Parameter saved: The note as it is now.
    private func write(_ saved: NoteDraft, inEditor: Bool, saving save: (String) throws -> Void) throws {
        let earlier: Int? = drafts.lastIndex {
            $0.id == nil ? saved.text.isEmpty && $0.extent.overlaps(saved.extent) : $0.id == saved.id
        }
        var draft: NoteDraft = saved
        if let earlier { draft.text = drafts.remove(at: earlier).text }
        var isSaved: Bool = false
        var isUnsaved: Bool { !isSaved && draft != saved && !draft.text.trimmed.isEmpty }
        defer { if isUnsaved { drafts.append(draft) } }
        func keep(_ text: String) throws {
            draft.text = text
            try save(text)
            isSaved = true
        }
        do {
            let isLong: Bool = draft.text.count > Self.longestOnALine || draft.text.lines.count > 1
            switch try inEditor || isLong ? .editor : type(&draft.text) {
            case .save: try keep(draft.text)
            // Saving may have to tell of a wait, so it is done when the screen is back.
            case .editor:
                try keep(screen.stepAside { try TextEditor.edit(note: draft.text, in: session.folder) { $0 } })
            case .giveUp: if isUnsaved { message = "Not saved. a brings back what you typed." }
            }
        } catch let failure as Failure where isUnsaved {
            if isEnding {
                let deadline = Deadline(in: Self.lastChanceSeconds)
                try Cancellation(when: { deadline.hasPassed }).govern { try keep(draft.text) }
                return
            }
            Cancellation.current?.ignoreControlCSoFar()
            message = failure.description + "\na brings back what you typed."
        }
    }

    /// On one line at the foot of the screen. What does not fit a line is taken to the editor.
    private func type(_ text: inout String) throws -> Answer {
        let hints = KeyHints(lead: "Note:", [("Enter", "save", 0), ("Tab", "editor", 0), ("Esc", "back", 0)])
        var line = TypedLine(text)
        while true {
            let key: Key = try nextKey(
                under: [" \(Overlay.noteSign, .bold) \(line.shown(within: screen.size.columns - 4))"], hints: hints)
            switch key {
            case .enter: return .save
            case .escape: return .giveUp
            case .tab: return .editor
            case .paste(let pasted)
            where pasted.trimmed.lines.count > 1 || text.count + pasted.count >= TypedLine.longest:
                text = line.text(inserting: pasted.sanitized)
                return .editor
            default: line.take(key)
            }
            text = line.text
            if text.count >= TypedLine.longest { return .editor }
        }
    }
}
