import Database
import Model
import Support
import TextTools

extension FieldMatch {
    /// Statements that together select the id of every item whose field matches.
    func selections(ofField name: String) -> [SQL] {
        if case .path(let part) = self {
            return [
                """
                SELECT item FROM file WHERE instr(lower(path), \(part))
                OR (\(Self.isNotASCII("path")) AND instr(folded(path), \(part)))
                """
            ]
        }
        if name == "added", case .dates(let first, let last) = self { return [Self.added(from: first, through: last)] }
        let isTyped: Bool = FieldType(ofDetail: name) != nil
        let keyed: [SQL] = ([name] + FieldSources.others(of: name)).flatMap { detail -> [SQL] in
            let condition: SQL = keyCondition(ofDetail: detail, isTyped: isTyped)
            return FieldSources.tables(of: detail).map { "SELECT item FROM \($0) WHERE \(condition)" }
        }
        guard case .words(let text) = self, !isTyped else { return keyed }
        let prose: SQL = Self.holds(text, in: "value", folded: "lower(value)", or: Self.isNotASCII("value"))
        return keyed + ["SELECT item FROM field WHERE name = \(name) AND key IS NULL AND \(prose)"]
    }

    private static let beginsWithNumber: SQL = "(key GLOB '[0-9]*' OR key GLOB '-[0-9]*')"
    private static let withoutThousands: SQL =
        "CASE WHEN key GLOB '*[0-9],[0-9][0-9][0-9]*' THEN replace(key, ',', '') ELSE key END"

    private func keyCondition(ofDetail detail: String, isTyped: Bool) -> SQL {
        switch self {
        case .words(let text):
            let words: SQL = Self.holds(text, in: "key", folded: "key", or: "0")
            // Longer ones are codes, whose last digits a Double would lose.
            guard !isTyped, text.original.utf8.count <= 15, text.original.utf8.last?.isDigit == true,
                let number = FieldType.soleNumber(in: text.original)
            else { return words }
            return
                "coalesce(CASE WHEN \(Self.beginsWithNumber) THEN sole_number(key) = \(String(number)) END, \(words))"
        case .numbers(let range):
            let number: SQL = isTyped ? "key" : "\(Self.beginsWithNumber) AND CAST(\(Self.withoutThousands) AS REAL)"
            return "\(number) BETWEEN \(range.lowerBound) AND \(range.upperBound)"
        case .dates(let first, let last):
            // A year or a month that is stored without more counts as its first day.
            var start: Substring = (first ?? "0")[...]
            while start.hasSuffix("-01") { start.removeLast(3) }
            return "\(isTyped ? "key" : "date_key(key)" as SQL) BETWEEN \(String(start)) AND \((last ?? "9") + "~")"
        case .language(let code): return "instr(key, \(" \(code) " as String))"
        case .isbn(let start, let key):
            let starts: [String] = key.map { [" \($0) ", " \(start)"] } ?? [" \(start)", " 978\(start)"]
            return .any(starts.map { "instr(key, \($0))" })
        case .doi(let key, let isStart):
            guard detail == "doi" else { return "instr(key, \(" " + key + (isStart ? "" : " ")))" }
            return isStart ? "key >= \(key) AND key < \(key + "\u{10FFFF}")" : "key = \(key)"
        case .path: return "0"
        }
    }

    /// Splitting a text into words is slow, so it is done only where the letters are there at all.
    /// - Parameter isUnsure: Where `folded` cannot be trusted to show them.
    private static func holds(_ text: Query.Text, in column: SQL, folded: SQL, or isUnsure: SQL) -> SQL {
        guard let last = text.words.last else {
            return "instr(folded(\(column)), \(text.original.folded.nonEmpty ?? text.original))"
        }
        // Volume 3 is not the start of volume 30.
        let isStart: Bool = text.isOpenEnded || (text.matchesStartOfName && !last.utf8.allSatisfy(\.isDigit))
        let spellings: [(words: [String], isStart: Bool)] =
            text.kanaSpellings.map { ($0, isStart) } + text.apostropheSpellings(inNames: true).map { ($0, false) }
        return .any(
            spellings.map { words, isStart in
                let phrase: String = " " + words.joined(separator: " ") + (isStart ? "" : " ")
                let longest: String = words.max { $0.utf8.count < $1.utf8.count } ?? ""
                return """
                    ((instr(\(folded), \(longest)) OR instr(\(column), '''') OR \(isUnsure))
                    AND instr(words(\(column)), \(phrase)))
                    """
            })
    }

    private static func isNotASCII(_ column: SQL) -> SQL { "length(\(column)) != length(CAST(\(column) AS BLOB))" }

    /// Days begin at midnight in the user's time zone.
    private static func added(from first: String?, through last: String?) -> SQL {
        func moment(_ date: String?, after count: Int, otherwise limit: Int) -> SQL {
            // SQLite has no date after the year 9999.
            guard let date, count == 0 || !date.hasPrefix("9999") else { return "\(limit)" }
            let day: String = String((date + "-01-01").prefix(10))
            let step: String = "+\(count) " + (date.count == 4 ? "years" : date.count == 7 ? "months" : "days")
            return "coalesce(CAST(strftime('%s', \(day), \(step), 'utc') AS INTEGER), \(limit))"
        }
        // Naming the kinds lets it use the index of dates.
        return """
            SELECT id FROM item WHERE \(SQL.any(Kind.allCases.map { "kind = \($0.rawValue)" }))
            AND added >= \(moment(first, after: 0, otherwise: .min)) AND added < \(moment(last, after: 1, otherwise: .max))
            """
    }
}

extension Library {
    /// What the statements of queries call.
    func defineQueryFunctions() throws {
        // An index gives equal values one after another.
        var last: (text: String, words: String) = ("", " ")
        try database.define("words") { text in
            if !text.utf8.elementsEqual(last.text.utf8) { last = (text, " " + Words.joined(name: text) + " ") }
            return last.words
        }
        try database.define("folded") { $0.folded }
        try database.define("sole_number") { FieldType.soleNumber(in: $0).map { String($0) } }
        try database.define("date_key") { if case .text(let day)? = FieldType.date.key(for: $0) { day } else { nil } }
        try database.define("is_missing") { [folder] in MissingFiles.isThere(folder.path(stored: $0)) ? nil : "1" }
    }
}
