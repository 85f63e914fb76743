import Support
import TextTools

/// A time such as `[01:02.50]`.
enum LRCStamp {
    /// The latest time that is written with six digits of minutes, and so can be read again.
    static let latest: Int = 999_999 * 60_000
    private static let longest: Int = 32

    /// Drops the stamp that `text` begins with, and gives its milliseconds.
    static func take(from text: inout Bytes, opening: Unicode.Scalar = "[", closing: Unicode.Scalar = "]") -> Int? {
        var rest = text
        guard rest.take(opening), let time = takeTime(from: &rest) else { return nil }
        // The time at which the line ends, or NetEase's `-1` for a line that is not sung.
        if rest.take("-") && takeTime(from: &rest) == nil && takeNumber(&rest, digits: 6) == nil { return nil }
        guard rest.take(closing) else { return nil }
        text = rest
        return time
    }

    /// The same for `[1000,2400]`, a start and a length, with which QQ Music, Kugou and NetEase time a line of spans.
    static func takeSpan(from text: inout Bytes) -> Int? {
        var rest = text
        guard let start = takeSpan(from: &rest, opening: "[", closing: "]"),
            withoutWordStamps(rest, in: .spans).count < rest.count
        else { return nil }
        text = rest
        return min(start, latest)
    }

    /// The kind of line, which says what else may be the stamp of a word. Elsewhere it could be part of the words.
    enum Setting {
        /// `<00:10.20>`
        case untimed
        /// Also `<0,400>` and `[00:10.20]`
        case timed
        /// Also `(0,400)`
        case spans
    }

    /// Removes the stamps, and one of the spaces if there is one on each side.
    static func withoutWordStamps(_ line: Bytes, in setting: Setting) -> Bytes {
        guard line.contains(where: { opening(of: $0, in: setting) != nil }) else { return line }
        var kept: Bytes = []
        for (index, byte) in zip(line.indices, line) {
            kept.append(byte)
            guard let sign = opening(of: byte, in: setting),
                let start = kept.suffix(longest).lastIndex(where: { $0.equals(sign) }),
                isWordStamp(kept[start...], opening: sign, closing: Unicode.Scalar(byte)),
                setting != .untimed || !kept[start...].contains(where: { $0.equals(",") })
                    || kept[start...].contains(where: { $0.equals(":") })
            else { continue }
            kept.removeSubrange(start...)
            if kept.last?.isSpace != false && line[safe: index + 1]?.isSpace == true { _ = kept.popLast() }
        }
        return kept
    }

    /// The text before the first `[00:10.20]` within a line, and each of those times with the text after it.
    static func pieces(of line: Bytes) -> (first: Bytes, later: [(time: Int, text: Bytes)]) {
        let stamps: [(time: Int, range: Range<Int>)] = line.indices.compactMap { start in
            var rest = line[start...]
            guard let time = take(from: &rest), isPrecise(line[start..<rest.startIndex]) else { return nil }
            return (time, start..<rest.startIndex)
        }
        let ends: [Int] = stamps.map(\.range.lowerBound) + [line.endIndex]
        let later = zip(stamps, ends.dropFirst()).map { (time: $0.time, text: line[$0.range.upperBound..<$1]) }
        return (line[..<(ends.first ?? line.endIndex)], later)
    }

    /// In hundredths, which every player reads, unless that would lose something.
    static func text(milliseconds: Int) -> String {
        let time = milliseconds.clamped(to: 0...latest)
        let fraction = time % 10 == 0 ? (time % 1000 / 10).zeroPadded(to: 2) : (time % 1000).zeroPadded(to: 3)
        return "[\((time / 60_000).zeroPadded(to: 2)):\((time / 1000 % 60).zeroPadded(to: 2)).\(fraction)]"
    }

    private static func opening(of closing: UInt8, in setting: Setting) -> Unicode.Scalar? {
        if closing.equals(">") { return "<" }
        if closing.equals("]") && setting != .untimed { return "[" }
        return closing.equals(")") && setting == .spans ? "(" : nil
    }

    private static func isWordStamp(_ text: Bytes, opening: Unicode.Scalar, closing: Unicode.Scalar) -> Bool {
        var rest = text
        if opening != "[" && takeSpan(from: &rest, opening: opening, closing: closing) != nil { return true }
        return take(from: &rest, opening: opening, closing: closing) != nil && (opening == "<" || isPrecise(text))
    }

    /// Unlike the `[3:16]` of a chapter and verse.
    private static func isPrecise(_ stamp: Bytes) -> Bool {
        stamp.first(where: \.isDigit)?.equals("0") == true || stamp.split { !$0.isDigit }.count > 2
    }

    private static func takeSpan(from text: inout Bytes, opening: Unicode.Scalar, closing: Unicode.Scalar) -> Int? {
        var rest = text
        guard rest.take(opening) else { return nil }
        _ = rest.take("-")
        guard let start = takeNumber(&rest, digits: 9), rest.first?.equals(",") == true else { return nil }
        for _ in 0..<2 where rest.take(",") {
            _ = rest.take("-")
            if takeNumber(&rest, digits: 9) == nil { return nil }
        }
        guard rest.take(closing) else { return nil }
        text = rest
        return start
    }

    private static func takeTime(from text: inout Bytes) -> Int? {
        var rest: Bytes = skippingSpace(text)
        let sign = rest.take("-") ? -1 : 1
        guard var minutes = takeNumber(&rest, digits: 6) else { return nil }
        let isDotted: Bool = rest.take(".")
        let secondsStart: Int = rest.startIndex
        guard isDotted || takeColon(&rest), var seconds = takeNumber(&rest, digits: 2) else { return nil }
        // `[0.32.48]` is a time, but `[1.2]` and `[1.2.3]` number verses, and `[24.12.1999]` is a date.
        let fractionLength: Int = rest.dropFirst().prefix(4).prefix(while: \.isDigit).count
        if isDotted && (rest.startIndex - secondsStart < 2 || !(2...3).contains(fractionLength)) { return nil }
        // A third number is a fraction, unless another follows it: `[01:02:03.50]` begins with hours.
        var ahead = rest
        if ahead.take(":"), let third = takeNumber(&ahead, digits: 2), ahead.take(".") || ahead.take(",") {
            minutes = minutes * 60 + seconds
            seconds = third
            rest = rest[(ahead.startIndex - 1)...]
        }
        var milliseconds = 0
        if rest.take(".") || takeColon(&rest) || rest.take(",") {
            let start = rest.startIndex
            guard let fraction = takeNumber(&rest, digits: 6) else { return nil }
            milliseconds = (start..<rest.startIndex).reduce(fraction * 1000) { value, _ in value / 10 }
        }
        text = skippingSpace(rest)
        return sign * (minutes * 60_000 + seconds * 1000 + milliseconds)
    }

    private static func skippingSpace(_ text: Bytes) -> Bytes {
        text.dropFirst(text.first?.equals(" ") == true ? 1 : 0)
    }

    /// Chinese and Japanese keyboards type a wide one.
    private static func takeColon(_ text: inout Bytes) -> Bool {
        guard text.starts(with: "：".utf8) else { return text.take(":") }
        text = text.dropFirst("：".utf8.count)
        return true
    }

    private static func takeNumber(_ text: inout Bytes, digits limit: Int) -> Int? {
        let digits = text.prefix(limit).prefix(while: \.isDigit)
        text = text[digits.endIndex...]
        return digits.isEmpty ? nil : digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
    }
}
