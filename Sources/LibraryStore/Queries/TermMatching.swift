import Database
import Model

extension Query.Test {
    /// Whether the row `item` passes.
    var condition: SQL {
        switch self {
        case .text(let text):
            text.isOpenEnded
                ? .any([text.catalogueCondition, text.lyricsCondition]) : text.catalogueCondition
        case .kind(let kind): "item.kind = \(kind.rawValue)"
        case .favourite: "item.favourite"
        // So that only the files of items that pass the other terms are looked for.
        case .missing: "EXISTS (SELECT 1 FROM file AS own WHERE own.item = item.id AND is_missing(own.path))"
        case .either(let tests): .any(tests.map(\.condition))
        default: .any(selections.map { "item.id IN (\($0))" })
        }
    }

    /// Statements that together select the id of every item that passes, some perhaps twice.
    var selections: [SQL] {
        switch self {
        // Looking each of them up among the items would take longer than finding it.
        case .text(let text) where !text.words.isEmpty && !text.isOpenEnded:
            ["SELECT rowid FROM item_words WHERE item_words MATCH \(text.catalogueExpression)"]
        case .text, .kind: ["SELECT id FROM item WHERE \(condition)"]
        case .favourite: ["SELECT id FROM item INDEXED BY item_favourites WHERE favourite"]
        case .tag(let key): [Self.labelled("role = 'tag' AND key = \(key)")]
        case .among(let ids): ["SELECT value FROM \(each: ids)"]
        case .status(let status): status.selections
        case .missing: ["SELECT item FROM file WHERE is_missing(path)"]
        case .has(let name): Self.having(name)
        case .format(let format): ["SELECT item FROM file WHERE format = \(format.name)"]
        case .list(let key): ["SELECT item FROM list_item WHERE list IN (SELECT id FROM list WHERE key = \(key))"]
        case .field(let name, let match): match.selections(ofField: name)
        case .either(let tests): tests.flatMap(\.selections)
        case .malformed: []
        }
    }

    static func labelled(_ condition: SQL) -> SQL {
        "SELECT item FROM item_label WHERE label IN (SELECT id FROM label WHERE \(condition))"
    }

    private static func having(_ name: String) -> [SQL] {
        let detail: SQL = "SELECT item FROM field WHERE name = \(name)"
        switch name {
        case "title", "added", "id", "kind": return ["SELECT id FROM item"]
        case "file", "path", "format": return ["SELECT item FROM file"]
        case "tag", "author", "artist": return [labelled("role = \(name)")]
        case "cover":
            return [
                "SELECT id FROM item WHERE picture_path NOT NULL OR picture_url NOT NULL",
                "SELECT item FROM file WHERE format = 'cbz' OR has_cover OR +hash IN (SELECT hash FROM inner_cover)",
            ]
        case "notes": return ["SELECT item FROM annotation", detail]
        case "lyrics": return ["SELECT item FROM lyrics"]
        case "audio": return ["SELECT id FROM item WHERE kind = 'song' AND id IN (SELECT item FROM file)"]
        case "scan": return ["SELECT id FROM item WHERE \(Query.isScan)"]
        case "list": return ["SELECT item FROM list_item"]
        case "url":
            return [
                "SELECT item FROM book WHERE url NOT NULL", "SELECT item FROM station", "SELECT item FROM video",
                detail,
            ]
        case "year", "published", "pages", "finished":
            return FieldSources.tables(of: name).map { "SELECT item FROM \($0)" } + [detail]
        default: return [detail] + FieldSources.others(of: name).flatMap(having)
        }
    }
}
