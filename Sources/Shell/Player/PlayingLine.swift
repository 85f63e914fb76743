import ShelfApp
import Support
import Terminal
import TextTools

/// What is playing, for a line of a full screen.
struct PlayingLine: Equatable {
    private static let sign: String = "♪ "
    private static let narrowestName: Int = 24

    /// Nil while it simply plays.
    private var state: String?
    /// From the fullest to the shortest.
    private var names: [String] = []
    /// From the one that matters most.
    private var facts: [String] = []
    private(set) var clock: String?

    /// Nil if nothing is playing.
    init?(_ now: NowPlaying, isSilent: Bool = false) {
        guard !isSilent else {
            names = ["The player does not answer", "No answer"]
            return
        }
        guard now.state != .stopped else { return nil }
        state = now.stateName
        if let song = now.song, now.source?.kind != .preview {
            let named: String = song.title + (song.artist.isEmpty ? "" : " · " + song.artist)
            names = ((now.station ?? now.room?.name).map { ["\($0): \(named)"] } ?? []) + [named, song.title]
        } else {
            names = [now.line]
        }
        clock = now.station == nil ? now.clock : nil
        let place: String? = now.queue.isOn && now.queue.count > 1 ? now.queue.place.map { "song " + $0 } : nil
        let sleep: String? = now.sleep.map { "sleep in \(Int(($0 / 60).clamped(to: 0...1e6).rounded(.up))) min" }
        facts = [place, sleep].compactMap { $0 } + (now.queue.isOn ? now.modes : []) + ["volume \(now.volume)"]
    }

    /// A change of song is no news on a screen that has this line.
    static func isNews(_ announcement: String) -> Bool { !announcement.hasPrefix(sign) }

    var withoutClock: PlayingLine {
        var line: PlayingLine = self
        line.clock = nil
        return line
    }

    /// The fullest that fits.
    /// - Parameter shown: Cuts a name to a width, and puts it in order.
    func brief(within room: Int, shown: (String, Int) -> String) -> String {
        let lead: String = Self.sign + (state.map { $0 + ": " } ?? "")
        let left: Int = room - lead.displayWidth
        guard left >= 4 else { return (Self.sign + (state ?? "")).trimmed.truncated(to: max(1, room)) }
        return lead + shown((names.first { $0.displayWidth <= left } ?? names.last ?? "").singleLine, left)
    }

    /// With the clock at the right, and before that as many facts as leave the name whole.
    func whole(width: Int, shown: (String, Int) -> String) -> StyledText {
        let wanted: Int = brief(within: .max, shown: { text, _ in text }).displayWidth + 2
        var right: String = clock.flatMap { $0.count + min(wanted, Self.narrowestName) <= width ? $0 : nil } ?? ""
        var taken: [String] = []
        for fact in facts where wanted + (taken + [fact, right]).joined(separator: " · ").displayWidth <= width {
            taken.append(fact)
        }
        right = (taken + [right]).filter { !$0.isEmpty }.joined(separator: " · ")
        let left: String = brief(within: width - (right.isEmpty ? 0 : right.displayWidth + 2), shown: shown)
        let name: StyledText = "\(String(left.prefix(1)), .cyan)\(String(left.dropFirst()), state == nil ? [] : .dim)"
        return "\(name.fitted(to: max(0, width - right.displayWidth)))\(right, .dim)"
    }
}

extension PlayerRemote {
    var line: PlayingLine? { PlayingLine(now, isSilent: isSilent) }
}

extension NowPlaying {
    /// `1:05 of 3:40`
    var clock: String? { position.map { $0.asClock + (duration.map { " of \($0.asClock)" } ?? "") } }
}
