import Support
import Terminal
import TextTools

extension Command {
    static let help: Command = Command(
        name: "help", aliases: ["?"], group: .care, operands: "[COMMAND]", takes: .command,
        summary: "List the commands, or explain one.", details: "`help query` explains QUERY, ITEM and ITEMS.",
        examples: ["help", "help add song", "help query"],
        json:
            #"{"commands":[{"name","operands","summary","details","flags":[{"name","value","summary"}…],"examples"}…]}"#
    ) { arguments, _ in
        guard let word = arguments.words.first else { return Reply(HelpView.json(table), show: HelpView.showOverview) }
        if ["query", "item", "items"].contains(word.lowercased()) {
            return Reply(HelpView.queryJSON, show: HelpView.showQueryLanguage)
        }
        guard let commands = find(arguments.words).map({ [$0.command] }) ?? family(word).nonEmpty else {
            throw Arguments.unknownCommand(named: word).during("explain \(word.quoted)")
        }
        return Reply(HelpView.json(commands)) { try HelpView.show(commands, on: $0) }
    }

    static let quit: Command = Command(
        name: "quit", aliases: ["exit"], group: .care, summary: "Leave the shell, as Ctrl-D does.", examples: ["quit"],
        json: "{}"
    ) { _, context in
        context.wantsToQuit = true
        return Reply([:]) { _ in }
    }

    /// What `--version` runs. It is not in the table.
    static let version: Command = Command(name: "--version", group: .care, summary: "", examples: [], json: "") {
        _, _ in
        Reply(["version": JSON(Version.number)], saying: "shelf \(Version.number)")
    }
}
