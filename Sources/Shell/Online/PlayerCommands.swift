import Listening
import Model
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
        let verb = now.source?.kind == .station ? "Tuning in to" : "Playing"
        let link = now.source?.link.map { "\nThe whole song is at \($0)" } ?? ""
        return Reply(now.publicJSON, saying: "\(verb) \(now.source?.label ?? "", .bold)\(link, .dim)").staying(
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
    ) { try PagedSearch(.heard, $0, usualLimit: 200).run($1) }

    private static func control(_ name: String, _ request: PlayerRequest, summary: String) -> Command {
        Command(
            name: name, group: .online, summary: summary, details: "It reaches the player from any terminal.",
            examples: [name], json: nowJSON
        ) {
            _, context in
            let wasPlaying = try request == .stop && context.player.send(.now).state != .stopped
            let now = try context.player.send(request)
            return wasPlaying ? Reply(now.publicJSON, saying: "Stopped.") : now.reply
        }
    }
}
