import Support
import TextTools

/// What follows `#EXTINF:`, such as `-1 tvg-logo="a,b" group-title="Jazz;Soul",Night, Live`.
///
/// People leave out the duration, the comma or the quotation marks, and put the comma before the attributes.
struct M3UHeading {
    /// Between other marks than `"`, which may hold a whole logo as a `data:` address.
    private static let longestValue: Int = 2000
    /// Each unclosed quotation mark is searched from afresh, so their number must be bounded.
    private static let mostAttributes: Int = 64

    /// In seconds. A station has none, or one that is not positive.
    private(set) var duration: Double?
    /// With keys in lower case.
    private(set) var attributes: [(key: String, value: String)] = []
    private(set) var name: String = ""

    init(_ text: Bytes) {
        var rest: Bytes = text.trimmed
        let number: Bytes = rest.prefix { $0.isDigit || $0.equals("-") || $0.equals(".") || $0.equals("+") }
        var after: Bytes = rest[number.endIndex...].trimmed
        let seconds: Double? = Double(number.string)
        // In `#EXTINF:101 FM` the number is part of the name.
        if let seconds,
            seconds <= 0 || after.contains(where: { $0.equals(",") }) || after.isEmpty
                || Self.takeAttribute(from: &after, isBareAllowed: true) != nil
        {
            duration = seconds
            rest = rest[number.endIndex...]
        }
        while attributes.count < Self.mostAttributes,
            let attribute = Self.takeAttribute(from: &rest, isBareAllowed: true)
        {
            attributes.append(attribute)
        }
        rest = rest.trimmed
        if duration != nil || !attributes.isEmpty || rest.begins(with: ",") { skipToName(in: &rest) }
        name = rest.trimmed.string
    }

    private mutating func skipToName(in rest: inout Bytes) {
        // Words that are no attributes may stand among them.
        var ahead = rest
        var found: [(key: String, value: String)] = []
        while !ahead.take(",") {
            guard !ahead.isEmpty else { return }
            if found.count < Self.mostAttributes, let attribute = Self.takeAttribute(from: &ahead, isBareAllowed: true)
            {
                found.append(attribute)
            } else {
                ahead = ahead.drop(while: \.isSpace).drop { !$0.isSpace && !$0.equals(",") }
            }
            ahead = ahead.drop(while: \.isSpace)
        }
        attributes += found
        rest = ahead
        found = []
        while let attribute = Self.takeAttribute(from: &ahead, isBareAllowed: false) { found.append(attribute) }
        ahead = ahead.trimmed
        guard !found.isEmpty, ahead.take(",") else { return }
        attributes += found
        rest = ahead
    }

    private static func takeAttribute(from text: inout Bytes, isBareAllowed: Bool) -> (key: String, value: String)? {
        var rest: Bytes = text.drop(while: \.isSpace)
        let key: Bytes = rest.prefix { $0.isASCIILetterOrDigit || "-_.:".utf8.contains($0) }
        rest = rest[key.endIndex...]
        // Spaces around the sign count only before a quotation mark.
        let spaced: Bytes = rest.drop(while: \.isSpace)
        let quoted: Bytes = spaced.dropFirst().drop(while: \.isSpace)
        if key.first?.isLetter == true, spaced.begins(with: "="), quoted.begins(with: "\""), case var after = quoted,
            let value = takeQuoted(from: &after)
        {
            text = after
            return (key.string.lowercased(), value.trimmed.string)
        }
        guard key.first?.isLetter == true, rest.take("=") else { return nil }
        let value: Bytes
        if let quoted = takeQuoted(from: &rest) {
            value = quoted
        } else {
            guard isBareAllowed else { return nil }
            let bare: Bytes = rest.prefix { !$0.isSpace && !$0.equals(",") }
            rest = rest[bare.endIndex...]
            // A quotation mark that is never closed leaves the value's end unknown.
            value = bare.begins(with: "\"") ? [] : bare
        }
        text = rest
        return (key.string.lowercased(), value.trimmed.string)
    }

    private static func takeQuoted(from text: inout Bytes) -> Bytes? {
        let marks: [(String, String)] = [("\"", "\""), ("'", "'"), ("“", "”")]
        guard let (opening, closing) = marks.first(where: { text.starts(with: $0.0.utf8) }) else { return nil }
        let inside: Bytes = text.dropFirst(opening.utf8.count)
        let closings = inside.indices.prefix(closing == "\"" ? inside.count : longestValue).lazy.filter {
            inside[$0...].starts(with: closing.utf8)
        }
        let likeliest: Int? = closings.prefix(8).first { index in
            // A mark inside, as in `'Rock 'n' Roll'`, is followed by neither the comma nor another attribute.
            let after: Bytes = inside[index...].dropFirst(closing.utf8.count).prefix(64).drop(while: \.isSpace)
            return after.isEmpty || after.begins(with: ",")
                || after.prefix { !$0.isSpace && !$0.equals(",") }.contains { $0.equals("=") }
        }
        // In `"Radio "Z", Live"` the first mark opens an inner pair, since a word follows it at once.
        let first: Int? = closings.first
        let isPlain: Bool =
            first.map { inside[$0...].dropFirst().first.map { !$0.isASCIILetterOrDigit } ?? true } ?? true
        let end: Int? =
            closing == "'" ? likeliest : isPlain || likeliest == first ? first : closings.dropFirst(2).first ?? first
        guard let end else { return nil }
        text = inside[end...].dropFirst(closing.utf8.count)
        return inside[..<end]
    }
}
