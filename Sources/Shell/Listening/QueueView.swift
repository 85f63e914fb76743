import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The queue as numbered rows, with the song that is on marked.
struct QueueView {
    private static let mostShown: Int = 100
    /// Of those that have had their turn, in a queue that is cut short.
    private static let shownBefore: Int = 3

    private let contents: QueueContents
    private let range: Range<Int>

    init(_ contents: QueueContents, isWhole: Bool) {
        let queue: QueueStatus = contents.now.queue
        let start: Int = max(0, (queue.position ?? 0) - Self.shownBefore)
        self.contents = contents
        range =
            isWhole || queue.count <= Self.mostShown
            ? 0..<queue.count : start..<min(queue.count, start + Self.mostShown)
    }

    func show(on console: Console) throws {
        let queue: QueueStatus = contents.now.queue
        guard queue.count > 0 else { return console.notice("The queue is empty. `play` or `queue add` fills it.") }
        let columns: [Table.Column] = [
            .number(width: String(range.upperBound).count + 1), .fixed, .text(atLeast: 20, weight: 2),
            .text(atLeast: 14).almostNeeded, .text(atLeast: 14).optional, .number().optional,
        ]
        try Table.print(columns, on: console) { table in
            try contents.forEach(in: range, withDetails: true) { position, id, song in
                let isCurrent: Bool = position == queue.position
                let style: Style = isCurrent ? .bold : song == nil || position < queue.position ?? 0 ? .dim : []
                let mark: String = song?.hasMissingAudio == true ? Item.missingMark : ""
                let title: String = song?.title ?? "(song \(id), removed from the library)"
                try table.row([
                    StyledText("@\(position + 1)", .cyan), StyledText(isCurrent ? "♪" : "", .cyan),
                    "\(mark, .yellow)\(title, style)",
                    StyledText(song?.byline ?? "", .dim), StyledText(song?.details["album"] ?? "", .dim),
                    StyledText(song?.song?.duration?.asClock ?? "", .dim),
                ])
            }
        }
        let facts: [String] = [queue.count.counted("song")] + contents.now.modes
        var hints: [String] = [facts.joined(separator: " · ") + "."]
        if range.count < queue.count { hints.append("`queue --all` shows them all.") }
        if contents.now.state == .stopped {
            hints.append(queue.position == nil ? "`play @1` plays it again." : "`resume` goes on with it.")
        }
        if console.isInteractive || range.count < queue.count { console.hint(hints.joined(separator: " ")) }
    }
}

extension Item {
    /// It stands before a title in the queue, where a narrow screen does not cut it off.
    static let missingMark: String = "(missing) "

    var hasMissingAudio: Bool { song?.audio?.path.exists != true }
}
