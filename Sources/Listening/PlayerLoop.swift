import Glibc
import Model
import Support

/// The body of the player's thread: it waits on mpv, on requests, on a room, on the desktop and on timers, all at once.
final class PlayerLoop {
    /// How long a new host waits for the request that it was started for.
    private static let firstRequestTimeLimit: Double = 10

    private let deck: Deck
    private let folder: LibraryFolder
    private var desktop: DesktopControls?
    private var hasSoughtDesktop: Bool = false
    private let listener: Descriptor
    private let woken: Descriptor
    private var clients: [(socket: Descriptor, input: LineBuffer)] = []
    private var answers: Answers = Answers()
    private var firstRequest: Deadline? = Deadline(in: PlayerLoop.firstRequestTimeLimit)

    init(_ setup: PlayerHost.Setup, listener: Descriptor, woken: Descriptor) {
        deck = Deck(setup)
        folder = setup.folder
        self.listener = listener
        self.woken = woken
        // A failure comes again with the request, which can report it.
        if setup.startsAhead { try? deck.playback.startPlayer() }
    }

    /// Returns false if it ended because something could not be played.
    func run(until mustStop: () -> Bool) -> Bool {
        while !mustStop() && (deck.isBusy || firstRequest?.hasPassed == false) {
            let sockets: [Descriptor?] = [listener, woken, deck.playback.player?.socket, desktop?.bus.socket]
            let watched: [Descriptor] = sockets.compactMap { $0 } + clients.map(\.socket)
            let timeout: Double = min(deck.pollTimeout, desktop?.bus.isBehind == true || !answers.isEmpty ? 0.02 : 1)
            _ = Descriptor.ready(among: watched, or: deck.room?.socket, within: timeout)
            deck.tick()
            if listener.isReady(within: 0), let socket = listener.accept() { clients.append((socket, LineBuffer())) }
            answers.goOn()
            serveClients()
            serveDesktop()
            deck.leaveEndedRoom()
            if deck.isBusy { firstRequest = nil }
        }
        deck.close()
        return deck.succeeded
    }

    /// The desktop hears of the player once there is something to control.
    private func serveDesktop() {
        if deck.isBusy && !hasSoughtDesktop {
            hasSoughtDesktop = true
            desktop = DesktopControls(of: deck, in: folder)
        }
        desktop?.tick()
        if desktop?.bus.isOpen == false { desktop = nil }
    }

    private func serveClients() {
        clients = clients.compactMap { client in
            guard client.socket.isReady(within: 0) else { return client }
            guard let bytes = try? client.socket.read(), !bytes.isEmpty else { return nil }
            var input = client.input
            input.add(bytes)
            guard let line = input.takeLine() else {
                return input.pendingCount > SizeLimit.line.bytes ? nil : (client.socket, input)
            }
            answers.send(answer((try? JSON(parsing: line)) ?? .null, from: client.socket), to: client.socket)
            return nil
        }
    }

    private func answer(_ json: JSON, from socket: Descriptor) -> JSON {
        if json["starts"].bool == true { firstRequest = nil }
        let request: PlayerRequest? = PlayerRequest(json: json)
        // Opening a room takes seconds. Whoever gives up on it closes the socket, which makes that readable.
        let opensRoom: Bool = if case .openRoom = request { true } else { false }
        return Cancellation(when: { opensRoom && socket.isReady(within: 0) }).govern {
            carryOut(request, isFromHere: json["process"].int == Int(getpid()))
        }
    }

    private func carryOut(_ request: PlayerRequest?, isFromHere: Bool) -> JSON {
        do {
            guard let request else {
                throw Failure(
                    .program, "reach the player", because: "it belongs to another version of Shelf",
                    remedy: "Leave that Shelf and try again.")
            }
            try deck.perform(request, isFromHere: isFromHere)
            var now: NowPlaying = deck.now
            if request == .queue(.list) { now.entries = deck.queue.entries }
            if case .record = request { now.recording = deck.recorder.takeReport() }
            return ["now": now.json]
        } catch {
            return ["failure": Failure(error).json]
        }
    }
}
