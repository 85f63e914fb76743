import Listening
import Model
import Support
import Synchronization

/// The player for a front end that must never wait for it, whichever process has it.
///
/// A thread looks at the player a few times a second, and carries out orders in turn. The session's announcements
/// are woken when there is something to `take`.
package final class PlayerRemote {
    package struct Update: Sendable {
        package fileprivate(set) var outcomes: [Result<PlayerOrder.Outcome, Failure>] = []
        fileprivate var now: NowPlaying?
        fileprivate var entries: [QueueEntry]?

        package var hasNewEntries: Bool { entries != nil }
    }

    private struct Desk {
        var orders: [(order: PlayerOrder, expiry: Deadline)] = []
        var update: Update?
        /// While the player is being asked: when that will have taken too long.
        var patience: Deadline?
        var isCarryingOut: Bool = false
    }

    private final class Shared: Sendable {
        let desk: Mutex<Desk> = Mutex(Desk())
        let cancellation: Cancellation = Cancellation()
    }

    private static let interval: Double = 0.2
    private static let patience: Double = 3
    /// A player that comes back must not act on keys that were pressed long ago.
    private static let orderLifetime: Double = 10

    package private(set) var now: NowPlaying = NowPlaying(volume: 100)
    package private(set) var entries: [QueueEntry] = []
    private let shared: Shared = Shared()
    private let bell: Descriptor

    package init(in session: Session, followsQueue: Bool) throws {
        let (folder, news, makeSession) = (session.folder, try session.news, try session.helpers())
        let (rung, bell) = try Descriptor.pipe()
        self.bell = bell
        // It is never joined, since a socket that nobody reads can hold it for good.
        try BackgroundThread { [shared] in
            var observer: PlayerObserver = PlayerObserver(of: folder, wantsEntries: followsQueue)
            shared.cancellation.govern {
                while !Cancellation.isRequested {
                    if Self.takeTurn(shared, observer: &observer, makeSession: makeSession) { news.wake() }
                    let isIdle: Bool = shared.desk.withLock { $0.orders.isEmpty }
                    if rung.isReady(within: isIdle ? Self.interval : 0) { _ = try? rung.read() }
                }
            }
        }.detach()
    }

    /// A key that was pressed just before leaving still counts.
    deinit {
        let deadline: Deadline = Deadline(in: 1)
        while !deadline.hasPassed, !isSilent, shared.desk.withLock({ $0.isCarryingOut || !$0.orders.isEmpty }) {
            _ = Descriptor.ready(among: [], within: 0.005)
        }
        shared.cancellation.cancel()
    }

    /// Whether the player has not answered for some seconds.
    package var isSilent: Bool { shared.desk.withLock { $0.patience?.hasPassed == true } }

    /// Whether an order has yet to show in `now` and `entries`.
    package var isBusy: Bool {
        shared.desk.withLock { $0.isCarryingOut || !$0.orders.isEmpty || $0.update?.outcomes.isEmpty == false }
    }

    package func send(_ order: PlayerOrder) throws(Failure) {
        guard !isSilent else { throw PlayerControl.silentHost }
        let isFirst: Bool = shared.desk.withLock { desk in
            let isFirst: Bool = desk.orders.isEmpty
            let joined: PlayerOrder? = desk.orders.last?.order.joined(with: order)
            if joined != nil { desk.orders.removeLast() }
            desk.orders.append((joined ?? order, Deadline(in: Self.orderLifetime)))
            return isFirst
        }
        if isFirst { try? bell.write([1]) }
    }

    /// Brings `now` and `entries` up to date. Nil if the player has not been heard from since the last time.
    package func take() -> Update? {
        guard let update = shared.desk.withLock({ exchange(&$0.update, with: nil) }) else { return nil }
        now = update.now ?? now
        entries = update.entries ?? entries
        return update
    }

    /// One order, if any waits, and a look. Returns whether the front end should be woken.
    private static func takeTurn(_ shared: Shared, observer: inout PlayerObserver, makeSession: () -> Session) -> Bool {
        let (order, isWanted): (PlayerOrder?, Bool) = shared.desk.withLock { desk in
            desk.orders.removeAll { $0.expiry.hasPassed }
            desk.isCarryingOut = !desk.orders.isEmpty
            // While nobody takes what was seen, as when an editor has the terminal, there is no need to look.
            guard desk.isCarryingOut || desk.update == nil else { return (nil, false) }
            desk.patience = Deadline(in: patience)
            return (desk.isCarryingOut ? desk.orders.removeFirst().order : nil, true)
        }
        guard isWanted else { return false }
        let outcome: Result<PlayerOrder.Outcome, Failure>? = order.map { order in
            Result { try order.carryOut(in: makeSession()) }.mapError { Failure($0) }
        }
        let seen: (now: NowPlaying, entries: [QueueEntry]?)? = try? observer.look()
        return shared.desk.withLock { desk in
            var update: Update = desk.update ?? Update()
            if let outcome { update.outcomes.append(outcome) }
            update.now = seen?.now ?? update.now
            update.entries = seen?.entries ?? update.entries
            (desk.patience, desk.isCarryingOut) = (nil, false)
            return exchange(&desk.update, with: update) == nil
        }
    }
}
