import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Keeps timed lyrics in step with the player, until the track or the queue ends, or the user leaves.
struct LyricsFollower {
    private static let interval: Double = 0.1
    private static let seekStep: Double = 10

    let followed: FollowedLyrics
    let context: Context

    private var now: NowPlaying { followed.now }
    private var lyrics: Lyrics? { followed.found?.song.song?.lyrics }
    private var lines: [Lyrics.TimedLine] { lyrics?.timedLines ?? [] }
    private var sungCount: Int { now.position.map { position in lines.count { $0.seconds <= position } } ?? 0 }

    /// Why no line is marked.
    private var remark: String? {
        if followed.isLooking { return "Looking for the lyrics…" }
        if lyrics == nil { return "No lyrics" + (followed.failure.map { ": \($0.reason)." } ?? ".") }
        return lines.isEmpty ? "These lyrics have no timing." : nil
    }

    func run() throws {
        guard context.canAsk && context.console.canDraw else { return try printAsSung() }
        try Screen.take(context.console) { screen in
            while try followed.update() {
                try draw(on: screen)
                guard let event = try? screen.nextEvent(within: Self.interval) else {
                    if Cancellation.isRequested {
                        Cancellation.current?.ignoreControlCSoFar()
                        return
                    }
                    continue
                }
                if event == .key(.character("q")) || event == .key(.escape) { return }
                if case .key(let key) = event { try press(key) }
            }
        }
    }

    private func press(_ key: Key) throws {
        let session: Session = context.session
        switch key {
        case .character(" "): _ = try session.playing.toggle()
        case .character("n") where now.queue.isOn: _ = try session.queue.skip()
        case .character("b") where now.queue.isOn: _ = try session.queue.back()
        case .left where now.queue.isOn: _ = try session.playing.seek(seconds: -Self.seekStep, isRelative: true)
        case .right where now.queue.isOn: _ = try session.playing.seek(seconds: Self.seekStep, isRelative: true)
        default: break
        }
    }

    private func printAsSung() throws {
        var printed: Int = max(0, sungCount - 1)
        var song: Int? = now.source?.songID
        var hasRemarked: Bool = false
        while now.queue.isOn || printed < lines.count, try followed.update() {
            if now.source?.songID != song {
                (song, printed, hasRemarked) = (now.source?.songID, 0, false)
                try context.console.print("")
                try context.console.print("♪ \(now.queueLine ?? now.line)")
            }
            if !hasRemarked, !followed.isLooking, let remark {
                hasRemarked = true
                try context.console.flush()
                context.console.notice(StyledText(remark))
                for line in lyrics?.text.lines ?? [] { try context.console.print(StyledText(String(line))) }
            }
            let sung: Int = sungCount
            // It has gone back, or begun again.
            if sung < printed && now.position != nil { printed = max(0, sung - 1) }
            for line in lines[min(printed, sung)..<sung] { try context.console.print(StyledText(line.text)) }
            try context.console.flush()
            printed = max(printed, sung)
            try Cancellation.sleep(seconds: Self.interval)
        }
    }

    private func draw(on screen: Screen) throws {
        let clock: String = (now.state == .paused ? "paused  " : "") + (now.position ?? 0).asClock
        let keys: String = now.queue.isOn && screen.size.columns >= 80 ? "n skips  q leaves" : "q leaves"
        try screen.draw(
            remark.map { untimed(on: screen, remark: $0) } ?? timed(on: screen),
            left: now.queueLine ?? followed.found?.song.headline.plain ?? now.line, right: "\(clock)  \(keys)")
    }

    private func timed(on screen: Screen) -> [StyledText] {
        let current: Int = sungCount - 1
        let blocks: [[StyledText]] = lines.enumerated().map { number, line in
            let style: Style = number == current ? .match : number < current ? .dim : []
            return StyledText((number == current ? "› " : "  ") + line.text, style).wrapped(
                to: screen.size.columns, hanging: 2)
        }
        let top: Int = max(0, blocks.prefix(max(0, current)).joined().count - screen.height / 3)
        return Array(blocks.joined().dropFirst(top))
    }

    /// Words that do not fit move up evenly as the song goes on.
    private func untimed(on screen: Screen, remark: String) -> [StyledText] {
        let words: [StyledText] = (lyrics?.text.lines ?? []).map { StyledText("  " + $0) }
        let all: [StyledText] = ([StyledText("  " + remark, .dim), ""] + words).flatMap {
            $0.wrapped(to: screen.size.columns, hanging: 2)
        }
        let fraction: Double = ((now.position ?? 0) / max(1, now.duration ?? .infinity)).clamped(to: 0...1)
        let top: Int = Int(fraction * Double(all.count)) - screen.height / 2
        return Array(all.dropFirst(top.clamped(to: 0...max(0, all.count - screen.height))))
    }
}
