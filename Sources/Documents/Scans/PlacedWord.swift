import Support
import TextTools

/// A word that was found in a picture, and the box round its ink. A text layer may have a whole line as one.
struct PlacedWord {
    /// The parts of a font's size that letters reach above the baseline and below it.
    static let ascent: Double = 0.72
    static let smallAscent: Double = 0.48
    static let descent: Double = 0.21

    /// Sanitized, trimmed and not empty.
    let text: String
    /// In any unit, from the top left.
    var box: Box
    /// Words with the same number were seen as one block of text. 0 where that is not known.
    var block: Int = 0
    let ascends: Bool
    let descends: Bool

    init?(_ text: String, left: Int, top: Int, right: Int, bottom: Int) {
        guard let text = text.singleLine.nonEmpty else { return nil }
        func tame(_ value: Int) -> Double { Double(value.clamped(to: -100_000...100_000)) }
        self.text = text
        box = Box(
            left: tame(min(left, right)), top: tame(min(top, bottom)), right: tame(max(left, right)),
            bottom: tame(max(top, bottom)))
        ascends = !text.unicodeScalars.allSatisfy(Self.small.contains)
        descends = text.unicodeScalars.contains(where: Self.descending.contains)
    }

    private static let small: Set<Unicode.Scalar> = Set(
        "acegmnopqrsuvwxyz.,:;-авгдежзиклмнопрстухцчшщъыьэюя".unicodeScalars)
    private static let descending: Set<Unicode.Scalar> = Set("gjpqyQç()[]{}друфцщβγζημξρςφχψ".unicodeScalars)
}

extension [PlacedWord] {
    var baseline: Double {
        filter { !$0.descends }.map(\.box.bottom).median
            ?? (map(\.box.bottom).median ?? 0) - fontSize * PlacedWord.descent
    }

    /// The height of the ink, allowing for which letters there are.
    var fontSize: Double {
        let tall = filter(\.ascends).nonEmpty
        let deep = filter(\.descends).nonEmpty
        let height = ((deep ?? self).map(\.box.bottom).median ?? 0) - ((tall ?? self).map(\.box.top).median ?? 0)
        let reach = (tall == nil ? PlacedWord.smallAscent : PlacedWord.ascent) + (deep == nil ? 0 : PlacedWord.descent)
        return Swift.max(1, height / reach)
    }

    var glyphCount: Int { reduce(0) { $0 + $1.text.unicodeScalars.count } }

    /// The width of its average character.
    var advance: Double { Swift.max(0.1, reduce(0) { $0 + $1.box.width } / Double(Swift.max(1, glyphCount))) }

    /// How far it falls for each step to the right, if it is long enough to tell.
    var slope: Double? {
        let level = filter { !$0.descends }
        guard level.count >= 3, let first = level.first?.box, let last = level.last?.box else { return nil }
        let across = (last.left + last.right - first.left - first.right) / 2
        return abs(across) > Swift.max(1, first.height) * 5 ? (last.bottom - first.bottom) / across : nil
    }
}

extension [Double] {
    var median: Double? { sorted()[safe: count / 2] }
    var upperQuartile: Double? { sorted()[safe: count * 3 / 4] }
}
