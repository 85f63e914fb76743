import TextTools

/// ISBNs as tables and bibliographies write them.
enum ISBN {
    /// The numbers in a cell, without hyphens, brackets and words such as `ISBN` or `(pbk.)`. A text that holds none
    /// is given back whole. Nil if a spreadsheet has rounded it to `9.78E+12`.
    static func all(in text: String) -> [String]? {
        if text.utf8.count == 13 && text.utf8.allSatisfy(\.isDigit) { return [text] }
        let upper = (text.isASCII ? text : text.folded).uppercased()
        if upper.contains("E+") { return nil }
        if upper == "[]" { return [] }
        guard upper.utf8.count <= 2000 else { return [text] }
        // A spreadsheet may group the digits with full stops, but one alone is a decimal point.
        let marks = upper.count { $0 == "." } > 1 ? "-." : "-"
        let tokens = upper.dropLast(upper.hasSuffix(".0") ? 2 : 0)
            .split { $0.isWhitespace || "',;|/:[]()".contains($0) }.map { $0.filter { !marks.contains($0) } }
        let groups = tokens.filter { !$0.isEmpty && $0.utf8.allSatisfy { $0.isDigit || $0.equals("X") } }
        let digits = groups.joined()
        // A spreadsheet drops the leading zero.
        if digits.count == 9 && groups.count == tokens.count { return ["0" + digits] }
        if (1...13).contains(digits.count) && groups.count == tokens.count { return [digits] }
        // Spaces and commas stand inside numbers as well as between them, so only the length tells where one ends.
        var numbers: [String] = []
        var number: String = ""
        for group in groups {
            number += group
            let isLong = (number.hasPrefix("978") || number.hasPrefix("979")) && group.count != 10
            guard number.count == 13 || (number.count == 10 && !isLong) else { continue }
            numbers.append(number)
            number = ""
        }
        return number.isEmpty && !numbers.isEmpty ? numbers : [text]
    }

    /// The same for the short and the long form of one number.
    static func identity(of number: String) -> String {
        if number.count == 13 && number.hasPrefix("978") { return String(number.dropFirst(3).dropLast()) }
        return number.count == 10 ? String(number.dropLast()) : number
    }
}
