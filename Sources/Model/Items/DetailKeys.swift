import Support
import TextTools

/// The form in which a detail is stored for queries to compare.
extension FieldType {
    /// In bytes. Longer text is prose, of which a second copy would cost too much room.
    private static let longestKeyed: Int = 200

    /// Nil for prose, and for a value that is not of its detail's type.
    package static func storedKey(ofDetail name: String, _ value: String) -> Key? {
        switch name {
        case "language", "other_languages": return list(in: value, key(ofLanguage:))
        case "isbn", "other_isbns": return list(in: value) { Item.key(ofISBN: $0) ?? digits(ofISBN: $0) }
        case "doi": return .text(key(ofDOI: value))
        default:
            if let type = FieldType(ofDetail: name) { return type.key(for: value) }
            return value.utf8.count <= longestKeyed ? .text(value.folded) : nil
        }
    }

    package static func key(ofLanguage text: String) -> String { Language(text.folded)?.code ?? text.folded }

    static func digits(ofISBN text: String) -> String {
        String(decoding: text.utf8.filter { $0.isDigit || $0.equals("X") || $0.equals("x") }, as: UTF8.self).folded
    }

    /// Without the `doi:` or the address that may stand before it.
    static func key(ofDOI text: String) -> String {
        let text = text.folded
        return text.firstRange(of: "10.").map { String(text[$0.lowerBound...]) } ?? text
    }

    /// With a space on either side of each member, so that one can be found whole.
    private static func list(in value: String, _ key: (String) -> String) -> Key {
        .text(value.utf8.split { $0 == 0x2C || $0 == 0x3B }.reduce(" ") { $0 + key(String(Substring($1))) + " " })
    }
}
