import ShelfApp
import Support
import Terminal
import TextTools

extension NowPlaying {
    var reply: Reply { Reply(publicJSON, saying: text) }

    /// After a change of song.
    var songReply: Reply {
        guard let queueLine else { return Reply(publicJSON, saying: "The queue has ended.") }
        let start: String? = position.flatMap { $0 >= 1 ? "from \($0.asClock)" : nil }
        let facts: [String] = [start, state == .paused ? state.rawValue : nil].compactMap { $0 }
        return Reply(publicJSON, saying: "\("♪", .cyan) \(queueLine)\(facts.map { " · \($0)" }.joined(), .dim)")
    }

    /// How the queue plays, where that is not plainly through once.
    var modes: [String] {
        [queue.isShuffled ? "shuffled" : nil, queue.repeatMode == .off ? nil : "repeat \(queue.repeatMode.rawValue)"]
            .compactMap { $0 }
    }

    /// Nil while it simply plays. A file has nothing to connect to, and sounds in a moment.
    var stateName: String? {
        state == .playing || (state == .connecting && source?.kind == .file) ? nil : state.rawValue
    }

    var text: StyledText {
        let roomLine: StyledText =
            room.map {
                "\n  \($0.name, .bold)\(" · \($0.listeners.grouped) listening · \($0.up) up, \($0.down) down", .dim)"
            } ?? ""
        guard state != .stopped else {
            let hint: String? =
                room == nil ? queue.place.map { " `resume` goes on with the queue, at song \($0)." } : nil
            return "Nothing is playing.\(hint ?? "", .dim)\(roomLine)"
        }
        let named: [String?] = [
            stateName, source?.songID == nil ? nil : song?.album, clock,
            "volume \(volume)", sleep.map { "sleep in \($0.rounded(.up).asClock)" },
        ]
        let facts: [String] = named.compactMap { $0 } + (queue.isOn ? modes : [])
        let below: StyledText = "\(recordingLine)\(roomLine)"
        return "\("♪", .cyan) \(queueLine ?? line)\n  \(facts.joined(separator: " · "), .dim)\(below)"
    }

    private var recordingLine: StyledText {
        guard let recording else { return "" }
        guard recording.isOn else { return "\n  The recording has failed.\(" `record stop` says why.", .dim)" }
        return "\n  \("●", .red) recording\(" into \(recording.folder.abbreviated)", .dim)"
    }
}
