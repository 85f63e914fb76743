import Support
import TextTools

/// How values are spelled in a cell, in both directions.
enum TableCell {
    private static let yes: Set<String> = [
        "yes", "y", "true", "t", "1", "x", "*", "★", "⭐", "♥", "✓", "✔", "ja", "wahr", "oui", "vrai", "si", "sí",
        "verdadero",
    ]
    private static let no: Set<String> = ["no", "n", "false", "f", "0", "nein", "falsch", "non", "faux", "falso"]
    private static let blanks: Set<String> = ["", "-", "–", "—", "n/a", "#n/a", "null", "nan", "\\n"]
    /// A spreadsheet runs a cell that begins with one of these, or hides its apostrophe.
    private static let triggers: [UInt8] = Array("=+-@\t\r'".utf8)

    static func guarded(_ text: String) -> String { text.utf8.first.map(triggers.contains) == true ? "'" + text : text }

    /// Undoes `guarded`, and Excel's own way to keep digits as text: `="0062445316"`.
    static func unguarded(_ text: String) -> String {
        let bytes = text.utf8
        if bytes.first == UInt8(ascii: "'"), bytes.dropFirst().first.map(triggers.contains) == true {
            return String(Substring(bytes.dropFirst()))
        }
        guard bytes.starts(with: "=\"".utf8), bytes.count > 2, bytes.last == UInt8(ascii: "\"") else { return text }
        return String(Substring(bytes.dropFirst(2).dropLast()))
    }

    /// What people and databases write for no value.
    static func isBlank(_ text: String) -> Bool { text.utf8.count <= 4 && blanks.contains(text.lowercased()) }

    /// Nil if it is neither.
    static func flag(_ text: String) -> Bool? {
        let word = text.lowercased()
        return yes.contains(word) ? true : no.contains(word) || isBlank(word) ? false : nil
    }

    static func tags(_ text: String) -> [String] {
        text.fields(separatedBy: [",", ";", "|"].first { text.unicodeScalars.contains($0) } ?? "\n")
    }

    static func lines(_ text: String) -> [String] { text.fields(separatedBy: "\n") }

    static func authors(_ text: String) -> [String] { AuthorNames.split(lines(text).joined(separator: ";")) }

    /// A JSON array of strings is taken as it is.
    static func list(_ text: String, splitting split: (String) -> [String]) -> [String] {
        if isBlank(text) { return [] }
        return text.utf8.starts(with: "[\"".utf8) ? (try? JSON(parsing: text))?.strings ?? split(text) : split(text)
    }

    /// What `list` reads back: the values joined, or a JSON array where that would be split differently.
    static func text(of values: [String], separator: String, splitting split: (String) -> [String]) -> String {
        let joined = values.joined(separator: separator)
        return list(joined, splitting: split) == values ? joined : JSON(values).text
    }

    /// A detail in its usual spelling. Nil for an ISBN that a spreadsheet has rounded to `9.78E+12`.
    static func detail(_ text: String, key: String) -> String? {
        switch key {
        case "isbn": return ISBN.all(in: text)?.first
        case "year", "pages", "bitrate": return withoutThousandsMarks(text) ?? plainNumber(text)
        case "rating", "series_index": return plainNumber(text)
        default: return text
        }
    }

    /// For a whole number, in which `1,210`, `1.210` and `1 210` can mean only one thing.
    private static func withoutThousandsMarks(_ text: String) -> String? {
        guard text.utf8.count <= 20 else { return nil }
        let groups = text.split(omittingEmptySubsequences: false) { $0.isWhitespace || ",.'’".contains($0) }
        guard groups.count > 1, groups.allSatisfy({ !$0.isEmpty && $0.count <= 3 && $0.utf8.allSatisfy(\.isDigit) }),
            groups.dropFirst().allSatisfy({ $0.count == 3 })
        else { return nil }
        return groups.joined()
    }

    /// `4,50`, `4.5E+00` and `４.５` give `4.5`. Three digits after the mark may be thousands, and stay.
    private static func plainNumber(_ text: String) -> String {
        guard text.utf8.count <= 40, !text.utf8.allSatisfy(\.isDigit) else { return text }
        let ascii = text.unicodeScalars.map { (0xFF01...0xFF5E).contains($0.value) ? $0.value - 0xFEE0 : $0.value }
        let bytes = ascii.map { $0 == 0x2C ? UInt8(ascii: ".") : UInt8(clamping: $0) }[...]
        guard bytes.first?.isDigit == true,
            bytes.drop(while: \.isDigit).dropFirst().prefix(while: \.isDigit).count != 3
                || bytes.contains(where: { $0.lowercased.equals("e") }),
            !bytes.contains(where: { $0.lowercased.equals("x") }), let number = Double(bytes.string), number < 1e15
        else { return text }
        return Int(exactly: number).map(String.init) ?? String(number)
    }
}
