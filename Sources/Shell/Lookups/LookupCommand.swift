import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Flag {
    static let apply: Flag = Flag("--apply", "Fill blanks and replace guesses. Your edits stay.")
    static let pick: Flag = Flag("--pick", "N", .text, "Take this one of the candidates for a title.")
    static let isbn: Flag = Flag("--isbn", "N", .text, "Look the book up at Open Library.")
    static let doi: Flag = Flag("--doi", "D", .text, "Look the book or paper up at Crossref.")
}

extension Command {
    static let lookup: Command = Command(
        name: "lookup", operands: "ITEMS", takes: .items([.book]),
        summary: "Compare books with what Open Library or Crossref knows.",
        details:
            "It sends a book's DOI or ISBN, or else its title and author, and changes nothing without --apply. "
            + "Of many books it takes only sure matches, and Ctrl-C keeps what it has found.",
        flags: [.apply, .pick, .all],
        examples: ["lookup 14", "lookup 14 --apply", "lookup 14 --pick 2 --apply", "lookup has:isbn --all --apply"],
        json: #"{"results":[{"item","source","found","state","by","changes","candidates","notices"}],"#
            + #""applied","interrupted","problems"}"#
    ) { arguments, context in
        let pick: Int? = try arguments.number(.pick, in: 1...99)
        let result: LookupResult = try context.answering("Look up") {
            try $0.lookups.lookUp(arguments.selection, applies: arguments.has(.apply), pick: pick)
        }
        context.console.report(result.problems)
        return Reply(result.json, show: LookupView(result: result).show).complete(if: result.isComplete)
    }
}
