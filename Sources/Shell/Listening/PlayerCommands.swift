import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let nowJSON: String =
        #"{"state","station","artist","title","position","duration","volume","preview","room","item","album","repeat","shuffle","sleep","recording"}"#

    static let play: Command = Command(
        name: "play", operands: "[ITEMS|FILE|URL]", takes: .items([.station, .song]),
        summary: "Play songs, a station, a file or an address.",
        details: "It replaces the queue. An album or a list needs no --all, and a search hit in timed lyrics starts at "
            + "its line. In the shell it plays while you go on. As a single command it plays until the end or Ctrl-C. "
            + "A FILE has a / or an audio extension, and may be a folder or a playlist of the library's tracks. "
            + "With only --shuffle or --all it plays every track. It needs mpv.",
        flags: [.all, shuffled],
        examples: [
            "play harbour night", #"play album:"low water""#, "play artist:lanterns --all --shuffle", "play @1",
            "play ~/Music/salt-road.flac", "play --shuffle",
        ], json: nowJSON
    ) { arguments, context in
        guard !arguments.selection.operands.isEmpty || arguments.has(shuffled) || arguments.has(.all) else {
            throw arguments.misuse("it needs ITEMS, FILE or URL")
        }
        let now = try context.answering("Play") {
            try $0.playing.play(arguments.selection, isShuffled: arguments.has(shuffled))
        }
        if now.queue.isOn { return now.songReply.staying(in: context) }
        let verb = now.source?.kind == .station ? "Tuning in to" : "Playing"
        let link = now.source?.link.map { "\nThe whole song is at \($0)" } ?? ""
        return Reply(now.publicJSON, saying: "\(verb) \(now.source?.label ?? "", .bold)\(link, .dim)").staying(
            in: context)
    }

    static let pause: Command = control("pause", summary: "Pause the sound.") { try $0.session.playing.pause().reply }
    static let resume: Command = control("resume", summary: "Go on playing, also where the queue was left.") {
        try $0.session.playing.resume().reply.staying(in: $0)
    }
    static let toggle: Command = control("toggle", summary: "Pause, or go on playing.") {
        try $0.session.playing.toggle().reply.staying(in: $0)
    }
    static let now: Command = control("now", summary: "Say what is playing.") { try $0.session.playing.now().reply }

    static let stop: Command = control("stop", summary: "Stop the sound.") { context in
        let (now, wasPlaying) = try context.session.playing.stop()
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

    static let seek: Command = Command(
        name: "seek", operands: "SECONDS", takes: .text, summary: "Jump within the song: 90, 1:30, +10 or -10.",
        details: "It reaches the player from any terminal.", examples: ["seek 1:30", "seek -10"], json: nowJSON
    ) { arguments, context in
        let (seconds, isRelative) = try arguments.time()
        let now: NowPlaying = try context.session.playing.seek(seconds: seconds, isRelative: isRelative)
        return now.state == .stopped ? now.songReply : now.reply
    }

    static let sleep: Command = Command(
        name: "sleep", operands: "[MINUTES|off]", takes: .text, summary: "Stop the sound after a while.",
        details: "`resume` then goes on with the queue. On its own it says how long is left.",
        examples: ["sleep 30", "sleep 1h30m", "sleep off"], json: nowJSON
    ) { arguments, context in
        let playing: PlayingUseCases = context.session.playing
        let minutes: Double? = arguments.minutes.flatMap { $0 > 0 && $0 <= 1440 ? $0 : nil }
        guard minutes != nil || arguments.operands.isEmpty || arguments.text.lowercased() == "off" else {
            throw arguments.misuse(
                "\(arguments.text.quoted) is not a time to wait",
                "Give minutes or a time of up to 24 hours, as in 30, 45m or 1h30m, or off.")
        }
        let now: NowPlaying =
            try arguments.operands.isEmpty ? playing.now() : playing.sleep(after: minutes.map { $0 * 60 })
        let text: String? = now.sleep.map { "The sound stops in \($0.rounded(.up).asClock)." }
        return Reply(now.publicJSON, saying: StyledText(text ?? "The sleep timer is off."))
    }

    static let heard: Command = Command(
        name: "heard", operands: "[QUERY]", takes: .text,
        summary: "List the songs that stations announced.",
        details: "The newest come first, as rows for `lyrics @1` and `save @1`.", flags: [.limit],
        examples: ["heard", "heard lanterns"],
        json: #"{"heard":[{"artist","title","station","time"}…]}"#
    ) { try SearchPageView(page: $1.session.searching.search($0.search(.heard))).reply }

    private static let shuffled: Flag = Flag("--shuffle", "Play the songs in a random order.")

    private static func control(
        _ name: String, summary: String, run: @escaping @Sendable (Context) throws -> Reply
    ) -> Command {
        Command(
            name: name, summary: summary, details: "It reaches the player from any terminal.",
            examples: [name], json: nowJSON
        ) { _, context in try run(context) }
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
