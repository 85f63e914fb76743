import Support
import TextTools

/// What a detail holds, for those that Shelf knows. It says how values compare. The value itself stays as written.
package enum FieldType: Sendable {
    case number, date, name

    /// A value in the form in which it is matched and ordered.
    package enum Key: Equatable, Sendable {
        case number(Double)
        case text(String)
    }

    /// Changes whenever a key would, so that libraries work theirs out again.
    package static let version: String = "4"

    static let known: [String: FieldType] = [
        "rating": .number, "series_index": .number, "year": .number, "pages": .number, "track": .number,
        "disc": .number, "bitrate": .number, "original_year": .number,
        "published": .date, "date_read": .date, "finished": .date, "date_started": .date,
        "series": .name, "album": .name, "album_artist": .name, "publisher": .name, "language": .name,
        "genre": .name, "country": .name,
    ]

    package init?(ofDetail name: String) {
        guard let type = Self.known[name] else { return nil }
        self = type
    }

    /// Nil if the value is not of this type, such as a rating of `good`.
    package func key(for value: String) -> Key? {
        switch self {
        case .number: Self.leadingNumber(in: value).map(Key.number)
        case .date: Self.leadingDate(in: value).map(Key.text)
        case .name: .text(value.folded)
        }
    }

    /// That of `2.5` or `2.5 kg`. Nil if the value begins otherwise, or holds a second number.
    package static func soleNumber(in value: String) -> Double? {
        value.utf8.dropFirst(numeral(startOf: value).count).contains(where: \.isDigit) ? nil : leadingNumber(in: value)
    }

    /// A comma belongs to it only before a group of three digits.
    private static func numeral(startOf value: String) -> [UInt8] {
        let groups = value.utf8.prefix { $0.isDigit || $0.equals(".") || $0.equals("-") || $0.equals(",") }
            .split(omittingEmptySubsequences: false) { $0.equals(",") }
        let thousands = groups.dropFirst().prefix { $0.prefix(while: \.isDigit).count == 3 }
        return Array((groups.prefix(1) + thousands).joined(separator: ",".utf8))
    }

    /// So that track `3/12` is 3.
    package static func leadingNumber(in value: String) -> Double? {
        let digits: [UInt8] = numeral(startOf: value).filter { !$0.equals(",") }
        return Double(String(decoding: digits, as: UTF8.self)).flatMap { $0.isFinite ? $0 : nil }
    }

    /// `2026`, `2026-03` or `2026-03-09`, which sort as text.
    private static func leadingDate(in value: String) -> String? {
        let start = value.utf8.prefix { $0.isDigit || $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: "/") }
        let parts = start.split { !$0.isDigit }.map { String(decoding: $0, as: UTF8.self) }
        guard let year = parts.first, year.count == 4 else { return nil }
        let monthAndDay = parts.dropFirst().prefix(2).prefix { $0.count <= 2 }.map { $0.count == 1 ? "0" + $0 : $0 }
        return ([year] + monthAndDay).joined(separator: "-")
    }
}
