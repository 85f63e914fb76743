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
    package static let version: String = "2"

    private static let known: [String: FieldType] = [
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

    /// So that track `3/12` is 3.
    private static func leadingNumber(in value: String) -> Double? {
        let digits = value.utf8.prefix { $0.isDigit || $0 == UInt8(ascii: ".") || $0 == UInt8(ascii: "-") }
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
