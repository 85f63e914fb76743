import Database
import Model

/// A book has the status that its detail `status` names. Without one, the detail `finished` tells, then a shelf of a
/// reading site, which is imported as a tag, and then `date_read`. Any book that has a saved place is being read.
extension ReadingStatus {
    /// Statements that together select the id of every such book.
    var selections: [SQL] {
        let isUnstated: SQL = "item NOT IN (\(Self.stated(Self.allCases)))"
        let finished: SQL = Self.affirmed("finished")
        let shelved: SQL = "\(Self.shelved([self])) AND \(isUnstated) AND item NOT IN (\(finished))"
        switch self {
        case .reading: return ["SELECT item FROM place", Self.stated([self]), shelved]
        case .abandoned: return [Self.stated([self]), shelved]
        case .finished:
            let isNotElsewhere: SQL = "item NOT IN (\(Self.shelved([.reading, .abandoned])))"
            return [Self.stated([self]), "\(finished) AND \(isUnstated)"]
                + [shelved, "\(Self.affirmed("date_read")) AND \(isUnstated)"].map { "\($0) AND \(isNotElsewhere)" }
        case .unread:
            let begun: SQL = Self.begun.dropFirst().reduce(Self.begun.first ?? "") { "\($0) UNION ALL \($1)" }
            return ["SELECT item FROM book WHERE item NOT IN (\(begun))"]
        }
    }

    /// Of the books that are not unread.
    static var begun: [SQL] { [ReadingStatus.reading, .finished, .abandoned].flatMap(\.selections) }

    /// What reading sites call it.
    private var shelves: [String] {
        switch self {
        case .unread: ["to-read"]
        case .reading: ["currently-reading"]
        case .finished: ["read"]
        case .abandoned: ["did-not-finish", "stopped-reading", "dnf"]
        }
    }

    private static func stated(_ statuses: [ReadingStatus]) -> SQL {
        let names: [String] = statuses.flatMap {
            [$0.rawValue] + $0.shelves + $0.shelves.map { $0.replacing("-", with: " ") }
        }
        return books(in: "field", where: "name = 'status' AND key IN (\(list(names)))")
    }

    private static func shelved(_ statuses: [ReadingStatus]) -> SQL {
        let labels: SQL = "SELECT id FROM label WHERE role = 'tag' AND key IN (\(list(statuses.flatMap(\.shelves))))"
        return books(in: "item_label", where: "label IN (\(labels))")
    }

    /// The detail is a date, in whatever form, or says yes.
    private static func affirmed(_ name: String) -> SQL {
        let isYes: SQL = "value GLOB '*[1-9]*' OR lower(value) IN ('yes', 'y', 'true', 'x', 'done')"
        return books(in: "field", where: "name = \(name) AND (key NOT NULL OR \(isYes))")
    }

    private static func books(in table: SQL, where condition: SQL) -> SQL {
        "SELECT item FROM \(table) WHERE \(condition) AND EXISTS (SELECT 1 FROM book WHERE book.item = \(table).item)"
    }

    private static func list(_ texts: [String]) -> SQL { texts.reduce("NULL") { "\($0), \($1)" } }
}
