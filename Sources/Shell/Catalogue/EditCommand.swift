import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let edit: Command = Command(
        name: "edit", operands: "ITEMS", takes: .anyItems, summary: "Change an item, or many.",
        details: "A flag replaces that field (all its tags, all its authors), and an empty value clears it. "
            + "--set does so for a detail: rating, status, series, year, isbn, or any name of your own. "
            + "With --all or several ids, the flags apply to each item. "
            + "With no flags, it opens your editor. No import overwrites what you have changed. "
            + "A book has one file of each format: --file replaces the main one, and --add-file gives it another.",
        flags: fieldFlags + [.set, editRating, .all],
        examples: [
            #"edit 14 --title "Tide Tables" --tag sea --tag science"#, "edit tin harbour",
            "edit 14 --set rating=4.5 --set lent_to=Mira", "edit author:vell --all --set language=en",
            "edit 14 --add-file tides.epub --main epub", #"edit 14 --author "Ana Vell" --author "Bo Tarn""#,
        ],
        json: #"the item, or {"items":[item…]} with --all or several ids; "#
            + #"with "notices" if part of the lyrics was left out, a file has a fault, or a new detail may be a slip"#
    ) { arguments, context in
        try EditRequest(arguments, context: context).run()
    }

    fileprivate static let editRating: Flag = Flag("--rating", "N", .text, "The same as --set rating=N.")
    fileprivate static let fieldFlags: [Flag] = Kind.allCases.flatMap(Flag.changing).uniqued(by: \.name)
}

/// One `edit` line, with each `--set` that names a flag's field turned into that flag.
private struct EditRequest {
    private static let plurals: [String: String] = ["authors": "author", "tags": "tag"]
    private static let settable: [Flag] = [.title, .author, .artist, .tag, .url, .lyrics, .file, .cover]

    private var arguments: Arguments
    private let context: Context
    /// The details, and nothing else.
    private var checked: ItemFields = ItemFields()

    init(_ arguments: Arguments, context: Context) throws {
        self.arguments = arguments
        self.context = context
        var details: [(name: String, value: String)] =
            arguments.value(Command.editRating).map { [("rating", $0)] } ?? []
        for setting in arguments.values(.set) ?? [] {
            let parts: [String] = setting.unicodeScalars
                .split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map { String($0) }
            guard parts.count == 2, let key = parts[0].trimmed.nonEmpty else {
                throw arguments.misuse(
                    "--set cannot be \(setting.quoted)", "Write KEY=VALUE, as in rating=4, or just rating= to clear it."
                )
            }
            let name: String = Self.plurals[key.lowercased()] ?? key.lowercased()
            if let flag = Self.settable.first(where: { $0.name.dropFirst(2) == name }) {
                try self.arguments.add(flag, parts[1])
            } else {
                details.append((key, parts[1]))
            }
        }
        try context.session.editing.setDetails(details, in: &checked)
    }

    func run() throws -> Reply {
        let given: [Flag] = Command.fieldFlags.filter(arguments.has)
        let suited: [Kind] = Kind.allCases.filter { kind in
            given.allSatisfy { Flag.changing(kind).map(\.name).contains($0.name) }
                && checked.details.allSatisfy { $0.kinds.contains(kind) }
        }
        guard !suited.isEmpty else {
            let names: [String] = given.map(\.name) + checked.details.filter { $0.kinds != Kind.allCases }.map(\.name)
            throw arguments.misuse("no kind of item has \(names.listed())")
        }
        let isBare: Bool = given.isEmpty && checked.details.isEmpty
        guard !isBare || context.canAsk || TextEditor.isChosen else {
            throw arguments.misuse("it needs a flag to say what changes, or a terminal for the editor")
        }
        switch try context.answering("Edit", { try $0.editing.target(of: arguments.selection, among: suited) }) {
        case .one(let old): return try edit(old, inForm: isBare)
        case .several(let ids, let kinds):
            guard !isBare else {
                throw arguments.misuse(
                    "the editor shows one item at a time", "Name one item, or say what changes, as in --set rating=4.")
            }
            return try edit(ids, of: kinds)
        }
    }

    private func fields(for kind: Kind) throws -> ItemFields {
        var fields: ItemFields = try ItemFields(arguments, kind: kind, context: context)
        fields.takeDetails(of: checked)
        if kind == .book { fields.remarkOnJoinedAuthors() }
        return fields
    }

    private func edit(_ old: Item, inForm: Bool) throws -> Reply {
        var saved: ItemFields = ItemFields()
        func save(_ fields: ItemFields) throws -> Item {
            saved = fields
            return try context.session.editing.edit(old, fields)
        }
        let item: Item =
            inForm ? try EditorForm(item: old, context: context).edit(saving: save) : try save(fields(for: old.kind))
        let formats: StyledText = item.files.map(\.format) == old.files.map(\.format) ? "" : item.formats
        let verb: String = item == old ? "No change to" : "Changed"
        let headline: StyledText = "\(verb) \(item.kind.rawValue) \(item.id): \(item.headline)\(formats)"
        let changes: [(name: String, value: String?)] = item.details(differingFrom: old).sorted().map {
            ($0, item.details[$0])
        }
        return saved.reply(item.json(), saying: [headline] + Self.lines(for: changes), on: context.console)
    }

    private func edit(_ ids: [Int], of kinds: [Kind]) throws -> Reply {
        guard kinds.count == 1 || !arguments.has(.file) else {
            throw arguments.misuse(
                "--file is a book's file but a song's lyrics, and these are of both kinds",
                "Edit the books and the songs in turn.")
        }
        let fields: ItemFields = try fields(for: kinds.first ?? .book)
        let result: BulkEdit = try context.session.editing.edit(all: ids, fields)
        let noun: String = kinds.count == 1 ? kinds.first?.rawValue ?? "item" : "item"
        let rest: Int = result.items.count - result.changed.count
        guard !result.changed.isEmpty else {
            return fields.reply(result.items.json, saying: ["No change to \(rest.counted(noun))."], on: context.console)
        }
        let already: String = rest == 0 ? "" : " \(rest.grouped) more \(rest == 1 ? "was" : "were") so already."
        let summary: StyledText = "Changed \(result.changed.count.counted(noun)).\(already, .dim)"
        let changes: [(name: String, value: String?)] = fields.details.map { ($0.name, $0.value) }
        return fields.reply(result.items.json, saying: [summary] + Self.lines(for: changes), on: context.console)
    }

    private static func lines(for changes: [(name: String, value: String?)]) -> [StyledText] {
        let width: Int = changes.map(\.name.displayWidth).max() ?? 0
        return changes.map { name, value -> StyledText in
            let label: String = name.padded(to: width)
            guard let value else { return "  \(label, .dim)  \("(cleared)", .dim)" }
            return "  \(label, .dim)  \(Address.withoutPassword(value).singleLine.truncated(to: 60))"
        }
    }
}
