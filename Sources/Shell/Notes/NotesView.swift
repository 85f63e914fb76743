import Model
import Support
import Terminal
import TextTools

/// Highlights and bookmarks as numbered rows, under their books and chapters.
struct NotesView {
    private static let narrowestText: Int = 36
    private static let widestText: Int = 88

    let notes: [PlacedNote]
    var firstRow: Int = 1
    /// The words that were asked for.
    var marking: [Query.Text] = []

    func show(on console: Console) throws {
        let rowWidth: Int = String(firstRow + notes.count - 1).count + 1
        let placeWidth: Int = notes.map { Self.place(of: $0).displayWidth }.max() ?? 0
        let leadWidth: Int = 2 + rowWidth + 2 + (placeWidth > 0 ? placeWidth + 2 : 0)
        let isStacked: Bool = (console.width ?? .max) - leadWidth < Self.narrowestText
        let indent: Int = isStacked ? 2 : leadWidth
        let width: Int? = console.width.map { ($0 - indent - 2).clamped(to: 10...Self.widestText) }
        let highlighter = Highlighter(marking)
        try console.paged {
            for (number, note) in notes.enumerated() {
                try showHeadings(of: note, after: notes[safe: number - 1], on: console)
                let row: String = "@\(firstRow + number)".padded(to: rowWidth)
                let lead: StyledText = "  \(row, .cyan)  \(Self.place(of: note), .dim)"
                if isStacked { try console.print(lead) }
                let lines: [StyledText] = lines(
                    of: note, width: width, marking: highlighter, inColour: console.usesColour)
                for (position, line) in lines.enumerated() {
                    try console.print("\((position == 0 && !isStacked ? lead : "").fitted(to: indent))\(line)")
                }
            }
        }
    }

    private func showHeadings(of note: PlacedNote, after previous: PlacedNote?, on console: Console) throws {
        let book: Item = note.book
        let isNewBook: Bool = previous?.book.id != book.id
        if isNewBook {
            if previous != nil { try console.print() }
            try console.say("\(book.title, .heading)\(book.creditsAfterTitle, .dim)", hanging: 2)
        }
        guard let heading = Self.heading(of: note), isNewBook || heading != previous.flatMap(Self.heading) else {
            return
        }
        try console.say("  \(heading, note.anchor == nil ? .yellow : .bold)", hanging: 2)
    }

    private static func heading(of note: PlacedNote) -> String? {
        guard note.anchor != nil else {
            return note.book.files.isEmpty
                ? "Waiting for the book's file"
                : note.passage == nil ? "On no page that Shelf knows" : "Not found in the book's text"
        }
        return note.book.telling(section: note.section)
    }

    /// What the device said stands in brackets, since `read` does not count so.
    private static func place(of note: PlacedNote) -> String {
        guard let page = note.page else {
            let device: Annotation.DevicePlace = note.annotation.devicePlace
            return device.label.map { "(p. \($0.truncated(to: 9)))" } ?? note.kindleLocation.map { "(loc. \($0))" }
                ?? ""
        }
        let printed: String? = note.label?.asLabel(ofPage: page)?.truncated(to: 9)
        let remarks: [String] = [printed, note.otherFormat?.description].compactMap(\.self)
        return "p. \(page)" + (remarks.isEmpty ? "" : " (\(remarks.joined(separator: ", ")))")
    }

    private func lines(of note: PlacedNote, width: Int?, marking highlighter: Highlighter, inColour: Bool)
        -> [StyledText]
    {
        func wrapped(_ text: String, _ style: Style) -> [StyledText] {
            let styled = StyledText(text, style, marking: highlighter.ranges(in: text), as: .match)
            return text.isEmpty ? [] : styled.wrapped(to: width ?? .max)
        }
        let own: [StyledText] = wrapped(note.annotation.note, .italic).enumerated().map {
            "\($0 == 0 ? "✎" : " ", .dim) \($1)"
        }
        guard let passage = note.passage else { return own.nonEmpty ?? [StyledText("Bookmark", .dim)] }
        let colour: Annotation.Colour = note.annotation.colour ?? .yellow
        let name: String = inColour || colour == .yellow ? "" : " [\(colour.rawValue)]"
        return wrapped(passage + name, []).map { "\("▌", colour.ink) \($0)" } + own
    }
}

extension Annotation.Colour {
    /// For a sign in this colour.
    var ink: Style {
        switch self {
        case .yellow: .yellow
        case .green: .green
        case .blue: .blue
        case .red: .red
        case .purple: .purple
        }
    }
}
