import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let cite: Command = Command(
        name: "cite", operands: "ITEMS|@N", takes: .items([.book]), summary: "Give a reference to a book or a passage.",
        details: "A row of `notes` or `search` comes with its quotation and printed page. "
            + "A book gets its key when it is first cited or exported, and keeps it for good.",
        flags: [citationFormat, .all],
        examples: ["cite tide tables", "cite @2 --format key", "cite tag:sea --all --format bibtex"],
        json: #"{"citations":[{"item","key","text"}…]}"#
    ) { arguments, context in
        let format: CitationFormat = arguments.value(citationFormat).flatMap(CitationFormat.init) ?? .text
        let citations: Citations = try context.answering { try $0.citations.cite(arguments.selection, as: format) }
        return Reply(citations.json) { console in
            try console.paged {
                if let bibliography = citations.bibliography {
                    for line in bibliography.lines { try console.print(StyledText(String(line))) }
                } else {
                    try show(citations.all, on: console)
                }
            }
        }
    }

    /// Lines are left for the terminal to wrap, so that they are copied whole.
    private static func show(_ citations: [Citation], on console: Console) throws {
        let areSpaced: Bool = citations.contains { $0.text.contains("\n") }
        for (number, citation) in citations.enumerated() {
            if number > 0 && areSpaced { try console.print() }
            var line: StyledText = StyledText()
            for run in citation.runs {
                if run.text.hasSuffix("\n") {
                    try console.print(StyledText(String(run.text.dropLast())))
                } else {
                    line.append(run.text, run.isItalic ? .italic : [])
                }
            }
            try console.print(line)
        }
    }

    private static let citationFormat: Flag = Flag(
        "--format", oneOf: CitationFormat.allCases.map(\.rawValue), "By default, text in Chicago's author-date style.")
}
