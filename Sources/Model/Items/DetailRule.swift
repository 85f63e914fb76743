import Support
import TextTools

/// What the user may give as the value of a detail that Shelf knows. Imports are not checked, and keep what they say.
package enum DetailRule: Sendable {
    case rating, year, date, pastDate, count, position, number, isbn, isbns, doi, status, name

    private static let rules: [String: DetailRule] = [
        "rating": .rating, "year": .year, "original_year": .year, "pages": .count, "bitrate": .count,
        "track": .position, "disc": .position, "isbn": .isbn, "other_isbns": .isbns, "doi": .doi, "status": .status,
        "finished": .pastDate, "date_started": .pastDate, "date_read": .pastDate,
    ]

    /// Nil for a detail that takes any text.
    package init?(ofDetail name: String) {
        switch (Self.rules[name], FieldType(ofDetail: name)) {
        case (let rule?, _): self = rule
        case (nil, .number?): self = .number
        case (nil, .date?): self = .date
        case (nil, .name?): self = .name
        case (nil, nil): return nil
        }
    }

    /// Completes "Give …".
    package var allowed: String {
        switch self {
        case .rating: "a number from 0 to 5, such as 4 or 3.5"
        case .year: "a year of up to four digits, such as 1994"
        case .date: "a day, a month or a year, as in 2024-03-09, 2024-03 or 2024, or the word today"
        case .pastDate: "a day, a month or a year up to now, as in 2024-03-09, 2024-03 or 2024, or the word today"
        case .count: "a whole number from 1"
        case .position: "a whole number from 1, such as 3 or 3/12"
        case .number: "a number from 0, such as 2 or 2.5"
        case .isbn: "an ISBN of 10 or 13 digits, such as 978-0-306-40615-7"
        case .isbns: "ISBNs of 10 or 13 digits, with commas between them"
        case .doi: "a DOI, such as 10.1000/182"
        case .status: ReadingStatus.allCases.map(\.rawValue).listed(with: "or")
        case .name: "a name"
        }
    }

    /// The value as it is stored, or nil if it is not allowed.
    package func tidied(_ typed: String) -> String? {
        let text: String = typed.singleLine
        switch self {
        case .rating:
            return Self.decimal(text, atMost: 5).flatMap { $0.drop { $0 != "." }.dropFirst().count <= 2 ? $0 : nil }
        case .number: return Self.decimal(text, atMost: 1e9)
        case .year:
            let sign: String = text.hasPrefix("-") ? "-" : ""
            return Self.whole(text.dropFirst(sign.count), in: 1...9999).map { sign + String($0) }
        case .date: return text.lowercased() == "today" ? Timestamp.now.day : Self.date(text)
        case .pastDate: return Self.date.tidied(text).flatMap { $0 <= Timestamp.now.day ? $0 : nil }
        case .count: return Self.whole(text[...], in: Self.counts).map { String($0) }
        case .position: return Self.position(text)
        case .isbn: return BookNumber(typed)?.digits
        case .isbns:
            let numbers: [String?] = text.split { ",;".contains($0) }.map { Self.isbn.tidied(String($0)) }
            return numbers.contains(nil) ? nil : numbers.compactMap(\.self).joined(separator: ", ").nonEmpty
        case .doi: return Self.doi(text)
        case .status: return ReadingStatus(rawValue: text.lowercased())?.rawValue
        case .name: return text
        }
    }

    /// What is the matter with a value that is not allowed, where its form does not show it.
    func fault(in typed: String) -> String? {
        let text: String = typed.singleLine
        switch self {
        case .isbn: return BookNumber.fault(in: typed)
        case .pastDate: return Self.date(text) == nil ? nil : "that is in the future"
        case .rating: return Self.decimal(text, atMost: 5) == nil ? nil : "it has more than two decimals"
        default: return nil
        }
    }

    private static let counts: ClosedRange<Int> = 1...Int(Int32.max)

    private static func whole(_ text: Substring, in range: ClosedRange<Int>) -> Int? {
        guard text.utf8.allSatisfy(\.isDigit), let number = Int(text), range.contains(number) else { return nil }
        return number
    }

    private static func decimal(_ text: String, atMost limit: Double) -> String? {
        guard text.utf8.allSatisfy({ $0.isDigit || $0.equals(".") }), let number = Double(text), number <= limit
        else { return nil }
        let whole: Substring = text.prefix { $0 != "." }.drop { $0 == "0" }
        var decimals: Substring = text.drop { $0 != "." }.dropFirst()
        while decimals.last == "0" { decimals.removeLast() }
        return (whole.isEmpty ? "0" : String(whole)) + (decimals.isEmpty ? "" : "." + String(decimals))
    }

    private static func position(_ text: String) -> String? {
        let parts: [Substring] = text.split(separator: "/", omittingEmptySubsequences: false)
        let numbers: [Int] = parts.compactMap { whole($0, in: counts) }
        guard numbers.count == parts.count, parts.count <= 2, numbers == numbers.sorted() else { return nil }
        return numbers.map { String($0) }.joined(separator: "/")
    }

    private static func date(_ text: String) -> String? {
        let parts: [Substring] = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "/" }
        let numbers: [Int] = parts.compactMap { whole($0, in: 1...9999) }
        guard numbers.count == parts.count, parts.count <= 3, parts.first?.count == 4, let year = numbers.first
        else { return nil }
        let isLeap: Bool = year.isMultiple(of: year.isMultiple(of: 100) ? 400 : 4)
        let lengths: [Int] = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
        guard let days = lengths[safe: (numbers[safe: 1] ?? 1) - 1], (numbers[safe: 2] ?? 1) <= days else { return nil }
        return ([year.zeroPadded(to: 4)] + numbers.dropFirst().map { $0.zeroPadded(to: 2) }).joined(separator: "-")
    }

    private static func doi(_ text: String) -> String? {
        guard let start = text.firstRange(of: "10.")?.lowerBound else { return nil }
        let lead: String = text[..<start].lowercased().trimmed
        let isAddress: Bool = lead.hasSuffix("doi.org/")
        let name: String = isAddress ? String(text[start...]).percentDecoded.singleLine : String(text[start...])
        let parts: [Substring] = name.split(separator: "/", maxSplits: 1)
        guard isAddress || lead.isEmpty || lead == "doi:", parts.count == 2, !name.contains(" "),
            parts[0].count > 3, parts[0].utf8.allSatisfy({ $0.isDigit || $0.equals(".") })
        else { return nil }
        return name
    }
}
