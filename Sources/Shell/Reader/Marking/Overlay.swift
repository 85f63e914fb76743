import Model
import Terminal

/// What is laid over the text as it is painted. No line has to be broken again when it changes.
struct Overlay {
    /// What one line gets.
    struct Marks {
        /// By the position of the glyph.
        var styles: [Int: Style] = [:]
        var labels: [Int: Character] = [:]
        /// For the margin, if the line has a highlight.
        var sign: StyledText?
        var hasNote: Bool = false
    }

    static let noteSign: String = "✎"
    static let bar: String = "▌"

    var highlights: BookHighlights = BookHighlights()
    /// The position of the highlight that the cursor is on.
    var current: Int?
    var selected: [Range<TextPoint>] = []
    var selectedStyle: Style = .selected
    /// The word at the end of the selection that moves.
    var movingWord: ClosedRange<TextPoint>?
    /// The keys that put the selection at these points.
    var labels: [TextPoint: Character] = [:]

    func marks(on line: PageText.Line) -> Marks {
        var marks = Marks()
        guard highlights.foundCount > 0 || !selected.isEmpty else { return marks }
        let points: [(index: Int, point: TextPoint)] = line.glyphs.enumerated().compactMap { index, glyph in
            glyph.look.contains(.aside) ? nil : glyph.point.map { (index, $0) }
        }
        guard let low = points.map(\.point).min(), let high = points.map(\.point).max() else { return marks }
        let pieces: [BookHighlights.Piece] = highlights.pieces(in: low...high)
        let stretches: [Range<TextPoint>] = selected.filter { $0.lowerBound <= high && $0.upperBound > low }
        for (index, point) in points {
            let covering: [Int] = pieces.compactMap { $0.stretch.contains(point) ? $0.position : nil }
            if let top = covering.first(where: { $0 == current }) ?? covering.min(by: isInside) {
                let colour: Annotation.Colour = highlights.entries[top].colour
                marks.styles[index] = colour.marker.union(
                    top == current ? [.bold, .underline] : covering.count > 1 ? .underline : [])
                if marks.sign == nil { marks.sign = StyledText(Self.bar, colour.ink) }
            }
            if !marks.hasNote, let noted = covering.first(where: { hasNote(at: $0, beginning: point) }) {
                marks.sign = StyledText(Self.noteSign, highlights.entries[noted].colour.ink.union(.bold))
                marks.hasNote = true
            }
            if stretches.contains(where: { $0.contains(point) }) {
                marks.styles[index] =
                    movingWord?.contains(point) == true ? [selectedStyle, .bold, .underline] : selectedStyle
            }
            if line.glyphs[index].character != " " { marks.labels[index] = labels[point] }
        }
        return marks
    }

    /// The shorter of two is drawn over the other, so that both are seen.
    private func isInside(_ one: Int, _ other: Int) -> Bool {
        highlights.entries[one].passage.utf8.count < highlights.entries[other].passage.utf8.count
    }

    private func hasNote(at position: Int, beginning point: TextPoint) -> Bool {
        highlights.entries[position].anchor?.start == point && !highlights.entries[position].annotation.note.isEmpty
    }
}

extension Annotation.Colour {
    /// For text that is highlighted in this colour.
    var marker: Style {
        switch self {
        case .yellow: .onYellow
        case .green: .onGreen
        case .blue: .onBlue
        case .red: .onRed
        case .purple: .onPurple
        }
    }
}
