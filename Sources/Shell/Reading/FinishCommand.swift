import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let finish: Command = Command(
        name: "finish", operands: "[ITEM]", takes: .items([.book]),
        summary: "Mark a book as finished today.",
        details: "On its own it means the book being read. It names the next book of the series.",
        flags: [finishRating], examples: ["finish tide tables --rating 4", "finish"],
        json: #"the item, with "next": the next book of its series, or null"#
    ) { arguments, context in
        .finished(
            try context.answering {
                try $0.finishing.finish(arguments.selection, rating: arguments.value(finishRating))
            })
    }

    private static let finishRating: Flag = Flag("--rating", "N", .text, "Rate it too, from 0 to 5.")
}

extension Reply {
    static func finished(_ book: FinishedBook) -> Reply {
        Reply(book.json) { console in
            let rating: String = book.item.details["rating"].map { "  \($0.singleLine.truncated(to: 10))/5" } ?? ""
            try console.say("\("✓", .cyan) Finished \(book.item.headline)\(rating, .yellow)", hanging: 2)
            if let next = book.next {
                let command: String = next.mainFile == nil && next.url == nil ? "show" : "read"
                try console.say(
                    "  Next in \(next.seriesName): \(next.title, .bold) \("(`\(command) \(next.id)`)", .dim)",
                    hanging: 2)
            }
            for tag in book.droppedTags { try console.say(StyledText("  It is no longer tagged \(tag).", .dim)) }
            if let day = book.earlierDay {
                console.notice("Today replaces \(day.quoted) as the day of finishing. `undo` brings that back.")
            }
        }
    }
}

extension Item {
    var seriesName: String { details["series"]?.singleLine.truncated(to: 60) ?? "" }
}

extension Context {
    func offerToFinish(_ book: Item) throws -> Reply {
        console.notice("That was the last page of \(book.title.quoted).")
        guard try console.confirm("Mark it as finished?") else { throw Failure.cancelled }
        return .finished(try session.finishing.finish(book: book.id))
    }
}
