import Model
import Support

/// A passage that is being chosen. One of its ends moves, and pushes the other along if it gets past it.
struct TextSelection {
    typealias Spot = BookWords.Spot

    /// Footnotes, pictures and blank pages may stand between two lines of a strand.
    private static let mostLinesPassed: Int = 200

    let words: BookWords
    private(set) var first: Spot
    private(set) var last: Spot
    private(set) var movesStart: Bool = false
    /// What moves by line aim for, so that a short line does not make them drift.
    private var column: Int?

    /// From a spot to the end of the sentence that has `end`, or else that spot.
    init(from start: Spot, through end: Spot? = nil, among words: BookWords) {
        self.words = words
        first = start
        last = words.end(of: .sentence, around: end.flatMap { words.areInOneStrand(start, $0) ? $0 : nil } ?? start)
    }

    init(sentenceAround spot: Spot, among words: BookWords) {
        self.init(from: words.start(of: .sentence, around: spot), through: spot, among: words)
    }

    var stretches: [Range<TextPoint>] { words.stretches(from: first, through: last) }
    var extent: ClosedRange<TextPoint> { words.point(of: first)...max(words.point(of: first), words.point(of: last)) }
    var movingPoint: TextPoint { words.point(of: moving) }

    var movingWord: ClosedRange<TextPoint> {
        let start: TextPoint = words.point(of: moving.wordStart)
        return start...max(start, words.point(of: words.end(of: .word, around: moving)))
    }

    private var moving: Spot { movesStart ? first : last }

    mutating func move(start: Bool) {
        movesStart = start
        column = nil
    }

    /// The end stays if it can, and is the one that moves next.
    mutating func begin(at spot: Spot) {
        if spot > last || !words.areInOneStrand(spot, last) { last = words.end(of: .sentence, around: spot) }
        first = spot
        move(start: false)
    }

    mutating func move(by unit: PageText.Unit, forwards: Bool) {
        column = nil
        // Inwards, the unit at this end is given up. Outwards, the next is taken, or the rest of this one.
        let edge: Spot =
            forwards != movesStart
            ? moving : forwards ? words.end(of: unit, around: moving) : words.start(of: unit, around: moving)
        if let next = words.letter(beside: edge, forwards: forwards) { put(at: next, as: unit) }
    }

    /// To the word that stands nearest under or over it. Past the last line, to the paragraph's end.
    mutating func move(byLines distance: Int, in flow: BookFlow) {
        let step: Int = distance.signum()
        var position: BookFlow.Position = flow.position(of: movingPoint)
        let goal: Int = column ?? cells(at: position, in: flow).first { $0.spot == moving }?.column ?? 0
        position = flow.position(position, movedBy: distance)
        for _ in 0..<Self.mostLinesPassed {
            let beyond = cells(at: position, in: flow).filter {
                step > 0 ? $0.spot.wordStart > moving.wordStart : $0.spot.wordStart < moving.wordStart
            }
            if let nearest = beyond.min(by: { abs($0.column - goal) < abs($1.column - goal) }) {
                put(at: nearest.spot, as: .word)
                column = goal
                return
            }
            let next: BookFlow.Position = flow.position(position, movedBy: step)
            if next == position { break }
            position = next
        }
        let edge: Spot =
            step > 0 ? words.end(of: .paragraph, around: moving) : words.start(of: .paragraph, around: moving)
        put(at: edge, as: .word)
    }

    mutating func moveToEdgeOfLine(forwards: Bool, in flow: BookFlow) {
        let line = cells(at: flow.position(of: movingPoint), in: flow)
        if let edge = forwards ? line.last : line.first { put(at: edge.spot, as: .word) }
        column = forwards ? .max : 0
    }

    private mutating func put(at spot: Spot, as unit: PageText.Unit) {
        if movesStart {
            first = words.start(of: unit, around: spot)
            if first > last { last = words.end(of: max(unit, .sentence), around: first) }
        } else {
            last = words.end(of: unit, around: spot)
            if last < first { first = words.start(of: unit, around: last) }
        }
    }

    /// The characters of a line that belong to this strand. Columns count in the order of reading.
    private func cells(at position: BookFlow.Position, in flow: BookFlow) -> [(column: Int, spot: Spot)] {
        var cells: [(column: Int, spot: Spot)] = []
        var column: Int = 0
        for glyph in flow.lines(from: position, count: 1).first?.glyphs ?? [] {
            defer { column += glyph.width }
            guard let spot = words.spot(of: glyph) else { continue }
            guard words.areInOneStrand(moving, spot) else { break }
            cells.append((column, spot))
        }
        return cells
    }
}

extension BookWords {
    /// The space that joins two pages, and a picture's sign, share the point of a letter and are none.
    func spot(of glyph: PageText.Glyph) -> Spot? {
        glyph.character == " " || glyph.look.contains(.aside) ? nil : glyph.point.flatMap(spot(at:))
    }
}
