import Support
import TextTools

/// The form in which a detail is stored for queries to compare.
extension FieldType {
    /// In bytes. Longer text is prose, of which a second copy would cost too much room.
    private static let longestKeyed: Int = 200

    /// Nil for prose, and for a value that is not of its detail's type.
    package static func storedKey(ofDetail name: String, _ value: String) -> Key? {
        switch name {
        case "language", "other_languages":
            return list(in: value.folded.replacing(" and ", with: ","), separators: ",;/&+|", key(ofLanguage:))
        case "isbn", "other_isbns": return list(in: value, separators: ",;", keys(ofISBNs:))
        case "year", "original_year":
            return number.key(for: value) ?? year(in: value).flatMap(number.key)
        case "published": return date.key(for: value) ?? year(in: value).map(Key.text)
        case "doi": return .text(key(ofDOI: value))
        case "other_doi":
            // A DOI may hold a comma or a semicolon, but no space.
            return list(in: value.replacing(", ", with: " "), separators: " \n", key(ofDOI:))
        default:
            if let type = FieldType(ofDetail: name) { return type.key(for: value) }
            return value.utf8.count <= longestKeyed ? .text(value.folded) : nil
        }
    }

    /// What some languages call themselves.
    private static let ownNames: [String: String] = [
        "Deutsch": "de", "français": "fr", "español": "es", "castellano": "es", "italiano": "it", "português": "pt",
        "Nederlands": "nl", "svenska": "sv", "dansk": "da", "norsk": "no", "suomi": "fi", "polski": "pl",
        "čeština": "cs", "magyar": "hu", "Türkçe": "tr", "català": "ca", "русский": "ru", "українська": "uk",
        "ελληνικά": "el", "日本語": "ja", "中文": "zh", "한국어": "ko",
    ].reduce(into: [:]) { $0[$1.key.folded] = $1.value }

    package static func key(ofLanguage text: String) -> String {
        let name: String = text.folded.prefix { $0 != "(" }.trimmed
        let words: [Substring] = name.split { !$0.isLetter && !$0.isNumber }
        guard let first = Language(name)?.code else { return text.folded }
        let code: String = ownNames[first] ?? first
        // What follows is a region or a script in `yue-Hant`, but part of the name in `Old Norse`.
        let isTag: Bool = !name.contains(" ") && words.dropFirst().allSatisfy { $0.count <= 4 }
        return code.utf8.count == 2 || isTag ? code : words.joined(separator: "_")
    }

    /// As catalogues write it: `c1999`, `[1999?]`, `March 1999`.
    private static func year(in text: String) -> String? {
        text.utf8.split { !$0.isDigit }.first { $0.count == 4 }.map { String(decoding: $0, as: UTF8.self) }
    }

    /// A remark beside a number may hold digits of its own, as in `0306406152 (v. 2)`.
    private static func keys(ofISBNs text: String) -> String {
        if !text.contains("("), let key = Item.key(ofISBN: text) { return key }
        func keys(_ parts: [Substring]) -> String? {
            parts.compactMap { Item.key(ofISBN: String($0)) }.joined(separator: " ").nonEmpty
        }
        return keys(text.split { !$0.isNumber && !"-xX".contains($0) }) ?? keys(text.split { "()".contains($0) })
            ?? digits(ofISBN: text)
    }

    static func digits(ofISBN text: String) -> String {
        String(decoding: text.utf8.filter { $0.isDigit || $0.equals("X") || $0.equals("x") }, as: UTF8.self).folded
    }

    /// Without the `doi:` or the address that may stand before it.
    static func key(ofDOI text: String) -> String {
        let text = text.folded
        return text.firstRange(of: "10.").map { String(text[$0.lowerBound...]) } ?? text
    }

    /// With a space on either side of each member, so that one can be found whole.
    private static func list(in value: String, separators: String, _ key: (String) -> String) -> Key {
        .text(value.utf8.split { separators.utf8.contains($0) }.reduce(" ") { $0 + key(String(Substring($1))) + " " })
    }
}
