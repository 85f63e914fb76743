import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let addBook: Command = adding(
        .book, summary: "Add one book, with or without a file.",
        details: "Only the title is needed, and a file of any format that Shelf reads can supply that. "
            + "With --isbn or --doi it is looked up online, and the other flags overrule what is found.",
        examples: [
            #"add book --title "Tide Tables" --author "Ana Vell" --tag sea --file tides.pdf"#,
            "add book --isbn 978-0-306-40615-7", "add book --doi 10.1000/182 --file paper.pdf",
        ])

    static let addSong: Command = adding(
        .song, summary: "Add a song's lyrics.",
        details: "Title, artist and lyrics are all needed. The same lyrics twice are refused. "
            + "A track of that title and artist that has no lyrics gains them.",
        examples: [#"add song --title "Salt Road" --artist "The Paper Lanterns" --file salt.txt"#, "add song"])

    static let addStation: Command = adding(
        .station, summary: "Add a radio station.", details: "It needs a title and the address of its stream.",
        examples: [#"add station --title "Harbour Night FM" --url https://radio.example/night --tag jazz"#])

    private static func adding(_ kind: Kind, summary: String, details: String, examples: [String]) -> Command {
        Command(
            name: "add \(kind)", summary: summary,
            details: details + " On a terminal it asks for what is missing.",
            flags: Flag.describing(kind) + (kind == .book ? [.isbn, .doi] : []),
            examples: examples,
            json: kind == .song ? #"the item, with "notices" if part of the lyrics was left out"# : "the item"
        ) { arguments, context in
            if arguments.has(.isbn) || arguments.has(.doi) { return try addByNumber(arguments, context) }
            var form = try AddForm(kind: kind, arguments: arguments, context: context)
            try form.complete()
            let item = try context.session.editing.add(kind, form.fields)
            let what: String = item.song?.audio == nil ? kind.rawValue : "the lyrics to song"
            return form.fields.reply(
                item.json(), saying: ["Added \(what) \(item.id): \(item.headline)"], on: context.console)
        }
    }

    /// `add book` with --isbn or --doi.
    private static func addByNumber(_ arguments: Arguments, _ context: Context) throws -> Reply {
        let fields: ItemFields = try ItemFields(arguments, kind: .book, context: context)
        let book: Item = try context.session.lookups.addBook(
            isbn: arguments.value(.isbn), doi: arguments.value(.doi), fields)
        let edition: [String] = ["journal", "publisher", "year"].compactMap { book.details[$0] }
        let note: String = edition.isEmpty ? "" : " (\(edition.joined(separator: ", ")))"
        return fields.reply(
            book.json(), saying: ["Added book \(book.id): \(book.headline)\(note, .dim)"], on: context.console)
    }
}

/// Fills in what the flags left out: from the file, by asking, or else by saying what is missing.
private struct AddForm {
    private static let flagNames: [Item.Field: String] = [
        .title: "--title", .creators: "--artist", .url: "--url", .lyrics: "--lyrics (or --file)",
    ]

    let kind: Kind
    let arguments: Arguments
    let context: Context
    private(set) var fields: ItemFields

    init(kind: Kind, arguments: Arguments, context: Context) throws {
        self.kind = kind
        self.arguments = arguments
        self.context = context
        fields = try ItemFields(arguments, kind: kind, context: context)
    }

    mutating func complete() throws {
        fields.takeSuggestions()
        guard let missing = fields.missing(for: kind).nonEmpty else { return }
        guard context.canAsk else {
            throw arguments.misuse("it needs \(missing.compactMap { Self.flagNames[$0] }.listed())")
        }
        let console = context.console
        if missing.contains(.title) { fields.title = try console.insist(on: "Title:") }
        if missing.contains(.creators) { fields.creators = [try console.insist(on: "Artist:")] }
        if missing.contains(.url) { fields.url = try console.insist(on: "Stream address:") }
        if missing.contains(.lyrics) { try fields.setLyrics(console.askForLines("Lyrics:")) }
        if kind == .book { try askAboutBook(on: console) }
        if kind != .song && fields.tags == nil {
            fields.tags = try console.ask("Tags (optional, with commas between):").nonEmpty.map { [$0] }
        }
    }

    private mutating func askAboutBook(on console: Console) throws {
        if fields.creators == nil {
            fields.creators = try console.ask("Authors (optional, with ; between):").split(separator: ";").map(
                String.init
            ).nonEmpty
        }
        while fields.file == nil && fields.url == nil {
            let answer = try console.ask("File (optional):")
            // A file dragged into the terminal arrives in quotes.
            let path = Path(answer).exists ? answer : ShellWords.split(answer).joined(separator: " ")
            let editing = context.session.editing
            if case .failure(let failure) = try Failure.catching({ try editing.setFile(path, in: &fields) }) {
                console.report(failure)
            }
        }
    }
}
