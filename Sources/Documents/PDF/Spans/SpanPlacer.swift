import Model
import Support

/// Finds the characters of a page again in its blocks, whose text has been joined, cleaned and reordered.
struct SpanPlacer {
    private typealias Marks = MarkedGlyph.Marks

    /// How many characters the layout may have added or dropped at one place.
    private static let longestSkip: Int = 24

    /// Without spaces, from the top.
    private let glyphs: [MarkedGlyph]
    private let targets: [PageText.Span.Target]

    init(glyphs: [MarkedGlyph], targets: [PageText.Span.Target]) {
        self.glyphs = glyphs.filter { $0.glyph.value > 0x20 }.sorted { $0.glyph.box.middle < $1.glyph.box.middle }
        self.targets = targets
    }

    /// - Parameter places: Where the pieces of its text stand, in their order.
    func spans(of block: PageText.Block, at places: [Box]) -> [PageText.Span] {
        let printed = places.flatMap(characters)
        guard printed.contains(where: { $0.marks != Marks() }) else { return [] }
        let text = block.text.unicodeScalars.map(\.value)
        let marks = Self.align(text, with: printed)
        var spans = Self.runs(in: marks, of: text, by: \.link).compactMap { link, range in
            targets[safe: link].map { PageText.Span(.link($0), range) }
        }
        // Headings and listings have their own look.
        guard block.kind != .heading, block.kind != .code else { return spans }
        spans += Self.runs(in: marks, of: text) { $0.isItalic ? 0 : nil }.map { PageText.Span(.emphasis, $0.range) }
        spans += Self.runs(in: marks, of: text) { $0.isBold ? 0 : nil }.map { PageText.Span(.strong, $0.range) }
        return spans
    }

    /// In reading order.
    private func characters(in place: Box) -> [(value: UInt32, marks: Marks)] {
        // A note's mark stands above its line.
        var rest = glyphs[...]
        while rest.count > 1,
            glyphs[(rest.startIndex + rest.endIndex) / 2].glyph.box.middle < place.top - place.height * 0.15
        {
            rest = rest[((rest.startIndex + rest.endIndex) / 2)...]
        }
        var line = rest.prefix { $0.glyph.box.middle <= place.bottom }.filter { marked in
            let box = marked.glyph.box
            return box.middle >= place.top - place.height * 0.15 && box.right > place.left && box.left < place.right
        }.sorted { $0.glyph.box.left < $1.glyph.box.left }
        if line.count(where: \.glyph.isRightToLeft) * 2 > line.count { line.reverse() }
        var characters: [(value: UInt32, marks: Marks)] = []
        for marked in line {
            let value = marked.glyph.value
            // A leader has become one sign.
            if value == 0x2E && characters.last?.value == 0x2E { continue }
            let letters = Glyph.latinLigatures[safe: Int(value) - 0xFB00]?.unicodeScalars.map(\.value) ?? [value]
            characters += letters.map { ($0, marked.marks) }
        }
        return characters
    }

    /// The marks of each scalar of `text`, or nil for one that is not found.
    private static func align(_ text: [UInt32], with printed: [(value: UInt32, marks: Marks)]) -> [Marks?] {
        let positions = text.indices.filter { text[$0] > 0x20 && text[$0] != PageText.wordBreak.value }
        let ours = positions.map { plain(text[$0]) }
        let theirs = printed.map { plain($0.value) }
        var marks = [Marks?](repeating: nil, count: text.count)
        var own = 0
        var other = 0
        while own < ours.count && other < theirs.count {
            if ours[own] == theirs[other] {
                marks[positions[own]] = printed[other].marks
                own += 1
                other += 1
                continue
            }
            let skip = Self.skip(from: ours[own...], and: theirs[other...])
            own += skip.own
            other += skip.other
        }
        return marks
    }

    /// To the nearest point from which the two agree again.
    private static func skip(from ours: ArraySlice<UInt32>, and theirs: ArraySlice<UInt32>) -> (own: Int, other: Int) {
        for total in 1...longestSkip {
            for own in 0...total {
                let ourNext: ArraySlice<UInt32> = ours.dropFirst(own).prefix(3)
                let theirNext: ArraySlice<UInt32> = theirs.dropFirst(total - own)
                if !ourNext.isEmpty && theirNext.starts(with: ourNext) { return (own, total - own) }
            }
        }
        return (1, 1)
    }

    private static func plain(_ value: UInt32) -> UInt32 {
        value < 0x80 ? value : Glyph.raisedDigits.firstIndex(of: value).map { UInt32($0) + 0x30 } ?? value
    }

    /// A run goes on over spaces and over what was not found, but not into the next cell.
    private static func runs(in marks: [Marks?], of text: [UInt32], by key: (Marks) -> Int?)
        -> [(key: Int, range: Range<Int>)]
    {
        var runs: [(key: Int, range: Range<Int>)] = []
        var isOpen = false
        for (index, mark) in marks.enumerated() {
            if text[index] == 0x09 { isOpen = false }
            guard let mark else { continue }
            guard let value = key(mark) else {
                isOpen = false
                continue
            }
            if isOpen, let last = runs.last, last.key == value {
                runs[runs.count - 1].range = last.range.lowerBound..<index + 1
            } else {
                runs.append((value, index..<index + 1))
            }
            isOpen = true
        }
        return runs
    }
}
