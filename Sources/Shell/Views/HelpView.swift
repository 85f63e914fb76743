import Support
import Terminal
import TextTools

/// Help, computed from the command table.
enum HelpView {
    typealias Definition = (term: String, meaning: String)

    /// With less room than this beside its term, a meaning goes below it.
    private static let narrowestMeaning: Int = 24

    static let itemRules: String = """
        ITEM is an id such as 14, a row such as @3, or a QUERY. An exact title wins over partial matches. If several remain, a \
        terminal offers a choice. To a command that changes things a bare number is always an id, so a title needs \
        title:1984.

        ITEMS is several ids or rows, or a QUERY. If that matches more than one item, a terminal shows them and asks; \
        elsewhere it needs --all.
        """

    static var queryJSON: JSON {
        [
            "terms": .array(QueryHelp.terms.map { ["term": JSON($0.term), "meaning": JSON($0.meaning)] }),
            "items": JSON(itemRules),
        ]
    }

    static func json(_ commands: [Command]) -> JSON {
        let list: [JSON] = commands.map { command in
            [
                "name": JSON(command.name), "operands": JSON(command.operands), "summary": JSON(command.summary),
                "details": JSON(command.details),
                "flags": .array(
                    command.flags.map {
                        ["name": JSON($0.name), "value": JSON($0.valueName), "summary": JSON($0.summary)]
                    }),
                "examples": JSON(command.examples),
            ]
        }
        return ["commands": .array(list)]
    }

    static func show(_ commands: [Command], on console: Console) throws {
        try console.paged {
            for (position, command) in commands.enumerated() {
                if position > 0 { try console.print() }
                try console.say(StyledText(command.synopsis, .heading))
                try console.say(StyledText(command.explanation))
                if !command.flags.isEmpty { try console.print() }
                try define(command.flags.map { ($0.synopsis, $0.summary) }, on: console)
                try console.print("\n\(command.examples.count == 1 ? "Example" : "Examples", .bold)")
                for example in command.examples { try console.say("  \(example, .cyan)", hanging: 4) }
            }
        }
    }

    /// Terms with their meanings beside them, or below them where a term is too long.
    static func define(_ definitions: [Definition], width: Int? = nil, on console: Console) throws {
        let room = (console.width ?? 100) / 3
        let width = width ?? definitions.map(\.term.displayWidth).filter { $0 <= room }.max() ?? 4
        let isStacked: Bool = (console.width ?? .max) - width - 4 < narrowestMeaning
        for (term, meaning) in definitions {
            if isStacked {
                // Gives a long list of choices somewhere to break.
                let spaced: String = term.displayWidth > console.size.columns ? term.replacing("|", with: " | ") : term
                try console.say("\(spaced, .bold)\n  \(meaning)")
            } else if term.displayWidth > width {
                try console.say("  \(term, .bold)\n\(String.spaces(width + 4))\(meaning)")
            } else {
                try console.say("  \(term.padded(to: width), .bold)  \(meaning)", hanging: width + 2)
            }
        }
    }
}
