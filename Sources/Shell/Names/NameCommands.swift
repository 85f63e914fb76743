import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let authors: Command = counts(
        "authors", in: [.book], summary: "List authors by surname, with their counts.",
        examples: ["authors", "authors tag:poetry"]
    ) { try $0.names.authors(matching: $1) }

    static let series: Command = counts("series", in: [.book], examples: ["series", "series is:unread"]) {
        try $0.names.series(matching: $1)
    }

    static let rename: Command = Command(
        name: "rename",
        operands: Renaming.Subject.allCases.map(\.rawValue).joined(separator: "|") + " OLD NEW", takes: .renaming,
        summary: "Change a name everywhere, or merge two.",
        details: "If NEW exists, the two become one. A later import of the old name lands on the new one.",
        examples: [#"rename author "Vell, Ana" "Ana Vell""#, "rename tag js javascript"],
        json: #"{"name","merged","items":[item…]}"#
    ) { arguments, context in
        let words: [String] = arguments.words
        guard let subject = words.first.flatMap({ Renaming.Subject(rawValue: $0.lowercased()) }) else {
            let choices: String = Renaming.Subject.allCases.map(\.rawValue).listed(with: "or")
            throw arguments.misuse(
                "it cannot rename \((words.first ?? "").quoted)",
                "Begin with \(choices). For a title, use `edit ITEM --title T`.")
        }
        guard words.count == 3 else {
            throw words.count < 3
                ? arguments.misuse("it needs the old name and the new one")
                : arguments.misuse("it takes just two names", "Put a name of several words in quotes.")
        }
        let result: RenameResult = try context.session.names.rename(subject, from: words[1], to: words[2])
        return Reply(writingJSON: result.writeJSON) { try $0.say(StyledText(sentence(for: result)), hanging: 2) }
    }

    private static func sentence(for result: RenameResult) -> String {
        let renaming: Renaming = result.renaming
        let subject: String = "the \(renaming.subject.rawValue) \(renaming.old.quoted)"
        let count: String = result.ids.count.counted("item")
        if renaming.old == renaming.new { return "\(subject.capitalizingFirst) keeps its name: \(count)." }
        return result.isMerge
            ? "Merged \(subject) into \(renaming.new.quoted): \(count)."
            : "Renamed \(subject) to \(renaming.new.quoted): \(count)."
    }
}
