import LibraryStore
import Listening
import Model
import Support

/// The player, for clients that ask again and again and know items only by their ids.
///
/// A player that does not answer is asked once. Until it has answered, everything here fails at once.
package final class RemoteControl {
    package enum Order {
        case pause, resume, skip, back, stop, clear
        case seek(to: Double)
        case volume(Int)
        case shuffle(Bool)
        case repeating(RepeatMode)
        /// Songs in their order, or one station.
        case play([Int], isShuffled: Bool)
        case add([Int], isNext: Bool)
        /// These two take the key of an entry of the queue.
        case jump(Int)
        case remove(Int)
    }

    package struct Status {
        let now: NowPlaying
        /// Changes whenever the queue's entries do.
        let queueVersion: String
        /// The song that is on, or that `resume` goes on with.
        let song: ShownItem?
        /// Why this process's player has stopped by itself.
        let failure: String?
    }

    package struct QueuePage {
        let total: Int
        let version: String
        /// An item is nil if it has been removed.
        let entries: [(entry: QueueEntry, item: Item?, isCurrent: Bool)]
    }

    /// Only the one look that is under way touches it.
    private final class Eye: @unchecked Sendable {
        var observer: PlayerObserver

        init(on folder: LibraryFolder) { observer = PlayerObserver(of: folder, wantsEntries: true) }
    }

    private typealias Sight = (now: NowPlaying, entries: [QueueEntry]?)

    private static let patience: Double = 2
    /// For a player that is suspended between a look and the order.
    private static let patienceForOrders: Double = 5
    private static let mostNews: Int = 3

    private let session: Session
    private let eye: Eye
    private var unanswered: Errand<Sight>?
    private var entries: [QueueEntry] = []
    private var version: String = ""
    /// What this process's player has said since it last named a song.
    private var news: [String] = []

    package init(in session: Session) {
        self.session = session
        eye = Eye(on: session.folder)
    }

    package func status() throws -> Status {
        let player: PlayerControl = try session.player
        player.patience = Self.patienceForOrders
        var now: NowPlaying = try look()
        // Only the library knows a stopped player's volume.
        if now.state == .stopped { now = try session.playing.now() }
        let hasFailed: Bool = player.hasFailed
        for line in player.news.take() { news = line.hasPrefix("♪") ? [] : news.suffix(Self.mostNews - 1) + [line] }
        if now.state != .stopped && !player.isHosting { news = [] }
        let waiting: Int? = now.state == .stopped ? now.queue.position.flatMap { entries[safe: $0]?.song } : nil
        let song: Item? = try (now.source?.songID ?? waiting).flatMap { try session.library.items([$0]).first }
        return Status(
            now: now, queueVersion: version, song: song.map { ShownItem($0, in: session) },
            failure: hasFailed && now.state == .stopped ? news.joined(separator: "\n").nonEmpty : nil)
    }

    package func queue(in range: Range<Int>) throws -> QueuePage {
        let current: Int? = try look().queue.position
        let places: Range<Int> = range.clamped(to: entries.indices)
        let byID: [Int: Item] = try session.library.itemsByID(entries[places].map(\.song), withDetails: false)
        return QueuePage(
            total: entries.count, version: version,
            entries: places.map { (entries[$0], byID[entries[$0].song], $0 == current) })
    }

    package func carryOut(_ order: Order) throws -> Status {
        // No order is left with a suspended player, which would act on it whenever it came back.
        _ = try status()
        news = []
        let (playing, queue): (PlayingUseCases, QueueUseCases) = (session.playing, session.queue)
        switch order {
        case .pause: _ = try playing.pause()
        case .resume: _ = try playing.resume()
        case .stop: _ = try playing.stop()
        case .skip: _ = try queue.skip()
        case .back: _ = try queue.back()
        case .clear: _ = try queue.clear()
        case .seek(let seconds): _ = try playing.seek(seconds: seconds, isRelative: false)
        case .volume(let volume): _ = try playing.setVolume(volume, isRelative: false)
        case .shuffle(let isShuffled): _ = try queue.shuffle(isShuffled)
        case .repeating(let mode): _ = try queue.setRepeat(mode)
        case .play(let ids, let isShuffled):
            _ = try playing.play(Selection(ids: ids, to: "play"), isShuffled: isShuffled)
        case .add(let ids, let isNext): _ = try queue.add(Selection(ids: ids, to: "queue"), isNext: isNext)
        case .jump(let key): try session.player.send(.queue(.jump(entry(key))))
        case .remove(let key): try session.player.send(.queue(.remove([entry(key)])))
        }
        return try status()
    }

    private func entry(_ key: Int) throws(Failure) -> QueueEntry {
        if let entry = entries.first(where: { $0.key == key }) { return entry }
        throw Failure(.notFound, "find that song", because: "it is no longer in the queue", remedy: "")
    }

    private func look() throws -> NowPlaying {
        if let late = unanswered {
            guard let result = late.result else { throw PlayerControl.silentHost }
            unanswered = nil
            if case .success(let sight) = result { keep(sight) }
        }
        let errand: Errand<Sight> = try Errand { [eye] in try eye.observer.look() }
        unanswered = errand
        guard let sight = try errand.result(by: Deadline(in: Self.patience))?.get() else {
            throw PlayerControl.silentHost
        }
        unanswered = nil
        keep(sight)
        return sight.now
    }

    private func keep(_ sight: Sight) {
        guard let seen = sight.entries else { return }
        entries = seen
        version = String(UInt(bitPattern: seen.hashValue), radix: 36)
    }
}
