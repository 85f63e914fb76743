import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let djStart: Command = Command(
        name: "dj start", operands: "NAME", takes: .text,
        summary: "Open a room, and print the address to join.",
        details: "With no `config broker`, it runs a private mosquitto that only this machine can reach.", flags: [lan],
        examples: ["dj start Friday Night", "dj start Kitchen --lan"], json: #"{"name","address"}"#
    ) { arguments, context in
        let room = try context.session.rooms.open(named: arguments.text, onLocalNetwork: arguments.has(lan))
        return Reply(room.json) { console in
            try console.say("Opened \(room.name, .bold). `dj add` queues tracks, and friends join with:")
            // Never wrapped, so that it can be copied.
            try console.print("  \("join \(room.address)", .cyan)")
        }.staying(in: context)
    }

    static let djAdd: Command = Command(
        name: "dj add", operands: "TRACK…", takes: .path,
        summary: "Queue songs, files, folders, addresses, stations or tracks.",
        details:
            "Playing starts with the first. Your files, of up to \(Limits.sharedTrackSize) each, are sent to the listeners. A row of `tracks` is a preview.",
        flags: [.all],
        examples: ["dj add ~/Music/Low-Water", "dj add @1 @3", "dj add harbour night", "dj add list:party"],
        json: nowJSON
    ) { arguments, context in
        let (now, sources) = try context.answering("Queue") { try $0.rooms.enqueue(arguments.selection) }
        return Reply(
            now.publicJSON,
            saying: "Queued \(sources.count == 1 ? sources[0].label : sources.count.counted("track")).")
    }

    static let djQueue: Command = Command(
        name: "dj queue", summary: "List the queue.", examples: ["dj queue"],
        json: #"as `now`, with {"queue":[{"title","artist","preview","url","current"}…]}"#
    ) { _, context in
        let queue = try context.session.rooms.queue()
        let current = queue.current
        return Reply(queue.json) { console in
            if queue.tracks.isEmpty { return console.notice("The queue is empty. `dj add` fills it.") }
            try Table.printRows(
                Array(queue.tracks.enumerated()), [.fixed, .text(atLeast: 30, weight: 2), .text(atLeast: 20).optional],
                on: console
            ) { position, track in
                [
                    StyledText(position == current ? "♪" : "", .cyan),
                    StyledText(track.label, position == current ? .bold : position < current ? .dim : []),
                    StyledText(track.link ?? "", .dim),
                ]
            }
        }
    }

    static let djRemove: Command = steering("dj remove", "@N…", "Take tracks off the queue.", example: "dj remove @2") {
        arguments, rooms in
        let now: NowPlaying = try rooms.dequeue(rows: arguments.words)
        return Reply(now.publicJSON, saying: "Removed \(Set(arguments.words).count.counted("track")).\n\(now.text)")
    }

    static let djNext: Command = steering("dj next", "", "Skip to the next track.") { try $1.next().reply }
    static let djBack: Command = steering("dj back", "", "Go back to the track before.") { try $1.back().reply }

    static let djSeek: Command = steering(
        "dj seek", "SECONDS", "Jump within the track: 90, 1:30, +10 or -10.", example: "dj seek 1:30"
    ) { arguments, rooms in
        let (seconds, isRelative) = try arguments.time()
        return try rooms.seek(seconds: seconds, isRelative: isRelative).reply
    }

    static let djStop: Command = Command(
        name: "dj stop", summary: "Close the room.", examples: ["dj stop"], json: nowJSON
    ) { _, context in
        let now = try context.session.rooms.close()
        return Reply(now.publicJSON, saying: "The room is closed.")
    }

    private static let lan: Flag = Flag(
        "--lan", "Open a private broker to the local network, behind a password that is part of the address.")

    private static func steering(
        _ name: String, _ operands: String, _ summary: String, example: String? = nil,
        steer: @escaping @Sendable (Arguments, RoomUseCases) throws -> Reply
    ) -> Command {
        Command(
            name: name, operands: operands, takes: operands.isEmpty ? .nothing : .text, summary: summary,
            details: "Every listener follows.", examples: [example ?? name], json: nowJSON
        ) { arguments, context in try steer(arguments, context.session.rooms) }
    }
}
