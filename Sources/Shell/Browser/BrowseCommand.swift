import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let browse: Command = Command(
        name: "browse", operands: "[QUERY]", takes: .anyItems,
        summary: "Look through the library on a full screen.",
        details: "Sections are on the left, items in the middle, and the details and cover on the right. "
            + "The usual keys stand at the foot, and ? lists them all. QUERY is the first filter.",
        examples: ["browse", "browse -has:tag", "browse is:unread rating:4.."], json: "{}"
    ) { arguments, context in
        guard !context.isBrowsing else {
            throw Failure(.usage, "browse", because: "you are doing so already", remedy: "Go back, and filter with /.")
        }
        guard context.canAsk, context.console.canDraw else {
            throw Failure(
                .invalid, "browse", because: "it needs a terminal that can move its cursor",
                remedy: "`books`, `songs` and `stations` list the library anywhere.")
        }
        let filter: BrowserFilter = try BrowserFilter(arguments.operands)
        context.isBrowsing = true
        defer { context.isBrowsing = false }
        try Browser.browse(filter, in: context)
        return Reply([:]) { _ in }
    }
}
