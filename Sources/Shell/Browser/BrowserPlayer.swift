import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The player, in `browse`. A key only hands it an order, and what came of that is shown when it is known.
extension Browser {
    /// Takes in what the player has said, and returns whether the screen must be drawn again.
    func followPlayer() throws -> Bool {
        let before: NowPlaying = player.now
        var hasChanged: Bool = false
        if let update = player.take() {
            for outcome in update.outcomes {
                switch outcome {
                case .success(let done): if let text = try? report(of: done) { message = [text] }
                case .failure(let failure) where failure.reason == Failure.nothingPlaying("").reason:
                    let canResume: Bool = player.now.queue.position != nil
                    let hint: String = canResume ? "P goes on with the queue." : "Enter plays a track or a station."
                    message = ["Nothing is playing. \(hint, .dim)"]
                case .failure(let failure): show(failure)
                }
            }
            try attempt { hasChanged = try followQueue(hasNewEntries: update.hasNewEntries) }
            hasChanged = hasChanged || !update.outcomes.isEmpty || before.source?.itemID != player.now.source?.itemID
        }
        let shown: PlayingLine? = exchange(&playing, with: player.line)
        if hasChanged || shown?.withoutClock != playing?.withoutClock { return true }
        // Drawing everything each second would flicker, and end a selection that the mouse has made.
        if shown != playing, let row = playingRow { try screen.draw(playingText, atRow: row) }
        return false
    }

    var playingText: StyledText { " \(playing?.whole(width: layout.messageWidth, shown: shown) ?? "")" }

    /// The song under the cursor, and then those that are listed after it.
    func playFromCursor() throws { try changeQueue(.play(Array(ids.dropFirst(itemCursor.position)))) }

    /// The marked items in the order of their marks, or else the one under the cursor. From the sections, all that are listed.
    func addToQueue(isNext: Bool) throws {
        guard let id = currentID else {
            message = ["No item is listed."]
            return
        }
        try changeQueue(.add(focus == .sections ? ids : markedIDs.nonEmpty ?? [id], isNext: isNext))
        marks = Marks()
    }

    /// A station takes the place of the queue.
    func tuneIn(to station: Int) throws {
        let order: PlayerOrder = .tuneIn(station: station)
        if player.now.queue.count > 0 { try changeQueue(order) } else { try player.send(order) }
    }

    /// For every order that a user may then want to take back with `u`.
    func changeQueue(_ order: PlayerOrder) throws {
        try player.send(order)
        queue.wasChangedLast = true
    }

    /// Nil if the line of the player says it all.
    private func report(of done: PlayerOrder.Outcome) throws -> StyledText? {
        let now: NowPlaying = done.now
        switch done.order {
        case .stop: return "Stopped."
        case .volume: return "Volume \(now.volume)"
        case .tuneIn: return "Tuning in to \(now.source?.label ?? "", .bold)"
        case .skip, .seek: return now.state == .stopped ? "The queue has ended." : nil
        case .toggle, .back, .jump, .play: return nil
        case .remove(let entries):
            let kept: String = entries.count == 1 ? "It stays in the library." : "They stay in the library."
            return "Took \(try name(of: entries.map(\.song))) off the queue. \(kept, .dim)"
        case .add(let songs, let isNext):
            let left: String = done.leftOut > 0 ? " Left out \(done.leftOut.counted("item")) with no audio." : ""
            let hint: String =
                now.queue.isOn ? "" : now.state == .stopped ? " P starts the queue." : " . goes on to it."
            return "Queued \(try name(of: songs))\(isNext ? " to play next" : "").\(left + hint, .dim)"
        }
    }

    private func name(of songs: [Int]) throws -> String {
        try (songs.count == 1 ? browsing.items(songs).first?.title.truncated(to: 40).quoted : nil)
            ?? songs.count.counted("song")
    }
}
