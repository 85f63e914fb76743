import Model
import Support
import TextTools

/// The command reference, generated from the command table as Markdown and as a man page.
enum Reference {
    private static let summary: String = "a personal library of books, music, lyrics and radio stations"

    private static let rules: [String] = [
        "`shelf` opens the shell, and `shelf COMMAND` runs one command. When standard input is not a terminal, `shelf` runs it a line "
            + "at a time, with `#` for comments.",
        "Results go to standard output, and everything else to standard error. With `--json` each command prints one object on one "
            + #"line: its result, or `{"error":"…"}`."#,
        "The exit status is 0 when done, 1 when failed or partly failed, and 2 for wrong usage.",
        "Flags may stand anywhere. After `--` nothing is a flag or a negation.",
        "Colour, pictures, paging, progress bars and questions appear only on a terminal. `NO_COLOR`, `PAGER`, `VISUAL` and `EDITOR` are respected.",
        "The library is in `$XDG_DATA_HOME/shelf`, or where `--library` or `SHELF_LIBRARY` says.",
        "Searches, `heard`, `toc`, `notes`, `marks`, `queue`, `rooms` and `dj queue` show rows such as `@3`. A shell has its own rows, and single commands share theirs.",
    ]

    private static let itemJSON: String = """
        An item has `id`, `kind`, `title`, `favourite`, `tags`, `details`, `added` and `files`. A book adds `authors`, `pages`, \
        `path`, `url`, `status` and `progress`. A song adds `artist`, `duration`, `path`, and `lyrics` except in lists. \
        A station adds `url` and `mirrors`. A video adds `url`, `channel`, `description`, `published` and `thumbnail`.
        """

    private static var settings: [HelpView.Definition] {
        Setting.allCases.map { ($0.rawValue, "\($0.summary) \($0.variable) overrides it.") }
    }

    static var markdown: String {
        func table(_ heading: String, _ rows: [HelpView.Definition]) -> String {
            (["| \(heading) | |", "|---|---|"]
                + rows.map { "| `\($0.term.replacing("|", with: "\\|"))` | \($0.meaning) |" }).joined(separator: "\n")
        }
        func paragraph(_ text: String) -> String {
            text.lines.flatMap { String($0).wrapped(to: 118) }.joined(separator: "\n")
        }
        var blocks: [String] = [
            "# Commands", "`make docs` generates this page from the command table.",
            rules.map { "- " + $0.wrapped(to: 116).joined(separator: "\n  ") }.joined(separator: "\n"),
            table("For every command", Flag.common.map { ($0.synopsis, $0.summary) }),
            "QUERY is described in [Queries](queries.md).", paragraph(HelpView.itemRules),
            paragraph(itemJSON),
        ]
        for group in Command.Group.allCases {
            blocks.append("## \(group.title)")
            for command in group.commands {
                blocks += ["### `\(command.synopsis)`", paragraph(command.explanation)]
                if !command.flags.isEmpty {
                    blocks.append(table("Flag", command.flags.map { ($0.synopsis, $0.summary) }))
                }
                blocks += [
                    (["```"] + command.examples + ["```"]).joined(separator: "\n"),
                    "JSON: \(command.json.withJSONAsCode)",
                ]
            }
        }
        return (blocks + ["## Settings", table("Setting", settings)]).joined(separator: "\n\n")
    }

    static var manPage: String {
        func list(_ rows: [HelpView.Definition]) -> [String] {
            rows.flatMap { [".TP", "\\fB\(roff($0.term))\\fR", roff($0.meaning)] }
        }
        func paragraphs(_ texts: [String]) -> [String] { texts.filter { !$0.isEmpty }.flatMap { [".PP", roff($0)] } }
        var lines: [String] = [
            ".TH SHELF 1 \"\" \"shelf \(Version.number)\" \"User Commands\"",
            // groff 1.23 goes back to HY and AD at each paragraph.
            ".nh", ".ad l", ".nr HY 0", ".ds AD l", ".SH NAME",
            "shelf \\- \(summary)", ".SH SYNOPSIS",
            ".B shelf", roff("[--library DIR] [--json] [COMMAND …]"), ".SH DESCRIPTION",
        ]
        lines += paragraphs(rules) + [".SH OPTIONS"] + list(Flag.common.map { ($0.synopsis, $0.summary) })
        lines += [".SH QUERIES"] + list(QueryHelp.terms) + paragraphs(HelpView.itemRules.lines.map(String.init))
        for group in Command.Group.allCases {
            lines.append(".SH \(group.title.uppercased())")
            for command in group.commands {
                lines +=
                    list([(command.synopsis, command.explanation)]) + [".RS"]
                    + list(command.flags.map { ($0.synopsis, $0.summary) })
                lines += [".PP"] + command.examples.flatMap { [roff("shelf> " + $0), ".br"] } + [".RE"]
            }
        }
        return (lines + [".SH SETTINGS"] + list(settings) + [".SH JSON"] + paragraphs([itemJSON])).joined(
            separator: "\n")
    }

    /// In ASCII, so that it shows in any locale, and with what stands between backticks in bold.
    private static func roff(_ text: String) -> String {
        let escapes: [Character: String] = [
            "\\": "\\e", "-": "\\-", "…": "...", "'": "\\(aq", "~": "\\(ti", "\"": "\\(dq",
        ]
        let parts = text.map { escapes[$0] ?? String($0) }.joined().split(
            separator: "`", omittingEmptySubsequences: false)
        return "\\&" + parts.enumerated().map { $0 % 2 == 1 ? "\\fB\($1)\\fR" : String($1) }.joined()
    }
}

extension Command {
    var explanation: String {
        let others = aliases.isEmpty ? "" : "It is also called \(aliases.map { "`\($0)`" }.listed())."
        return [summary, details, others].filter { !$0.isEmpty }.joined(separator: " ")
    }
}

extension String {
    /// With backticks around each outermost pair of braces.
    fileprivate var withJSONAsCode: String {
        var depth = 0
        return map { character in
            depth += character == "{" ? 1 : character == "}" ? -1 : 0
            return character == "{" && depth == 1 ? "`{" : character == "}" && depth == 0 ? "}`" : String(character)
        }.joined()
    }
}
