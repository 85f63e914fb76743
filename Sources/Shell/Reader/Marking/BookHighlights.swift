import Model
import Support

/// The highlights of an open book, and which of them each page has.
struct BookHighlights {
    struct Entry {
        var annotation: Annotation
        /// Nil if it was not found in this file.
        let anchor: Anchor?

        var colour: Annotation.Colour { annotation.colour ?? .yellow }
        var passage: String { annotation.quote?.passage ?? "" }

        /// From its first character to its last.
        var extent: ClosedRange<TextPoint>? {
            guard let start = anchor?.start, let end = anchor?.stretches.last?.upperBound else { return nil }
            return start...max(start, TextPoint(page: end.page, offset: end.offset - 1))
        }
    }

    /// A part of the entry with that position.
    struct Piece {
        let stretch: Range<TextPoint>
        let position: Int
    }

    /// In reading order, and last those that were not found.
    private(set) var entries: [Entry]
    private(set) var foundCount: Int = 0
    private var positions: [Int: Int] = [:]
    private var pieces: [Int: [Piece]] = [:]

    init(_ notes: [PlacedNote] = []) {
        entries = notes.map { Entry(annotation: $0.annotation, anchor: $0.anchor) }
        index()
    }

    func position(ofID id: Int) -> Int? { positions[id] }

    /// Those that touch a range, in reading order for each page.
    func pieces(in range: ClosedRange<TextPoint>) -> [Piece] {
        (range.lowerBound.page...range.upperBound.page).flatMap { pieces[$0] ?? [] }
            .filter { $0.stretch.lowerBound <= range.upperBound && $0.stretch.upperBound > range.lowerBound }
    }

    mutating func keep(_ note: PlacedNote) {
        guard positions[note.annotation.id] == nil else { return update(note.annotation) }
        let later: Int? = note.anchor.flatMap { own in
            entries.firstIndex { $0.anchor.map { $0.start > own.start } ?? true }
        }
        entries.insert(Entry(annotation: note.annotation, anchor: note.anchor), at: later ?? entries.count)
        index()
    }

    mutating func update(_ annotation: Annotation) {
        if let position = positions[annotation.id] { entries[position].annotation = annotation }
    }

    mutating func remove(id: Int) {
        entries.removeAll { $0.annotation.id == id }
        index()
    }

    private mutating func index() {
        (positions, pieces, foundCount) = ([:], [:], 0)
        for position in entries.indices {
            positions[entries[position].annotation.id] = position
            guard let anchor = entries[position].anchor else { continue }
            foundCount += 1
            for stretch in anchor.stretches {
                pieces[stretch.lowerBound.page, default: []].append(Piece(stretch: stretch, position: position))
            }
        }
    }
}
