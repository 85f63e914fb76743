import Listening
import Support
import Terminal
import TextTools

extension NowPlaying {
    var reply: Reply { Reply(publicJSON, saying: text) }

    /// The contract's form.
    var publicJSON: JSON {
        [
            "state": JSON(state.rawValue), "station": JSON(station), "artist": JSON(song?.artist.nonEmpty),
            "title": JSON(song?.title),
            "position": JSON(position), "duration": JSON(duration), "volume": JSON(volume),
            "preview": JSON(source?.kind == .preview),
            "room": room?.json ?? .null,
        ]
    }

    /// A preview's song has the length of the whole song, which is not what is playing.
    private var duration: Double? { source?.kind == .preview ? nil : song?.duration }

    private var text: StyledText {
        let roomLine: StyledText =
            room.map {
                "\n  \($0.name, .bold)\(" · \($0.listeners.grouped) listening · \($0.up) up, \($0.down) down", .dim)"
            } ?? ""
        guard state != .stopped else { return "Nothing is playing.\(roomLine)" }
        let clock = position.map { $0.asClock + (duration.map { " of \($0.asClock)" } ?? "") }
        let facts = [state == .playing ? nil : state.rawValue, clock, "volume \(volume)"].compactMap { $0 }
        return "\("♪", .cyan) \(line)\n  \(facts.joined(separator: " · "), .dim)\(roomLine)"
    }
}

extension Reply {
    /// As a single command, the process that makes the sound stays until the end or Ctrl-C.
    func staying(in context: Context) -> Reply {
        guard context.mode == .single else { return self }
        var reply = self
        reply.afterwards = {
            let player = try context.player
            while player.isHosting && !Cancellation.isRequested {
                _ = player.news.signal.isReady(within: 0.25)
                context.console.showNews()
            }
            context.console.showNews()
            return !player.hasFailed
        }
        return reply
    }
}
