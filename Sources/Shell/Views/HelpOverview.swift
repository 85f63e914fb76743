import Support
import Terminal
import TextTools

/// The first screen of help, and the lists of commands that it leads to.
enum HelpOverview {
    private static let firstSteps: [HelpView.Definition] = [
        ("import ~/Books", "bring in a folder of books"),
        ("browse", "look through them on a full screen"),
        ("search spring tide", "find words on any page"),
        ("read tide tables", "open a book where you left it"),
        ("undo", "take back the last change"),
    ]

    /// It fits a terminal of 60 by 24, with the prompt below it.
    static func show(on console: Console) throws {
        try console.paged {
            try console.say("Shelf keeps your books, music, lyrics and radio stations.\n\("To begin", .heading)")
            try HelpView.define(firstSteps, on: console)
            try console.say(StyledText("By task", .heading))
            let width: Int = Command.Group.allCases.map(\.rawValue.count).max() ?? 0
            let tasks: [HelpView.Definition] = Command.Group.allCases.map {
                ($0.rawValue, names(of: $0.commands, within: max(30, (console.width ?? .max) - width - 4)))
            }
            try HelpView.define(tasks, width: width, on: console)
            try console.say("\n`help reading` explains a task, and `help read` a command.")
            try console.say("There are also `help query`, `help keys` and `help all`.")
        }
    }

    static func show(_ groups: [Command.Group], on console: Console) throws {
        try console.paged {
            let width: Int = groups.flatMap(\.commands).map(\.name.count).max() ?? 0
            for group in groups {
                try console.say(StyledText(group.title, .heading))
                try HelpView.define(group.commands.map { ($0.name, $0.summary) }, width: width, on: console)
                try console.print()
            }
            if groups.count > 1 {
                try console.say(StyledText("For every command", .heading))
                try HelpView.define(Flag.common.map { ($0.synopsis, $0.summary) }, on: console)
                try console.say("\nRun `shelf` for its shell, or `shelf COMMAND` for one command.")
            }
            try console.say("`help COMMAND` gives its flags and examples.")
        }
    }

    private static func names(of commands: [Command], within room: Int) -> String {
        var names: [String] = commands.map(\.name)
        var text: String = names.joined(separator: ", ")
        while text.count > room, names.popLast() != nil { text = (names + ["…"]).joined(separator: ", ") }
        return text
    }
}
