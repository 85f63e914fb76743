import Listening
import Model
import Support
import Terminal
import TextTools

/// Keeps timed lyrics in step with the player, until the track ends or the user leaves.
struct LyricsFollower {
    private static let interval: Double = 0.1

    let found: FoundLyrics
    let context: Context

    private var lines: [Lyrics.TimedLine] { found.song.song?.lyrics.timedLines ?? [] }

    func run() throws {
        let first = try context.player.send(.now)
        let obstacle: String? =
            if first.state == .stopped { "nothing is playing" } else if lines.isEmpty {
                "these lyrics have no timing"
            } else if first.station != nil
                || first.source?.kind == .preview
            { "a live stream or a preview does not say where in the song it is" } else { nil }
        if let obstacle {
            throw Failure(
                .invalid, "follow \(found.song.title.quoted)", because: obstacle,
                remedy: "Without --follow, `lyrics` shows them all.")
        }
        guard context.canAsk && context.console.canDraw else { return try printAsSung(first) }
        try Screen.take(context.console) { screen in
            while let now = try playing(first) {
                try draw(now, on: screen)
                guard let event = try? screen.nextEvent(within: Self.interval) else {
                    if Cancellation.isRequested {
                        Cancellation.current?.ignoreControlCSoFar()
                        return
                    }
                    continue
                }
                if event == .key(.character("q")) || event == .key(.escape) { return }
                if event == .key(.character(" ")) { try context.player.send(now.state == .paused ? .resume : .pause) }
            }
        }
    }

    /// Nil once something else is playing, or nothing.
    private func playing(_ first: NowPlaying) throws -> NowPlaying? {
        let now = try context.player.send(.now)
        return now.source?.addresses == first.source?.addresses ? now : nil
    }

    private func sungCount(_ now: NowPlaying) -> Int {
        now.position.map { position in lines.count { $0.seconds <= position } } ?? 0
    }

    private func printAsSung(_ first: NowPlaying) throws {
        var printed = max(0, sungCount(first) - 1)
        while printed < lines.count, let now = try playing(first) {
            let sung = sungCount(now)
            for line in lines[min(printed, sung)..<sung] { try context.console.print(StyledText(line.text)) }
            try context.console.flush()
            printed = max(printed, sung)
            try Cancellation.sleep(seconds: Self.interval)
        }
    }

    private func draw(_ now: NowPlaying, on screen: Screen) throws {
        let current = sungCount(now) - 1
        let blocks: [[StyledText]] = lines.enumerated().map { number, line in
            let style: Style = number == current ? .match : number < current ? .dim : []
            return StyledText((number == current ? "› " : "  ") + line.text, style).wrapped(
                to: screen.size.columns, hanging: 2)
        }
        let top = max(0, blocks.prefix(max(0, current)).joined().count - screen.height / 3)
        let clock = (now.state == .paused ? "paused  " : "") + (now.position ?? 0).asClock
        try screen.draw(
            Array(blocks.joined().dropFirst(top)), left: found.song.headline.plain, right: "\(clock)  q leaves")
    }
}
