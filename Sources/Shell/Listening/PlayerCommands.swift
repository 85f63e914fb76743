import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let nowJSON: String =
        #"{"state","station","artist","title","position","duration","volume","preview","room"}"#

    static let play: Command = Command(
        name: "play", operands: "ITEM|FILE|URL", takes: .items([.station]),
        summary: "Play a station, a file or an address.",
        details: "In the shell it plays while you go on. As a single command it plays until the end or Ctrl-C. "
            + "A FILE has a / or an audio extension. It needs mpv.",
        examples: ["play harbour night", "play @1", "play ~/Music/salt-road.flac"], json: nowJSON
    ) { arguments, context in
        let now = try context.answering { try $0.playing.play(arguments.selection) }
        let verb = now.source?.kind == .station ? "Tuning in to" : "Playing"
        let link = now.source?.link.map { "\nThe whole song is at \($0)" } ?? ""
        return Reply(now.publicJSON, saying: "\(verb) \(now.source?.label ?? "", .bold)\(link, .dim)").staying(
            in: context)
    }

    static let pause: Command = control("pause", summary: "Pause the sound.") { try $0.pause().reply }
    static let resume: Command = control("resume", summary: "Go on playing.") { try $0.resume().reply }
    static let now: Command = control("now", summary: "Say what is playing.") { try $0.now().reply }

    static let stop: Command = control("stop", summary: "Stop the sound.") { playing in
        let (now, wasPlaying) = try playing.stop()
        return wasPlaying ? Reply(now.publicJSON, saying: "Stopped.") : now.reply
    }

    static let volume: Command = Command(
        name: "volume", operands: "[0-100]", takes: .text, summary: "Show or set the volume.",
        details: "It is remembered. +10 and -10 change it by that much.", examples: ["volume 60", "volume -10"],
        json: nowJSON
    ) { arguments, context in
        let now: NowPlaying
        if arguments.operands.isEmpty {
            now = try context.session.playing.now()
        } else {
            let isRelative = arguments.text.first.map("+-".contains) == true
            guard let number = Int(arguments.text), (isRelative ? -100...100 : 0...100).contains(number) else {
                throw arguments.misuse("the volume cannot be \(arguments.text.quoted)", "Give a number from 0 to 100.")
            }
            now = try context.session.playing.setVolume(number, isRelative: isRelative)
        }
        return Reply(now.publicJSON, saying: "Volume \(now.volume)")
    }

    static let heard: Command = Command(
        name: "heard", operands: "[QUERY]", takes: .text,
        summary: "List the songs that stations announced.",
        details: "The newest come first, as rows for `lyrics @1` and `save @1`.", flags: [.limit],
        examples: ["heard", "heard lanterns"],
        json: #"{"heard":[{"artist","title","station","time"}…]}"#
    ) { try SearchPageView(page: $1.session.searching.search($0.search(.heard))).reply }

    private static func control(
        _ name: String, summary: String, run: @escaping @Sendable (PlayingUseCases) throws -> Reply
    ) -> Command {
        Command(
            name: name, summary: summary, details: "It reaches the player from any terminal.",
            examples: [name], json: nowJSON
        ) { _, context in try run(context.session.playing) }
    }
}

extension Reply {
    /// As a single command, the process that makes the sound stays until the end or Ctrl-C.
    func staying(in context: Context) -> Reply {
        guard context.mode == .single else { return self }
        var reply = self
        reply.afterwards = { try context.session.playing.waitUntilSilent(onNews: context.console.showNews) }
        return reply
    }
}
