import Database
import Model
import Support
import TextTools

extension Library {
    /// For completion: the values that items have for a field, where they begin with `prefix`. Each finds something.
    package func values(ofField name: String, startingWith prefix: String, limit: Int) throws -> [String] {
        let start: String = prefix.folded + (prefix.last == " " ? " " : "")
        let type: FieldType? = FieldNames.type(of: name)
        let values: [String]
        if name == "format" {
            values = try texts("SELECT DISTINCT format FROM file ORDER BY 1")
        } else if type == .number || type == .date {
            values = try numbersOrDates(ofField: name, isDate: type == .date, typedCount: start.count)
        } else {
            // The keys of these are not their folded values.
            let isCoded: Bool = ["language", "isbn", "doi"].contains(name) || name.hasPrefix("other_")
            let range: SQL = isCoded ? "NOT NULL" : ">= \(start) AND key < \(start + "\u{10FFFF}")"
            values = try texts(
                """
                SELECT value FROM (
                    SELECT min(item) AS first FROM field WHERE name = \(name) AND key \(range) GROUP BY key ORDER BY key
                    LIMIT \(isCoded ? -1 : limit)
                ) CROSS JOIN field ON item = first AND name = \(name)
                WHERE \(!isCoded) OR instr(lower(value), \(start)) = 1 LIMIT \(limit)
                """)
        }
        return Array(values.lazy.map(\.singleLine).filter { ($0.folded + " ").hasPrefix(start) }.prefix(limit))
    }

    /// Of dates, first the years, then the months and then the days.
    private func numbersOrDates(ofField name: String, isDate: Bool, typedCount: Int) throws -> [String] {
        let added: SQL = "(SELECT date(added, 'unixepoch', 'localtime') AS key FROM (SELECT DISTINCT added FROM item))"
        let tables: [SQL] = name == "added" ? [added] : FieldSources.tables(of: name)
        let keys: SQL = tables.reduce("SELECT NULL AS key") { "\($0) UNION SELECT DISTINCT key FROM \($1)" }
        let length: Int = typedCount <= 4 ? 4 : typedCount <= 7 ? 7 : 10
        let text: SQL = isDate ? "substr(key, 1, \(length))" : "printf('%.15g', key)"
        return try texts("SELECT \(text) FROM (\(keys)) WHERE key NOT NULL ORDER BY key").uniqued()
    }

    private func texts(_ sql: SQL) throws -> [String] { try database.rows(sql) { $0.text(0) } }
}
