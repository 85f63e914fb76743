import Support

/// The margin at which a text's paragraphs were broken into lines.
struct Wrapping {
    private static let usualWidths: ClosedRange<Int> = 48...135

    private let width: Int

    /// Nil if its lines end where their author ended them: many must reach one margin in the middle of a sentence.
    init?(of lines: [TypedLine]) {
        let breaks = lines.indices.dropLast().filter { !lines[$0].isBlank && !lines[$0 + 1].isBlank }
        let widths = breaks.map { lines[$0].width }.sorted()
        guard let width = widths[safe: widths.count * 9 / 10], Self.usualWidths.contains(width) else { return nil }
        self.width = width
        let full = breaks.filter { isFull(lines[$0], before: lines[$0 + 1]) }
        let inSentence = full.count { !lines[$0].endsSentence && !lines[$0 + 1].beginsWithCapital }
        guard full.count * 5 >= breaks.count, inSentence * 3 >= full.count else { return nil }
    }

    /// Whether `next` goes on with the paragraph of `line`.
    /// - Parameter first: The paragraph's first line.
    func joins(_ line: TypedLine, to next: TypedLine, after first: TypedLine) -> Bool {
        if line.isRule || next.isRule || line.width > width * 2 { return false }
        if next.beginsItem && (first.beginsItem || line.endsSentence) { return false }
        let isInSentence = !line.endsSentence && !next.beginsWithCapital
        // An indent begins a paragraph, unless it hangs under an item or a term.
        if next.indent > line.indent && !isInSentence && !line.beginsItem { return false }
        // A quotation often has a narrower margin.
        return isFull(line, before: next) || (isInSentence && line.width * 3 >= width * 2)
    }

    /// Whether the next word would not have fitted, give or take a careless typist.
    func isFull(_ line: TypedLine, before next: TypedLine) -> Bool {
        line.width + 1 + next.firstWordWidth > width - width / 10
    }
}
