import LibraryStore
import Listening
import Model
import Support

/// What a `PlayerRemote` can ask of the player.
package enum PlayerOrder: Sendable {
    case toggle, stop, skip, back
    case seek(by: Double)
    case volume(by: Int)
    case tuneIn(station: Int)
    /// These two take any items, and leave out those that are no songs with audio.
    case play([Int])
    case add([Int], isNext: Bool)
    case jump(QueueEntry)
    case remove([QueueEntry])

    /// What came of one.
    package struct Outcome: Sendable {
        /// As it was carried out, without the items that were left out.
        package let order: PlayerOrder
        package let now: NowPlaying
        package var leftOut: Int = 0
    }

    /// One for both, so that a key which is held down does not run on after it is let go.
    func joined(with next: PlayerOrder) -> PlayerOrder? {
        switch (self, next) {
        case (.seek(let first), .seek(let second)) where first * second > 0: .seek(by: first + second)
        case (.volume(let first), .volume(let second)) where first * second > 0: .volume(by: first + second)
        default: nil
        }
    }

    func carryOut(in session: Session) throws -> Outcome {
        func send(_ request: QueueRequest) throws -> NowPlaying { try session.player.send(.queue(request)) }
        let now: NowPlaying
        switch self {
        case .toggle: now = try session.playing.toggle()
        case .stop: now = try session.playing.stop().now
        case .skip: now = try session.queue.skip()
        case .back: now = try session.queue.back()
        case .seek(let seconds): now = try session.playing.seek(seconds: seconds, isRelative: true)
        case .volume(let step): now = try session.playing.setVolume(step, isRelative: true)
        case .tuneIn(let station): now = try session.playing.play(Selection(ids: [station], to: "play"))
        case .jump(let entry): now = try send(.jump(entry))
        case .remove(let entries): now = try send(.remove(entries))
        case .play(let ids):
            let songs: [Int] = Array(try Self.songs(among: ids, to: "play", in: session).prefix(QueueRequest.mostSongs))
            now = try send(.play(songs, isShuffled: false, seconds: 0))
            return Outcome(order: .play(songs), now: now, leftOut: ids.count - songs.count)
        case .add(let ids, let isNext):
            let songs: [Int] = try Self.songs(among: ids, to: "queue", in: session)
            try QueueRequest.checkSize(songs.count)
            now = try send(.add(songs, isNext: isNext))
            return Outcome(order: .add(songs, isNext: isNext), now: now, leftOut: ids.count - songs.count)
        }
        return Outcome(order: self, now: now)
    }

    /// Never empty.
    private static func songs(among ids: [Int], to verb: String, in session: Session) throws -> [Int] {
        if let songs = try session.library.tracks(among: ids).nonEmpty { return songs }
        throw Failure(
            .notFound, "\(verb) \(ids.count == 1 ? "it" : "them")",
            because: "the queue holds only songs that have an audio file", remedy: "")
    }
}
