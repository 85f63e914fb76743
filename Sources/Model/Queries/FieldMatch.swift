import Support
import TextTools

/// What the value of a field must be.
package enum FieldMatch: Hashable, Sendable {
    case words(Query.Text)
    case numbers(ClosedRange<Double>)
    /// Each end is a year, a month or a day, such as `2026-03`, and is included whole.
    case dates(from: String?, through: String?)
    case language(String)
    /// The digits that were typed, and what both forms of a whole number have in common.
    case isbn(start: String, key: String?)
    case doi(String, isStart: Bool)
    /// Any part of it, folded.
    case path(String)

    /// Nil if the field cannot have such a value.
    init?(_ value: String, ofField name: String) {
        guard let match = Self.match(value, ofField: name) else { return nil }
        self = match
    }

    private static func match(_ value: String, ofField name: String) -> FieldMatch? {
        switch name {
        case "language", "other_languages": return .language(FieldType.key(ofLanguage: value))
        case "isbn", "other_isbns":
            guard value.utf8.contains(where: \.isDigit) else { return nil }
            return .isbn(start: FieldType.digits(ofISBN: value), key: Item.key(ofISBN: value))
        case "doi", "other_doi": return doi(value)
        case "path": return .path(expanded(path: value).folded)
        default: break
        }
        switch FieldNames.type(of: name) {
        case .number: return numbers(value)
        case .date: return dates(value)
        case .name: return .words(Query.Text(value))
        case nil: return (value.contains("..") ? numbers(value) ?? dates(value) : nil) ?? .words(Query.Text(value))
        }
    }

    private static func doi(_ value: String) -> FieldMatch {
        let key = FieldType.key(ofDOI: value)
        if key.last == "*" { return .doi(String(key.dropLast()), isStart: true) }
        // The part before the slash names a publisher.
        if key.hasPrefix("10.") && !key.contains("/") { return .doi(key + "/", isStart: true) }
        return .doi(key, isStart: key.last == "/")
    }

    /// No shell expands what follows a colon.
    private static func expanded(path: String) -> String {
        if path.hasPrefix("~/") { return Path.home.text + path.dropFirst() }
        guard path.hasPrefix("./") || path.hasPrefix("../") else { return path }
        return Path(path).absolute.text + (path.last == "/" ? "/" : "")
    }

    private static func numbers(_ value: String) -> FieldMatch? {
        guard let (low, high) = ends(of: value, number) else { return nil }
        let first: Double = low ?? -.infinity
        let last: Double = high ?? .infinity
        return first <= last ? .numbers(first...last) : nil
    }

    private static func dates(_ value: String) -> FieldMatch? {
        guard let (first, last) = ends(of: value, date) else { return nil }
        if let first, let last, first > last, !first.hasPrefix(last) { return nil }
        return .dates(from: first, through: last)
    }

    /// Of `4`, `4..`, `..5` or `4..5`.
    private static func ends<End>(of value: String, _ read: (Substring) -> End?) -> (End?, End?)? {
        guard let dots = value.firstRange(of: "..") else { return read(value[...]).map { ($0, $0) } }
        let texts: [Substring] = [value[..<dots.lowerBound], value[dots.upperBound...]]
        let ends: [End?] = texts.map(read)
        let isSound: Bool = zip(texts, ends).allSatisfy { $0.isEmpty || $1 != nil }
        return isSound && value != ".." ? (ends[0], ends[1]) : nil
    }

    private static func number(_ text: Substring) -> Double? {
        guard text.first != ".", text.utf8.allSatisfy({ $0.isDigit || $0 == 0x2E || $0 == 0x2D }) else { return nil }
        return Double(text).flatMap { $0.isFinite ? $0 : nil }
    }

    private static func date(_ text: Substring) -> String? {
        let parts = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "/" }
        let numbers: [Int] = parts.compactMap { $0.utf8.allSatisfy(\.isDigit) ? Int($0) : nil }
        let ranges: [ClosedRange<Int>] = [0...9999, 1...12, 1...31]
        guard parts.first?.count == 4, parts.count <= ranges.count, numbers.count == parts.count,
            zip(ranges, numbers).allSatisfy({ $0.contains($1) })
        else { return nil }
        return zip(numbers, [4, 2, 2]).map { $0.zeroPadded(to: $1) }.joined(separator: "-")
    }
}
