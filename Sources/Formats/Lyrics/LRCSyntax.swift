import Support
import TextTools

/// A time such as `[01:02.50]`.
enum LRCStamp {
    /// The latest time that is written with six digits of minutes, and so can be read again.
    static let latest: Int = 999_999 * 60_000
    private static let longest: Int = 24

    /// Drops the stamp that `text` begins with, and gives its milliseconds.
    static func take(from text: inout Bytes, opening: Unicode.Scalar = "[", closing: Unicode.Scalar = "]") -> Int? {
        var rest = text
        guard rest.take(opening) else { return nil }
        let sign = rest.take("-") ? -1 : 1
        guard var minutes = takeNumber(&rest, digits: 6), rest.take(":"), var seconds = takeNumber(&rest, digits: 2)
        else { return nil }
        // A third number is a fraction, unless another follows it: `[01:02:03.50]` begins with hours.
        var ahead = rest
        if ahead.take(":"), let third = takeNumber(&ahead, digits: 2), ahead.begins(with: ".") {
            minutes = minutes * 60 + seconds
            seconds = third
            rest = ahead
        }
        var milliseconds = 0
        if rest.take(".") || rest.take(":") || rest.take(",") {
            let start = rest.startIndex
            guard let fraction = takeNumber(&rest, digits: 6) else { return nil }
            milliseconds = (start..<rest.startIndex).reduce(fraction * 1000) { value, _ in value / 10 }
        }
        guard rest.take(closing) else { return nil }
        text = rest
        return sign * (minutes * 60_000 + seconds * 1000 + milliseconds)
    }

    /// Removes `<00:10.20>`, and one of the spaces if there is one on each side.
    static func withoutWordStamps(_ line: Bytes) -> Bytes {
        guard line.contains(where: { $0.equals("<") }) else { return line }
        var kept: Bytes = []
        for (index, byte) in zip(line.indices, line) {
            kept.append(byte)
            guard byte.equals(">"), let start = kept.suffix(longest).lastIndex(where: { $0.equals("<") }),
                isWordStamp(kept[start...])
            else { continue }
            kept.removeSubrange(start...)
            if kept.last?.isSpace != false && line[safe: index + 1]?.isSpace == true { _ = kept.popLast() }
        }
        return kept
    }

    /// In hundredths, which every player reads, unless that would lose something.
    static func text(milliseconds: Int) -> String {
        let time = milliseconds.clamped(to: 0...latest)
        let fraction = time % 10 == 0 ? (time % 1000 / 10).zeroPadded(to: 2) : (time % 1000).zeroPadded(to: 3)
        return "[\((time / 60_000).zeroPadded(to: 2)):\((time / 1000 % 60).zeroPadded(to: 2)).\(fraction)]"
    }

    private static func isWordStamp(_ text: Bytes) -> Bool {
        var text = text
        return take(from: &text, opening: "<", closing: ">") != nil
    }

    private static func takeNumber(_ text: inout Bytes, digits limit: Int) -> Int? {
        let digits = text.prefix(limit).prefix(while: \.isDigit)
        text = text[digits.endIndex...]
        return digits.isEmpty ? nil : digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
    }
}

/// A fact about the song, such as `[ti:Title]`.
struct LRCTag {
    /// Only known keys make a tag, since `[Chorus: Ana]` is part of the words.
    private static let keys: Set<String> = [
        "ti", "ar", "al", "au", "by", "lr", "la", "re", "ve", "id", "#", "length", "offset", "tool", "lang", "encoding",
        "hash", "sign", "total", "qq", "kana",
    ]
    private static let longestKey: Int = 10

    /// In lower case.
    let key: String
    let value: String

    /// The tags of a line that holds nothing else. A value may have brackets of its own.
    static func all(in line: Bytes) -> [LRCTag] {
        guard line.last?.equals("]") == true else { return [] }
        var tags: [LRCTag] = []
        var rest = line
        while let (key, after) = opening(of: rest),
            let end = after.indices.first(where: { index in
                after[index].equals("]") && (index + 1 == after.endIndex || opening(of: after[(index + 1)...]) != nil)
            })
        {
            tags.append(LRCTag(key: key, value: after[..<end].trimmed.string))
            rest = after[(end + 1)...]
        }
        return tags
    }

    private static func opening(of text: Bytes) -> (key: String, rest: Bytes)? {
        var rest = text
        guard rest.take("["), let colon = rest.prefix(longestKey + 1).firstIndex(where: { $0.equals(":") }),
            case let key = rest[..<colon].trimmed.string.lowercased(), keys.contains(key)
        else { return nil }
        return (key, rest[(colon + 1)...])
    }
}
