import LibraryStore
import Model
import Support
import TextTools

/// The ITEM and ITEMS rules: from a selection to the items that it means.
struct ItemPicker {
    let selection: Selection
    let library: Library
    /// The members of a list, if a query is to look only among those.
    var members: Set<Int>?
    private let kinds: [Kind]
    private let rows: ResultRows
    private let answer: [Int]?
    private let session: Session

    init(_ selection: Selection, among kinds: [Kind] = Kind.allCases, in session: Session) throws {
        self.selection = selection
        self.kinds = kinds
        self.session = session
        library = try session.library
        rows = session.rows
        answer = selection.ids ?? session.operation.answers.items[selection.text]
    }

    /// One item. Where several match, the user chooses.
    /// - Parameter toChange: A bare number is then always an id.
    func item(toChange: Bool = false) throws -> Item {
        guard let item = try match(toChange: toChange) else { throw try nothingMatches() }
        return item
    }

    /// As `item`, but nil for a query that matches nothing.
    func match(toChange: Bool = false) throws -> Item? {
        if let id = answer?.first { return try suitable(library.existingItem(id)) }
        if let row = try row() { return try item(in: row, toChange: toChange) }
        if selection.operands.count == 1, let id = Selection.number(selection.text) {
            if toChange { return try suitable(library.existingItem(id)) }
            if let item = try library.item(id), kinds.contains(item.kind) { return item }
            guard let titled = try library.ids(titled: query(), kinds: kinds).nonEmpty else {
                return try suitable(library.existingItem(id))
            }
            return try only(among: titled)
        }
        return try only(among: candidates(for: meaning(toChange: toChange)).nonEmpty ?? keyedBooks() ?? [])
    }

    /// One of these, as the user chooses.
    func only(of ids: [Int]) throws -> Item {
        guard let item = try only(among: answer ?? ids) else { throw try nothingMatches() }
        return item
    }

    /// Any number of items to change. A query that matches several needs the user's yes.
    /// Numbers are ids, unless one of them is none and together they spell a title.
    func ids() throws -> [Int] {
        if let answer {
            if try !library.has(answer, asKinds: kinds) {
                for id in answer { _ = try suitable(library.existingItem(id)) }
            }
            return answer
        }
        let words = selection.words
        if selection.isNumbers {
            if let ids = try library.existingIDs(words, of: kinds) { return ids }
            if let titled = try admitted(numbersAsWords().titled.map(\.id)).nonEmpty { return try agreed(titled) }
            // Loading each in turn says which is amiss, but takes as long as changing them.
            return try words.map { word in
                if let id = Selection.number(word) { return try suitable(library.existingItem(id)).id }
                return try item(in: rows.row(named: word), toChange: true).id
            }.uniqued()
        }
        let query = try meaning(toChange: true)
        let all = selection.takesAll ? try admitted(library.ids(matching: query, kinds: kinds)).nonEmpty : nil
        let ids = try all ?? candidates(for: query)
        if ids.isEmpty, let keyed = try keyedBooks() { return keyed }
        guard !ids.isEmpty else { throw try nothingMatches() }
        return try agreed(ids)
    }

    /// The items that several numbers match as words, and those of them whose whole title they spell, as `11 22 63` does.
    func numbersAsWords() throws -> (matches: [Int], titled: [Item]) {
        let words: [String] = selection.words
        guard words.count > 1, words.allSatisfy({ Selection.number($0) != nil }),
            let query = try? Query(selection.operands)
        else { return ([], []) }
        let matches: [Int] = try library.candidates(for: query, kinds: kinds)
        return (matches, try library.items(matches, withDetails: false).filter { Words.of($0.title) == words })
    }

    /// As `ids`, for a command that changes nothing. A number that is no id may then be a title.
    func idsToLookAt() throws -> [Int] {
        let isOneNumber: Bool = selection.operands.count == 1 && Selection.number(selection.text) != nil
        return try isOneNumber && selection.ids == nil ? [item().id] : ids()
    }

    /// The row that the selection names, if it is just one row.
    func row() throws -> ResultRow? {
        try selection.operands.count == 1 ? ResultRows.number(selection.text).map(rows.row) : nil
    }

    /// A row that is not in the library comes back with no id, which only a use case that changes nothing can use.
    private func item(in row: ResultRow, toChange: Bool) throws -> Item {
        let action = "\(selection.verb) \(selection.text)"
        switch row {
        case .chapter, .bookmark, .note:
            guard toChange else { break }
            throw Failure(
                .invalid, action, because: "that row is a place in a book, and this would change the whole book",
                remedy: "`unmark` removes a highlight or a bookmark. For the book, give its id, \(row.itemID ?? 0).")
        default: break
        }
        if let id = row.itemID { return try suitable(library.existingItem(id)) }
        let saved =
            try row.draft.flatMap(library.saved)
            ?? row.songName.flatMap { try library.song(titled: $0.title, by: $0.artist) }
        guard let item = saved ?? (toChange ? nil : row.draft?.item) else {
            throw Failure(
                .notFound, action, because: "that row is not in your library",
                remedy: row.draft != nil
                    ? "`save @N` keeps it."
                    : row.songName != nil
                        ? "`lyrics @N` finds its words, and `save @N` keeps them."
                        : "Give an item's id or title instead.")
        }
        return try suitable(item)
    }

    private func agreed(_ ids: [Int]) throws -> [Int] {
        if ids.count == 1 || selection.takesAll { return ids }
        throw Question.whetherAll(try ambiguity(ids, advice: "Give their ids, or add --all to take them all:"))
    }

    private func candidates(for query: Query) throws -> [Int] {
        try admitted(library.candidates(for: query, kinds: kinds)).nonEmpty
            ?? (members == nil ? [] : admitted(library.ids(matching: query, kinds: kinds)))
    }

    /// For words that match nothing else, and are all citation keys.
    private func keyedBooks() throws -> [Int]? {
        try kinds.contains(.book) ? library.books(keyedBy: selection.words).flatMap { admitted($0).nonEmpty } : nil
    }

    private func admitted(_ ids: [Int]) -> [Int] { members.map { ids.filter($0.contains) } ?? ids }

    private func query() throws -> Query {
        let query = try Query(selection.operands)
        guard !query.isEmpty else { throw Misuse("it needs an id, a title or a query") }
        return query
    }

    /// The query as it picks items. The user is told if that may come as a surprise.
    private func meaning(toChange: Bool) throws -> Query {
        let query = try query()
        let slips: String? = try library.slips(in: query)
        if toChange, let slips {
            throw Failure(
                .invalid, selection.action, because: "a negated term names nothing to leave out", remedy: slips)
        }
        let titled = try library.titleReading(of: query, kinds: kinds)
        let notice: String? = try titled?.notice ?? library.textNotice(for: query, kinds: kinds)
        for case let remark? in [slips, notice] { session.operation.report(.notice(remark)) }
        return titled?.query ?? query
    }

    private func suitable(_ item: Item) throws(Failure) -> Item {
        guard !kinds.contains(item.kind) else { return item }
        let name = item.id == 0 ? selection.text : String(item.id)
        throw Failure(
            .invalid, "\(selection.verb) \(item.title.quoted)",
            because: "\(item.id == 0 ? "it" : "item \(item.id)") is a \(item.kind)",
            remedy: "Name \(kinds.map { "a \($0)" }.listed(with: "or")), or see this one with `show \(name)`.")
    }

    private func only(among ids: [Int]) throws -> Item? {
        guard ids.count <= 1 else {
            throw Question.whichItem(try ambiguity(ids, advice: "Give one of these ids, or more words:"))
        }
        return try ids.first.map(library.existingItem)
    }

    private func ambiguity(_ ids: [Int], advice: String) throws -> Ambiguity {
        Ambiguity(
            selection: selection, ids: ids, listed: try library.items(ids.firstNamed(Ambiguity.mostListed)),
            advice: advice)
    }

    private func nothingMatches() throws -> Failure {
        let noun = kinds == Kind.allCases ? "item" : kinds.map(\.rawValue).listed(with: "or")
        return Failure(
            .notFound, selection.action, because: "no \(noun)\(members == nil ? "" : " in the list") matches",
            remedy: try library.advice(on: query())
                ?? "Try fewer words, or look through \(kinds.prefix(3).map { "`\($0.plural)`" }.listed(with: "or")).")
    }
}

extension Library {
    /// Nil unless each of the words is the id of such an item.
    func existingIDs(_ words: [String], of kinds: [Kind]) throws -> [Int]? {
        guard let ids = words.compactMap(Selection.number).nonEmpty, ids.count == words.count else { return nil }
        return try has(ids, asKinds: kinds) ? ids.uniqued() : nil
    }
}
