import LibraryCore
import Listening
import Support
import Terminal
import TextTools

extension Command {
    static let nowJSON: String =
        #"{"state","station","artist","title","position","duration","volume","preview","room"}"#

    static let play: Command = Command(
        name: "play", group: .online, operands: "ITEM|FILE|URL", takes: .items([.station]),
        summary: "Play a station, a file or an address.",
        details: "In the shell it plays while you go on. As a single command it plays until the end or Ctrl-C. "
            + "A FILE has a / or an audio extension. It needs mpv.",
        examples: ["play harbour night", "play @1", "play ~/Music/salt-road.flac"], json: nowJSON
    ) { arguments, context in
        let now: NowPlaying =
            switch try Playable(Selection(arguments, context, kinds: [.station])) {
            case .station(let item, let origins): try context.player.play(station: item, origins: origins)
            case .other(let programme): try context.player.send(.play(programme))
            }
        let verb = now.programme?.kind == .station ? "Tuning in to" : "Playing"
        let link = now.programme?.link.map { "\nThe whole song is at \($0)" } ?? ""
        return Reply(now.publicJSON, saying: "\(verb) \(now.programme?.label ?? "", .bold)\(link, .dim)").staying(
            in: context)
    }

    static let pause: Command = control("pause", .pause, summary: "Pause the sound.")
    static let resume: Command = control("resume", .resume, summary: "Go on playing.")
    static let stop: Command = control("stop", .stop, summary: "Stop the sound.")
    static let now: Command = control("now", .now, summary: "Say what is playing.")

    static let volume: Command = Command(
        name: "volume", group: .online, operands: "[0-100]", takes: .text, summary: "Show or set the volume.",
        details: "It is remembered. +10 and -10 change it by that much.", examples: ["volume 60", "volume -10"],
        json: nowJSON
    ) { arguments, context in
        var now = try context.player.send(.now)
        if !arguments.operands.isEmpty {
            let isRelative = arguments.text.first.map("+-".contains) == true
            guard let number = Int(arguments.text), (isRelative ? -100...100 : 0...100).contains(number) else {
                throw arguments.misuse("the volume cannot be \(arguments.text.quoted)", "Give a number from 0 to 100.")
            }
            now = try context.player.setVolume(isRelative ? (now.volume + number).clamped(to: 0...100) : number)
        }
        return Reply(now.publicJSON, saying: "Volume \(now.volume)")
    }

    static let heard: Command = Command(
        name: "heard", group: .online, operands: "[QUERY]", takes: .text,
        summary: "List the songs that stations announced.",
        details: "The newest come first, as rows for `lyrics @1` and `save @1`.", flags: [.limit],
        examples: ["heard", "heard lanterns"],
        json: #"{"heard":[{"artist","title","station","time"}…]}"#
    ) { try Sequel(.heard, $0, usualLimit: 200).run($1) }

    private static func control(_ name: String, _ request: PlayerRequest, summary: String) -> Command {
        Command(
            name: name, group: .online, summary: summary, details: "It reaches the player from any terminal.",
            examples: [name], json: nowJSON
        ) {
            _, context in try context.player.send(request).reply
        }
    }
}

/// What `ITEM|FILE|URL` names.
enum Playable {
    case station(Item, origins: [Origin])
    case other(Programme)

    init(_ selection: Selection) throws {
        let text = selection.operands.map(\.text).joined(separator: " ")
        let library = try selection.context.library
        let row = try selection.row()
        let looksLikeFile = text.contains("/") || Programme.audioExtensions.contains(Path(text).fileExtension)
        if case .track(let preview) = row {
            guard !preview.addresses.isEmpty else {
                throw Failure(
                    .notFound, "play \(preview.name.quoted)", because: "the store has no preview of it",
                    remedy: "Try another row.")
            }
            self = .other(preview)
        } else if case .result(let draft) = row, draft.item.kind == .station {
            self = .station(try library.saved(draft) ?? draft.item, origins: draft.origin.map { [$0] } ?? [])
        } else if text.contains("://") {
            self = .other(try Programme(address: text))
        } else if try looksLikeFile
            && (Path(text).exists || library.ids(titled: Query(selection.operands), kinds: [.station]).isEmpty)
        {
            // A station may be called "AC/DC Radio".
            self = .other(try Programme(file: Path(text)))
        } else {
            let item = try selection.item()
            self = .station(item, origins: try library.origins(of: item.id).map(\.origin))
        }
    }
}

extension Sequel {
    func listHeard(after earlier: [Row], _ context: Context) throws -> Reply {
        let found = try context.library.heard(matching: Query(operands), limit: limit + 1, skipping: earlier.count)
        let songs = Array(found.prefix(limit))
        context.rows.replace(
            with: earlier + songs.map { .heard(SongName(artist: $0.artist, title: $0.title)) }, sequel: self)
        return Reply(["heard": .array(songs.map(\.json))]) { console in
            if songs.isEmpty {
                return console.notice(
                    operands.isEmpty && earlier.isEmpty
                        ? "Nothing heard yet. `play` a station." : "No more heard songs match.")
            }
            let columns: [Table.Column] = [.text(atLeast: 24, weight: 3), .fixed, .text(atLeast: 10).optional]
            try Table.printRows(songs, columns, from: earlier.count + 1, on: console) { song in
                let time = song.time.formatted(song.time.day == Timestamp.now.day ? "%H:%M" : "%Y-%m-%d")
                return [
                    "\(song.title)\(song.artist.isEmpty ? "" : " · " + song.artist, .dim)", StyledText(time, .dim),
                    StyledText(song.station, .dim),
                ]
            }
            if found.count > limit { console.hint("`more` shows earlier ones.") }
        }
    }
}
