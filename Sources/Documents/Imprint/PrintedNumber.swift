import Model
import Support
import TextTools

/// An ISBN or a DOI that a page gives with its label.
struct PrintedNumber {
    private static let mostLabels: Int = 40
    /// Room for `-13 (electronic edition): `.
    private static let longestGap: Int = 32
    private static let longestDOI: Int = 200
    /// Templates carry these.
    private static let placeholders: [String] = [
        "123456789", "012345678", "000000000", "xxxx", "nnnn", "10.1145/1122445", "10.0000/",
    ]

    let value: String
    /// The same for two ways of writing it.
    let key: String
    /// Where its label begins, and where it ends.
    let range: Range<Int>

    /// A quick look at a page, before it is tidied.
    static func mayBe(in text: [UInt8]) -> Bool {
        [
            "ISBN", "isbn", "Isbn", "ＩＳＢＮ", "I.S.B.N", "ook Number", "ook number", "DOI", "doi", "Doi", "ＤＯＩ",
            "bject Identifier",
        ].contains { text.contains(run: $0) }
    }

    /// - Parameter text: A page's lines, with a line feed between them.
    static func isbns(in text: [UInt8]) -> [PrintedNumber] {
        let lower: [UInt8] = text.map(\.lowercased)
        return labels(["isbn", "i.s.b.n", "standard book number"], in: lower).compactMap { label in
            var start: Int = label.upperBound
            // The first digits may be those of `ISBN-13`.
            for _ in 0..<2 {
                let gap: ArraySlice<UInt8> = lower[start...].prefix(longestGap).prefix { !$0.isDigit }
                guard lower[safe: gap.endIndex]?.isDigit == true, !Array(gap).contains(run: "isbn") else { break }
                if let (number, end) = isbn(at: gap.endIndex, in: lower) {
                    return PrintedNumber(value: number.digits, key: number.key, range: label.lowerBound..<end)
                }
                guard ["10", "13"].contains(where: { lower[gap.endIndex...].starts(with: $0.utf8) }) else { break }
                start = gap.endIndex + 2
            }
            return nil
        }.filter { !isPlaceholder($0.value) }
    }

    static func dois(in text: [UInt8]) -> [PrintedNumber] {
        let lower: [UInt8] = text.map(\.lowercased)
        return labels(["doi", "digital object identifier"], in: lower).compactMap { label in
            let isAddress: Bool = lower[label.upperBound...].starts(with: ".org/".utf8)
            let rest: ArraySlice<UInt8> = lower[label.upperBound...].dropFirst(isAddress ? 5 : 0)
            let start: Int = rest.prefix(6).prefix { " :.)\n".utf8.contains($0) }.endIndex
            guard lower[start...].starts(with: "10.".utf8) else { return nil }
            let (name, end) = doi(at: start, in: text)
            guard let value = DetailRule.doi.tidied((isAddress ? "doi.org/" : "") + name), !isPlaceholder(value),
                !value.hasPrefix("10.13039/"), value.utf8.count <= longestDOI
            else { return nil }
            return PrintedNumber(value: value, key: value.lowercased(), range: label.lowerBound..<end)
        }
    }

    private static func labels(_ names: [String], in lower: [UInt8]) -> [Range<Int>] {
        names.flatMap { name in lower.ends(of: name).prefix(mostLabels).map { $0 - name.utf8.count..<$0 } }
            .sorted { $0.lowerBound < $1.lowerBound }
    }

    private static func isPlaceholder(_ value: String) -> Bool {
        let bytes: [UInt8] = value.utf8.map(\.lowercased)
        return placeholders.contains { bytes.contains(run: $0) }
    }

    private static func isbn(at start: Int, in lower: [UInt8]) -> (BookNumber, end: Int)? {
        let length: Int = isLong(lower[start...]) ? 13 : 10
        var digits: [UInt8] = []
        var end: Int = start
        while digits.count < length {
            end = lower[end...].prefix(3).prefix { "- \n.".utf8.contains($0) }.endIndex
            guard let byte = lower[safe: end], byte.isDigit || byte.equals("x") else { return nil }
            digits.append(byte)
            end += 1
        }
        let next: Int = lower[safe: end]?.equals("-") == true ? end + 1 : end
        // After a slash stand a date and a price, in the line that a conference puts on each of its papers.
        guard lower[safe: next]?.isDigit != true, lower[safe: end]?.equals("/") != true else { return nil }
        return BookNumber(String(decoding: digits, as: UTF8.self)).map { ($0, end) }
    }

    private static func isLong(_ text: ArraySlice<UInt8>) -> Bool {
        ["978", "979"].contains(String(decoding: text.prefix(8).filter(\.isDigit).prefix(3), as: UTF8.self))
    }

    private static func doi(at start: Int, in text: [UInt8]) -> (name: String, end: Int) {
        func token(at start: Int) -> ArraySlice<UInt8> {
            text[start...].prefix(longestDOI + 1).prefix { $0 > 0x20 && $0 < 0x7F && !$0.equals("\"") }
        }
        var name: [UInt8] = Array(token(at: start))
        var end: Int = start + name.count
        if text[safe: end] == 0x0A, let last = name.last {
            let next: ArraySlice<UInt8> = token(at: end + 1)
            // A stop may end the sentence instead, so what follows must look like no word, year or page number.
            let goesOn: Bool =
                next.count > 4 && next.contains(where: \.isDigit) && next.first?.isASCIILetterOrDigit == true
                && (next.dropLast().contains { ".-".utf8.contains($0) } || text[safe: next.endIndex] != 0x20)
            if "/-_".utf8.contains(last) || (last.equals(".") && (goesOn || name.count == 3)) {
                name += next
                end = next.endIndex
            }
        }
        while let last = name.last, isPunctuation(last, ending: name) { name.removeLast() }
        return (String(decoding: name, as: UTF8.self), end)
    }

    /// A DOI may hold brackets, but none that it did not open.
    private static func isPunctuation(_ last: UInt8, ending name: [UInt8]) -> Bool {
        guard let pair = ["()", "[]", "<>", "{}"].first(where: { $0.utf8.last == last }) else {
            return ".,;:'".utf8.contains(last)
        }
        return name.count { $0 == last } > name.count { $0 == pair.utf8.first }
    }
}
