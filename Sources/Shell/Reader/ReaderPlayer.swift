import ShelfApp
import Support
import Terminal
import TextTools

/// What the reader's status line says of the player. It has no clock, which would draw the eye from the page.
struct ReaderPlaying {
    var line: PlayingLine?
    /// What a key has just done, or a station's new song in full. It is a notice that ends by itself.
    var remark: (text: String, end: Deadline)?
}

/// The player, in the reader.
extension Reader {
    /// Returns whether it is one of the player's.
    func pressForPlayer(_ key: Key) throws -> Bool {
        guard let order = PlayerKeys.order(for: key) else { return false }
        try player.send(order)
        return true
    }

    func show(news line: String) {
        if PlayingLine.isNews(line) { message = line } else { playing.remark = (line, Deadline(in: 5)) }
    }

    /// Returns whether the status line has changed.
    func followPlayer() -> Bool {
        let before: (line: PlayingLine?, remark: String?, message: String?) = (
            playing.line, playing.remark?.text, message
        )
        if playing.remark?.end.hasPassed == true { playing.remark = nil }
        for outcome in player.take()?.outcomes ?? [] {
            switch outcome {
            case .success(let done): playing.remark = Self.remark(on: done).map { ($0, Deadline(in: 2)) }
            case .failure(let failure): message = Self.status(for: failure)
            }
        }
        playing.line = player.line?.withoutClock
        return (playing.line, playing.remark?.text, message) != before
    }

    private static func remark(on done: PlayerOrder.Outcome) -> String? {
        switch done.order {
        case .volume: "Volume \(done.now.volume)"
        case .stop: "Stopped."
        case .seek, .skip: done.now.state == .stopped ? "The queue has ended." : done.seekClock
        default: nil
        }
    }
}

extension PlayerOrder.Outcome {
    fileprivate var seekClock: String? { if case .seek = order { now.clock.map { "♪ " + $0 } } else { nil } }
}
