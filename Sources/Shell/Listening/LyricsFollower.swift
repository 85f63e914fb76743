import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Keeps timed lyrics in step with the player, until the track ends or the user leaves.
struct LyricsFollower {
    private static let interval: Double = 0.1

    let found: FoundLyrics
    let context: Context

    private var lyrics: LyricsUseCases { context.session.lyrics }
    private var lines: [Lyrics.TimedLine] { found.song.song?.lyrics.timedLines ?? [] }

    func run() throws {
        let first = try lyrics.startFollowing(found)
        guard context.canAsk && context.console.canDraw else { return try printAsSung(first) }
        try Screen.take(context.console) { screen in
            while let now = try lyrics.follow(from: first) {
                try draw(now, on: screen)
                guard let event = try? screen.nextEvent(within: Self.interval) else {
                    if Cancellation.isRequested {
                        Cancellation.current?.ignoreControlCSoFar()
                        return
                    }
                    continue
                }
                if event == .key(.character("q")) || event == .key(.escape) { return }
                guard event == .key(.character(" ")) else { continue }
                _ = try now.state == .paused ? context.session.playing.resume() : context.session.playing.pause()
            }
        }
    }

    private func sungCount(_ now: NowPlaying) -> Int {
        now.position.map { position in lines.count { $0.seconds <= position } } ?? 0
    }

    private func printAsSung(_ first: NowPlaying) throws {
        var printed = max(0, sungCount(first) - 1)
        while printed < lines.count, let now = try lyrics.follow(from: first) {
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
