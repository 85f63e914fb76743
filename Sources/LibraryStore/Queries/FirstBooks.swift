import Database
import Model
import Support
import TextTools

/// The first books of a part of the library, for those who ask for one page and may never ask again.
///
/// Unlike `Overview` it holds nothing, so a write costs it nothing. Each walks an index and stops when it has enough.
extension Library {
    /// By title, but those come first whose whole title is what was typed.
    package func books(_ count: Int, foundBy query: Query) throws -> [Int] {
        let matches: Matches = try matches(of: query, kinds: [.book])
        let titled: [Int] = try database.ints(
            """
            SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(query.wholeText.folded) AND kind = 'book'
            ORDER BY id LIMIT \(count)
            """)
        return try Array((titled + firstByTitle(count, in: matches)).uniqued().prefix(count))
    }

    package func booksByTitle(_ count: Int) throws -> [Int] {
        try database.ints("SELECT id FROM item WHERE kind = 'book' ORDER BY sort_key, id LIMIT \(count)")
    }

    /// By title.
    package func books(_ count: Int, labelled name: String, as role: LabelRole) throws -> [Int] {
        let label: Int? = try database.int(
            "SELECT id FROM label WHERE role = \(role.rawValue) AND key = \(role.key(of: name))")
        let members: SQL = "SELECT item FROM item_label WHERE label = \(label)"
        let isCommon: Bool = try database.int("\(members) LIMIT 1 OFFSET \(Matches.mostToLookUp)") != nil
        let source: SQL =
            isCommon
            ? "item INDEXED BY item_by_order WHERE EXISTS (\(members) AND item_label.item = item.id) AND"
            : "(\(members)) AS member CROSS JOIN item ON id = member.item WHERE"
        return try database.ints("SELECT id FROM \(source) kind = 'book' ORDER BY sort_key, id LIMIT \(count)")
    }

    package func books(_ count: Int, inSeries name: String) throws -> [Int] {
        try Array(onlyBooks(of: members(ofSeries: name)).prefix(count))
    }

    /// In the list's order.
    package func books(_ count: Int, inList name: String) throws -> [Int] {
        let key: String = name.singleLine.folded
        guard let text = try database.text("SELECT query FROM list WHERE key = \(key)") else {
            return try database.ints(
                """
                SELECT list_item.item FROM list CROSS JOIN list_item ON list_item.list = list.id
                CROSS JOIN book ON book.item = list_item.item WHERE list.key = \(key) ORDER BY position LIMIT \(count)
                """)
        }
        let query: Query = try SavedQuery(text: text).query()
        guard query.terms.contains(where: { !$0.isNegated && $0.test.sequence != nil }) else {
            return try firstByTitle(count, in: matches(of: query, kinds: [.book]))
        }
        return try Array(onlyBooks(of: members(of: ItemList(name: name, members: .matching(text)))).prefix(count))
    }

    /// By what was noted when its files were inspected. None is looked for.
    package func isKnownToHaveCover(_ book: Item) throws -> Bool {
        try book.picture.path != nil
            || book.files.contains { file in
                try file.format.hasFixedPages
                    ? file.pageCount != nil : database.int("SELECT 1 FROM inner_cover WHERE hash = \(file.hash)") != nil
            }
    }

    private func onlyBooks(of ids: [Int]) throws -> [Int] {
        try database.ints("SELECT book.item FROM \(each: ids) AS wanted CROSS JOIN book ON book.item = wanted.value")
    }

    private func firstByTitle(_ count: Int, in matches: Matches) throws -> [Int] {
        matches.kinds.isEmpty ? [] : try firstIDs(count, in: matches, ordering: "ORDER BY sort_key, id")
    }
}
