import Listening
import Model
import Rooms
import Support
import Terminal
import TextTools

extension Command {
    static let djStart: Command = Command(
        name: "dj start", group: .rooms, operands: "NAME", takes: .text,
        summary: "Open a room, and print the address to join.",
        details: "With no `config broker`, it runs a private mosquitto that only this machine can reach.", flags: [lan],
        examples: ["dj start Friday Night", "dj start Kitchen --lan"], json: #"{"name","address"}"#
    ) { arguments, context in
        let name = try RoomRequest.checked(name: arguments.text)
        let request = RoomRequest.start(
            name: name, broker: arguments.has(lan) ? nil : try context.configuredBroker(),
            isOpenToNetwork: arguments.has(lan),
            nickname: try context.nickname)
        let address =
            try context.waiting(for: "the broker") { try context.player.send(request.forPlayer) }.room?.details[
                "address"
            ].string ?? ""
        return Reply(["name": JSON(name), "address": JSON(address)]) { console in
            try console.say("Opened \(name, .bold). `dj add` queues tracks, and friends join with:")
            // Never wrapped, so that it can be copied.
            try console.print("  \("join \(address)", .cyan)")
        }.staying(in: context)
    }

    static let djAdd: Command = Command(
        name: "dj add", group: .rooms, operands: "TRACK…", takes: .path,
        summary: "Queue files, folders, addresses, stations or tracks.",
        details:
            "Playing starts with the first. Your files, of up to \(Wire.trackLimit) each, are sent to the listeners. A row of `tracks` is a preview.",
        examples: ["dj add ~/Music/Low-Water", "dj add @1 @3", "dj add harbour night"], json: nowJSON
    ) { arguments, context in
        guard try context.player.send(.now).room != nil else { throw Failure.notInRoom }
        let programmes = try tracks(arguments, context)
        let queued = try context.withProgress { progress in
            try programmes.enumerated().map { number, programme in
                progress(Progress("Preparing tracks", done: number, of: programmes.count))
                return try QueuedTrack(programme)
            }
        }
        let now = try context.player.send(RoomRequest.add(queued).forPlayer)
        return Reply(
            now.publicJSON,
            saying: "Queued \(programmes.count == 1 ? programmes[0].label : programmes.count.counted("track")).")
    }

    static let djQueue: Command = Command(
        name: "dj queue", group: .rooms, summary: "List the queue.", examples: ["dj queue"],
        json: #"as `now`, with "queue":[{"title","artist","preview","url","current"}…]"#
    ) { _, context in
        let now = try context.player.send(RoomRequest.queue.forPlayer)
        let queue = Array((now.room?.details["queue"].array ?? []).compactMap { QueuedTrack(json: $0) }.enumerated())
        let current = now.room?.details["current"].int ?? 0
        context.rows.replace(with: queue.map { .queued($0.element.id) })
        let entries: [JSON] = queue.map { position, track in
            [
                "title": JSON(track.source.song?.title ?? track.source.name),
                "artist": JSON(track.source.song?.artist.nonEmpty),
                "preview": JSON(track.source.kind == .preview), "url": JSON(track.source.link),
                "current": JSON(position == current),
            ]
        }
        return Reply(now.publicJSON.adding(["queue": .array(entries)])) { console in
            if queue.isEmpty { return console.notice("The queue is empty. `dj add` fills it.") }
            try Table.printRows(
                queue, [.fixed, .text(atLeast: 30, weight: 2), .text(atLeast: 20).optional], on: console
            ) { position, track in
                [
                    StyledText(position == current ? "♪" : "", .cyan),
                    StyledText(track.source.label, position == current ? .bold : position < current ? .dim : []),
                    StyledText(track.source.link ?? "", .dim),
                ]
            }
        }
    }

    static let djRemove: Command = steering("dj remove", "@N…", "Take tracks off the queue.", example: "dj remove @2") {
        arguments, context in
        .remove(
            ids: try arguments.words.map { word in
                guard case .queued(let id) = try ResultRows.number(word).map(context.rows.row) else {
                    throw arguments.misuse("\(word.quoted) is not a row of `dj queue`")
                }
                return id
            })
    }

    static let djNext: Command = steering("dj next", "", "Skip to the next track.") { _, _ in .next }
    static let djBack: Command = steering("dj back", "", "Go back to the track before.") { _, _ in .back }

    static let djSeek: Command = steering(
        "dj seek", "SECONDS", "Jump within the track: 90, 1:30, +10 or -10.", example: "dj seek 1:30"
    ) { arguments, _ in
        let sign = arguments.text.first.flatMap { "+-".contains($0) ? $0 : nil }
        let parts = arguments.text.dropFirst(sign == nil ? 0 : 1).split(
            separator: ":", omittingEmptySubsequences: false)
        let numbers = parts.compactMap { Double($0) }.filter { (0...1e6).contains($0) }
        guard numbers.count == parts.count, numbers.count <= 3 else {
            throw arguments.misuse("\(arguments.text.quoted) is not a time")
        }
        return .seek(seconds: numbers.reduce(0) { $0 * 60 + $1 } * (sign == "-" ? -1 : 1), isRelative: sign != nil)
    }

    static let djStop: Command = Command(
        name: "dj stop", group: .rooms, summary: "Close the room.", examples: ["dj stop"], json: nowJSON
    ) { _, context in
        let now = try context.player.send(RoomRequest.close.forPlayer)
        return Reply(now.publicJSON, saying: "The room is closed.")
    }

    private static let lan: Flag = Flag(
        "--lan", "Open a private broker to the local network, behind a password that is part of the address.")

    private static func steering(
        _ name: String, _ operands: String, _ summary: String, example: String? = nil,
        request: @escaping @Sendable (Arguments, Context) throws -> RoomRequest
    ) -> Command {
        Command(
            name: name, group: .rooms, operands: operands, takes: operands.isEmpty ? .nothing : .text, summary: summary,
            details: "Every listener follows.", examples: [example ?? name], json: nowJSON
        ) { arguments, context in try context.player.send(request(arguments, context).forPlayer).reply }
    }

    /// Each operand is a track, unless they are all plain words, which together name a station.
    private static func tracks(_ arguments: Arguments, _ context: Context) throws -> [PlayableSource] {
        let arePlain = arguments.words.allSatisfy {
            !Playable.looksLikeFile($0) && !Path($0).exists && ResultRows.number($0) ?? Selection.number($0) == nil
        }
        let groups =
            arePlain ? [arguments.operands] : arguments.words.flatMap(Path.expanding).map { [Query.Argument($0)] }
        return try groups.flatMap { operands -> [PlayableSource] in
            guard operands.count == 1, case let folder = Path(operands[0].text), folder.isFolder else {
                return [try Playable(Selection(arguments, context, kinds: [.station], operands: operands)).programme]
            }
            var walk = FolderWalk()
            try walk.enter(folder)
            let files = walk.files.filter { PlayableSource.audioExtensions.contains($0.fileExtension) }
            guard !files.isEmpty else {
                throw Failure(
                    .notFound, "queue \(folder)", because: "it holds no audio files", remedy: "Name another folder.")
            }
            return try files.map { (SortKey.of(name: $0.relative(to: folder)?.description ?? ""), $0) }
                .sorted { $0.0.lexicographicallyPrecedes($1.0) }.map { try PlayableSource(file: $0.1) }
        }
    }
}
