import Model
import Support

/// A command, declared once. Parsing, help, completion and the reference are all computed from this.
struct Command: Sendable {
    /// One word, or two as in `add song`.
    let name: String
    var aliases: [String] = []
    /// As shown in help, such as `ITEM [PAGES]`.
    var operands: String = ""
    var takes: Operand = .nothing
    let summary: String
    var details: String = ""
    var flags: [Flag] = []
    let examples: [String]
    /// What `--json` prints, for the reference.
    let json: String
    /// Words such as `--ao=null` are operands, unless every command has that flag.
    var takesFlagsAsText: Bool = false
    let run: @Sendable (Arguments, Context) throws -> Reply

    var synopsis: String { operands.isEmpty ? name : "\(name) \(operands)" }
    var words: [String] { name.split(separator: " ").map(String.init) }

    /// Wrong usage. Without a remedy of its own, it shows an example.
    func misuse(_ reason: String, _ remedy: String? = nil) -> Failure {
        let example: String = "For example: \(examples.first ?? name). See `help \(name)`."
        return Failure(.usage, "run `\(name)`", because: reason, remedy: remedy ?? example)
    }
}

/// What an operand or a flag's value is, which decides what Tab offers for it.
enum Operand: Equatable, Sendable {
    case nothing, text, path, command
    /// A query, an id or a row.
    case items([Kind])
    case label(LabelRole)
    case oneOf([String])
    /// A field to sort by.
    case field
    /// A detail and its value, as in `rating=4`.
    case detail
    /// The name of a list, and perhaps items after it.
    case list(thenItems: Bool)
    /// What to rename, and two of its names.
    case renaming

    static let anyItems: Operand = .items(Kind.allCases)
}

struct Flag: Sendable {
    static let json: Flag = Flag("--json", "Print one JSON object instead of text.")
    static let library: Flag = Flag("--library", "DIR", .path, "Use the library in this folder.")
    static let help: Flag = Flag("--help", "Explain the command.")
    static let version: Flag = Flag("--version", "Print Shelf's version.")
    /// Every command takes these.
    static let common: [Flag] = [json, library, help, version]

    static let all: Flag = Flag("--all", "Act on every match without asking.")
    static let force: Flag = Flag("--force", "Replace files that exist.")
    static let encoding: Flag = Flag("--encoding", "E", .text, "The text's encoding, such as gbk or windows-1251.")

    let name: String
    /// As shown in help; nil for a switch.
    let valueName: String?
    let value: Operand
    let summary: String
    var alias: String?
    var repeats: Bool = false
    /// Lines that hold it stay out of the history file.
    var isSecret: Bool = false

    init(_ name: String, _ summary: String) {
        self.name = name
        valueName = nil
        value = .nothing
        self.summary = summary
    }

    init(
        _ name: String, _ valueName: String, _ value: Operand, _ summary: String, alias: String? = nil,
        repeats: Bool = false, isSecret: Bool = false
    ) {
        self.name = name
        self.valueName = valueName
        self.value = value
        self.summary = summary
        self.alias = alias
        self.repeats = repeats
        self.isSecret = isSecret
    }

    init(_ name: String, oneOf choices: [String], _ summary: String) {
        self.init(name, choices.joined(separator: "|"), .oneOf(choices), summary)
    }

    var synopsis: String { name + (valueName.map { " " + $0 } ?? "") + (repeats ? "…" : "") }

    func isCalled(_ word: String) -> Bool { word == name || word == alias }
}
