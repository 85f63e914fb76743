import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let queue: Command = Command(
        name: "queue", summary: "List the songs in the queue.",
        details:
            "They are rows, for `play @3` and `queue remove @3`. A long queue is shown around the song that is on.",
        flags: [wholeQueue], examples: ["queue"], json: queueJSON
    ) { arguments, context in
        let contents: QueueContents = try context.session.queue.show()
        return Reply(
            writingJSON: contents.writeJSON, show: QueueView(contents, isWhole: arguments.has(wholeQueue)).show)
    }

    static let queueAdd: Command = Command(
        name: "queue add", operands: "ITEMS", takes: .items([.song]), summary: "Add songs to the queue.",
        details:
            "An album, a list, a folder or a playlist needs no --all. If nothing is playing, `resume` starts them.",
        flags: [asNext, .all], examples: [#"queue add album:"low water""#, "queue add salt road --next"],
        json: queueJSON
    ) { arguments, context in
        let isNext: Bool = arguments.has(asNext)
        let (now, count, first) = try context.answering("Queue") {
            try $0.queue.add(arguments.selection, isNext: isNext)
        }
        let what: String = (count == 1 ? first?.title.quoted : nil) ?? count.counted("song")
        let hint: String =
            now.queue.isOn
            ? "" : now.state == .stopped ? " `resume` starts the queue." : " `skip` goes on to the queue."
        return queueReply("Queued \(what)\(isNext ? " to play next" : "").\(hint, .dim)", context)
    }

    static let queueRemove: Command = Command(
        name: "queue remove", operands: "@N…", takes: .text, summary: "Take songs off the queue.",
        details: "The rows are those that `queue` showed last. The songs stay in the library.",
        examples: ["queue remove @2 @5"], json: queueJSON
    ) { arguments, context in
        let (now, songs) = try context.session.queue.remove(rows: arguments.words)
        let done: String =
            "Took \(songs.count.counted("song")) off the queue, which has \(now.queue.count.grouped) left."
        return queueReply("\(done)\(wayBack(for: songs), .dim)", context)
    }

    static let queueClear: Command = Command(
        name: "queue clear", summary: "Empty the queue, and stop its song.", examples: ["queue clear"], json: queueJSON
    ) { _, context in
        queueReply("The queue is empty.\(wayBack(for: try context.session.queue.clear()), .dim)", context)
    }

    static let skip: Command = moving("skip", summary: "Go to the next song, or N songs on.") { try $0.skip($1) }
    static let back: Command = moving("back", summary: "Go to the song before, or N songs back.") { try $0.back($1) }

    static let shuffle: Command = Command(
        name: "shuffle", operands: "[off]", takes: .oneOf(["on", "off"]), summary: "Shuffle the songs still to come.",
        details: "`shuffle off` puts the queue back in its order.", examples: ["shuffle", "shuffle off"], json: nowJSON
    ) { arguments, context in
        let word: String = arguments.text.lowercased()
        guard ["", "on", "off"].contains(word) else {
            throw arguments.misuse("it has no use for \(arguments.text.quoted)")
        }
        let now: NowPlaying = try context.session.queue.shuffle(word != "off")
        let left: Int = now.queue.count - (now.queue.position.map { $0 + 1 } ?? 0)
        let text: String = left == 0 ? "No songs are left to shuffle." : "Shuffled the \(left.counted("song")) to come."
        return Reply(now.publicJSON, saying: StyledText(word == "off" ? "The queue is in its order." : text))
    }

    static let `repeat`: Command = Command(
        name: "repeat", operands: "[off|one|all]", takes: .oneOf(RepeatMode.allCases.map(\.rawValue)),
        summary: "Repeat one song, or the whole queue.", details: "It is remembered. On its own it says what repeats.",
        examples: ["repeat all", "repeat off"], json: nowJSON
    ) { arguments, context in
        let mode: RepeatMode? = RepeatMode(rawValue: arguments.text.lowercased())
        guard mode != nil || arguments.operands.isEmpty else {
            throw arguments.misuse("it cannot be \(arguments.text.quoted)", "Choose off, one or all.")
        }
        let now: NowPlaying = try mode.map(context.session.queue.setRepeat) ?? context.session.playing.now()
        let text: StyledText =
            switch now.queue.repeatMode {
            case .off: "Nothing repeats."
            case .one: "The queue repeats the song that is on."
            case .all: "The whole queue repeats."
            }
        return Reply(now.publicJSON, saying: text)
    }

    private static let queueJSON: String = #"as `now`, with {"queue":[{"item","title","artist","current"}…]}"#
    private static let wholeQueue: Flag = Flag(Flag.all.name, "Show every song, however long the queue.")
    private static let asNext: Flag = Flag("--next", "Put them after the song that is on, and not at the end.")

    private static let mostIDsNamed: Int = 12

    private static func moving(
        _ name: String, summary: String, move: @escaping @Sendable (QueueUseCases, Int) throws -> NowPlaying
    ) -> Command {
        Command(
            name: name, operands: "[N]", takes: .text, summary: summary,
            details: "It reaches the player from any terminal.", examples: [name, "\(name) 2"], json: nowJSON
        ) { arguments, context in
            guard let count = arguments.operands.isEmpty ? 1 : Int(arguments.text), count > 0 else {
                throw arguments.misuse("\(arguments.text.quoted) is not a number of songs")
            }
            return try move(context.session.queue, count).songReply
        }
    }

    /// Whoever has taken songs off by mistake tries `undo` next, which would take back something else.
    private static func wayBack(for songs: [Int]) -> String {
        guard !songs.isEmpty else { return "" }
        let ids: String = songs.count > mostIDsNamed ? "ITEMS" : songs.map { String($0) }.joined(separator: " ")
        return "\n`undo` does not cover the queue. `queue add \(ids)` brings \(songs.count == 1 ? "it" : "them") back."
    }

    /// The songs are fetched only for JSON.
    private static func queueReply(_ text: StyledText, _ context: Context) -> Reply {
        Reply(writingJSON: { try context.session.queue.contents().writeJSON($0) }, show: { try $0.say(text) })
    }
}
