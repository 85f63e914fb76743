import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let help: Command = Command(
        name: "help", aliases: ["?"], operands: "[COMMAND|TASK]", takes: .command,
        summary: "List the commands, or explain one.",
        details: "On its own it names the tasks, such as reading, and `help reading` lists the commands for that one. "
            + "`help all` lists every command. `help query` explains QUERY, `help item` ITEM and ITEMS, "
            + "and `help keys` lists the keys of the reader and of `browse`.",
        flags: [format],
        examples: ["help", "help reading", "help add song", "help query", "help keys"],
        json:
            #"{"commands":[{"name","operands","summary","details","flags":[{"name","value","summary"}…],"examples"}…]}"#
    ) { arguments, _ in
        if let format = arguments.value(format) {
            return .document(format == "man" ? Reference.manPage : Reference.markdown)
        }
        guard let word = arguments.words.first else { return Reply(HelpView.json(table), show: HelpOverview.show) }
        if let groups = word.lowercased() == "all" ? Group.allCases : Group(rawValue: word.lowercased()).map({ [$0] }) {
            return Reply(HelpView.json(groups.flatMap(\.commands))) { try HelpOverview.show(groups, on: $0) }
        }
        if word.lowercased() == "query" { return Reply(HelpView.queryJSON, show: QueryHelp.show) }
        if ["item", "items"].contains(word.lowercased()) {
            return Reply(HelpView.queryJSON, show: QueryHelp.showItemRules)
        }
        if word.lowercased() == "keys" { return Reply(KeysView.json, show: KeysView.show) }
        guard let commands = find(arguments.words).map({ [$0.command] }) ?? family(word).nonEmpty else {
            let nearest: String? = Spelling.nearest(to: word.lowercased(), among: helpTopics + firstWords)
            if let topic = nearest, helpTopics.contains(topic) {
                throw Failure(
                    .usage, "explain \(word.quoted)", because: "there is no such command or task",
                    remedy: "Did you mean `help \(topic)`?")
            }
            throw Arguments.unknownCommand(named: word).during("explain \(word.quoted)")
        }
        return Reply(HelpView.json(commands)) { try HelpView.show(commands, on: $0) }
    }

    static let completions: Command = Command(
        name: "completions", operands: "bash|zsh|fish",
        takes: .oneOf(CompletionScript.allCases.map(\.rawValue)),
        summary: "Print Tab completion for your own shell.",
        details: "`make install` and the Debian package install all three.",
        examples: ["completions bash"], json: #"{"text"}"#
    ) { arguments, _ in
        guard let script = CompletionScript(rawValue: arguments.text) else {
            throw arguments.misuse("it has no script for \(arguments.text.quoted)", "Choose bash, zsh or fish.")
        }
        return .document(script.text)
    }

    /// What `help` explains besides commands.
    static var helpTopics: [String] { ["all", "query", "item", "keys"] + Group.allCases.map(\.rawValue) }

    private static let format: Flag = Flag(
        "--format", oneOf: ["man", "markdown"], "Print the whole reference in that form.")

    static let quit: Command = Command(
        name: "quit", aliases: ["exit"], summary: "Leave the shell, as Ctrl-D does.", examples: ["quit"],
        json: "{}"
    ) { _, context in
        context.wantsToQuit = true
        return Reply([:]) { _ in }
    }

    /// What `--version` runs. It is not in the table.
    static let version: Command = Command(name: "--version", summary: "", examples: [], json: "") {
        _, _ in
        Reply(["version": JSON(Version.number)], saying: "shelf \(Version.number)")
    }
}

extension Reply {
    /// Text that is never wrapped or paged.
    fileprivate static func document(_ text: String) -> Reply {
        Reply(["text": JSON(text)]) { try $0.print(StyledText(text)) }
    }
}
