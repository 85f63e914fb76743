import Database
import Model

/// Where the values of a field are stored. Queries, sorting and completion all read them here, so they agree.
enum FieldSources {
    /// Each is a table of `item` and `key`. No item stands in two of them.
    static func tables(of name: String) -> [SQL] { tables(of: name, mayOverlap: false) }

    /// - Parameter mayOverlap: An item may stand in several, and the first counts. That is quicker to read whole.
    static func tables(of name: String, mayOverlap: Bool) -> [SQL] {
        func detail(_ name: String, as key: SQL = "key", unless better: SQL? = nil) -> SQL {
            Self.detail(name, as: key, unless: mayOverlap ? nil : better)
        }
        switch name {
        case "year":
            return [
                detail("year"), detail("published", as: "CAST(substr(key, 1, 4) AS INTEGER)", unless: detail("year")),
                videos("CAST(strftime('%Y', published, 'unixepoch', 'localtime') AS INTEGER)"),
            ]
        case "published":
            return [
                detail("published"), detail("year", as: "printf('%04d', key)", unless: detail("published")),
                videos("date(published, 'unixepoch', 'localtime')"),
            ]
        case "pages":
            let files: SQL = "(SELECT item, page_count AS key FROM file WHERE role = 'main' AND page_count NOT NULL)"
            return [files, detail("pages", unless: files)]
        case "finished": return [detail("finished"), detail("date_read", unless: detail("finished"))]
        default: return [detail(name)]
        }
    }

    /// The details that an item's value of a field may come from.
    static func details(behind name: String) -> [String] {
        [name] + (["year": ["published"], "published": ["year"], "finished": ["date_read"]][name] ?? [])
    }

    /// The details that hold an item's further values of a field.
    static func others(of name: String) -> [String] {
        ["language": ["other_languages"], "isbn": ["other_isbns"], "doi": ["other_doi"], "series": ["other_series"]][
            name] ?? []
    }

    private static func detail(_ name: String, as key: SQL, unless better: SQL?) -> SQL {
        let exception: SQL = better.map { "AND item NOT IN (SELECT item FROM \($0))" } ?? ""
        return "(SELECT item, \(key) AS key FROM field WHERE name = \(name) AND field.key NOT NULL \(exception))"
    }

    private static func videos(_ key: SQL) -> SQL {
        """
        (SELECT item, \(key) AS key FROM video WHERE published NOT NULL AND NOT EXISTS (
            SELECT 1 FROM field WHERE item = video.item AND name IN ('year', 'published') AND field.key NOT NULL))
        """
    }
}
