import Model
import Support
import Terminal
import TextTools

/// The ITEM and ITEMS rules: from what was typed to the items that it means.
struct Selection {
    private static let mostListed: Int = 15

    let arguments: Arguments
    let context: Context
    let kinds: [Kind]
    let operands: [Query.Argument]

    init(_ arguments: Arguments, _ context: Context, kinds: [Kind] = Kind.allCases, operands: [Query.Argument]? = nil) {
        self.arguments = arguments
        self.context = context
        self.kinds = kinds
        self.operands = operands ?? arguments.operands
    }

    static func number(_ word: String) -> Int? {
        !word.isEmpty && word.allSatisfy { $0.isASCII && $0.isNumber } ? Int(word) : nil
    }

    /// One item. Where several match, a person chooses.
    /// - Parameter toChange: A bare number is then always an id.
    func item(toChange: Bool = false) throws -> Item {
        let library = try context.library
        if let row = try row() { return try item(in: row, toChange: toChange) }
        if operands.count == 1, let id = Self.number(operands[0].text) {
            if toChange { return try suitable(library.existingItem(id)) }
            if let item = try library.item(id), kinds.contains(item.kind) { return item }
            guard let titled = try library.ids(titled: query(), kinds: kinds).nonEmpty else {
                return try suitable(library.existingItem(id))
            }
            return try choose(among: titled)
        }
        return try choose(among: library.candidates(for: query(), kinds: kinds))
    }

    /// Any number of items to change. A query that matches several needs a person's yes, or `--all`.
    /// - Parameter question: Such as `Remove`.
    func ids(asking question: String) throws -> [Int] {
        let library = try context.library
        if !operands.isEmpty && operands.allSatisfy({ Self.number($0.text) ?? ResultRows.number($0.text) != nil }) {
            return try operands.map { operand in
                if let id = Self.number(operand.text) { return try suitable(library.existingItem(id)).id }
                return try item(in: context.rows.row(ResultRows.number(operand.text) ?? 0), toChange: true).id
            }.uniqued()
        }
        let query = try query()
        let all = arguments.has(.all) ? try library.ids(matching: query, kinds: kinds).nonEmpty : nil
        let ids = try all ?? library.candidates(for: query, kinds: kinds)
        guard !ids.isEmpty else { throw nothingMatches() }
        if ids.count == 1 || arguments.has(.all) { return ids }
        guard context.canAsk else { throw try ambiguity(ids, advice: "Give their ids, or add --all to take them all:") }
        try list(ids, numbered: false)
        guard try context.console.confirm("\(question) these \(ids.count.grouped)?") else { throw Failure.cancelled }
        return ids
    }

    /// The row that the operands name, if they are just one row.
    func row() throws -> ResultRow? {
        try operands.count == 1 ? ResultRows.number(operands[0].text).map(context.rows.row) : nil
    }

    /// A row that is not in the library comes back with no id, which only a command that changes nothing can use.
    private func item(in row: ResultRow, toChange: Bool) throws -> Item {
        let library = try context.library
        switch row {
        case .chapter, .bookmark:
            guard toChange else { break }
            throw Failure(
                .invalid, "\(arguments.command.name) \(typed)",
                because: "that row is a place in a book, and this would change the whole book",
                remedy: "`unmark` removes a bookmark. For the book, give its id, \(row.itemID ?? 0).")
        default: break
        }
        if let id = row.itemID { return try suitable(library.existingItem(id)) }
        let saved =
            try row.draft.flatMap(library.saved)
            ?? row.songName.flatMap { try library.song(titled: $0.title, by: $0.artist) }
        guard let item = saved ?? (toChange ? nil : row.draft?.item) else {
            throw Failure(
                .notFound, "\(arguments.command.name) \(typed)", because: "that row is not in your library",
                remedy: row.songName == nil ? "`save` keeps it." : "`lyrics` finds its words, and `save` keeps them.")
        }
        return try suitable(item)
    }

    private var typed: String { operands.map(\.text).joined(separator: " ") }

    private func query() throws -> Query {
        let query = try Query(operands)
        guard !query.isEmpty else { throw arguments.misuse("it needs an id, a title or a query") }
        return query
    }

    private func suitable(_ item: Item) throws(Failure) -> Item {
        guard !kinds.contains(item.kind) else { return item }
        throw Failure(
            .invalid, "\(arguments.command.name) \(item.title.quoted)",
            because: "\(item.id == 0 ? "it" : "item \(item.id)") is a \(item.kind)",
            remedy:
                "Name \(kinds.map { "a \($0)" }.listed(with: "or")), or see this one with `show \(item.id == 0 ? typed : String(item.id))`."
        )
    }

    private func choose(among ids: [Int]) throws -> Item {
        guard !ids.isEmpty else { throw nothingMatches() }
        var chosen = 0
        if ids.count > 1 {
            guard context.canAsk else { throw try ambiguity(ids, advice: "Give one of these ids, or more words:") }
            try list(ids, numbered: true)
            chosen = try context.console.choose(among: min(ids.count, Self.mostListed))
        }
        return try context.library.existingItem(ids[chosen])
    }

    private func list(_ ids: [Int], numbered: Bool) throws {
        let columns: [Table.Column] = [.number(), .fixed, .text(atLeast: 16, weight: 2), .text(atLeast: 10).optional]
        let items = try context.library.items(ids.prefix(Self.mostListed))
        try Table.print(columns, indent: 2, on: context.console) { table in
            for (position, item) in items.enumerated() {
                let number: StyledText = numbered ? StyledText("\(position + 1))", .bold) : item.markedID
                try table.row([
                    number, StyledText(item.kind.rawValue, .dim), StyledText(item.title), StyledText(item.byline, .dim),
                ])
            }
            if ids.count > items.count { try table.line("  \("…and \((ids.count - items.count).grouped) more", .dim)") }
        }
    }

    private func ambiguity(_ ids: [Int], advice: String) throws -> Failure {
        let lines = try context.library.items(ids.prefix(Self.mostListed)).map { item in
            let id = String.spaces(String(ids.max() ?? 0).count - String(item.id).count) + String(item.id)
            return "  \(id)  \(item.kind)  \(item.title)" + (item.byline.isEmpty ? "" : " · \(item.byline)")
        }
        let more = ids.count > lines.count ? ["  …and \((ids.count - lines.count).grouped) more"] : []
        return Failure(
            .ambiguous, "\(arguments.command.name) \(typed.quoted)", because: "it matches \(ids.count.counted("item"))",
            remedy: ([advice] + lines + more).joined(separator: "\n"))
    }

    private func nothingMatches() -> Failure {
        let noun = kinds == Kind.allCases ? "item" : kinds.map(\.rawValue).listed(with: "or")
        return Failure(
            .notFound, "\(arguments.command.name) \(typed.quoted)", because: "no \(noun) matches",
            remedy: "Try fewer words, or look through \(kinds.prefix(3).map { "`\($0.plural)`" }.listed(with: "or")).")
    }
}
