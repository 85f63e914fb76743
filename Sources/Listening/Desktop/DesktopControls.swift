import LibraryStore
import Model
import Playback
import Support

/// Shows the deck to media keys and desktop widgets, and turns what they ask into requests like any command's.
final class DesktopControls {
    let bus: SessionBus
    private let deck: Deck
    private let folder: LibraryFolder
    private var published: [String: BusValue] = [:]
    /// What makes one track another, and how many there have been.
    private var track: (identity: [String], number: Int) = ([], 0)
    private var jumpCount: Int = 0

    /// Nil if there is no session bus.
    init?(of deck: Deck, in folder: LibraryFolder) {
        guard let bus = SessionBus(name: MPRIS.root + ".shelf", path: MPRIS.path) else { return nil }
        self.bus = bus
        self.deck = deck
        self.folder = folder
    }

    func tick() {
        bus.serve(answer)
        publish()
    }

    private var trackID: BusValue { .path("/shelf/track/\(track.number)") }
    private var position: BusValue { MPRIS.time(deck.position ?? 0) }

    private func playerProperties() -> [String: BusValue] {
        var now: NowPlaying = deck.playback.outline
        now.queue = deck.queue.status
        let turn: Int? = now.queue.isOn ? deck.queue.queue.current?.key : nil
        // A song that is renamed while it plays is the same track.
        let name: String = now.source?.songID == nil ? now.line : ""
        let identity: [String] = [now.source?.addresses.first ?? "", name, String(turn ?? -1)]
        if identity != track.identity { track = (identity, track.number + 1) }
        return MPRIS.playerProperties(of: now, track: trackID, isInRoom: deck.room != nil)
    }

    private func properties(of interface: String?) -> [String: BusValue]? {
        guard interface == MPRIS.player else { return interface == MPRIS.root ? MPRIS.rootProperties : nil }
        return playerProperties().merging(["Position": position]) { $1 }
    }

    private func publish() {
        let current: [String: BusValue] = playerProperties()
        let changed: [String: BusValue] = current.filter { published[$0.key] != $0.value }
        published = current
        if !changed.isEmpty {
            bus.signal(
                "PropertiesChanged", of: MPRIS.properties, [.text(MPRIS.player), .dictionary(changed), .texts([])])
        }
        guard jumpCount != deck.playback.startCount else { return }
        jumpCount = deck.playback.startCount
        if !deck.playback.isLive { bus.signal("Seeked", of: MPRIS.player, [position]) }
    }

    private func answer(_ call: SessionBus.Call) -> SessionBus.Answer {
        let (interface, name) = (call.arguments.first?.text, call.arguments[safe: 1]?.text ?? "")
        switch (call.interface, call.member) {
        case (MPRIS.properties, "Get"):
            return properties(of: interface)?[name].map { .values([.variant($0)]) } ?? .error("UnknownProperty")
        case (MPRIS.properties, "GetAll"):
            return properties(of: interface).map { .values([.dictionary($0)]) } ?? .error("UnknownInterface")
        case (MPRIS.properties, "Set"):
            guard properties(of: interface)?[name] != nil else { return .error("UnknownProperty") }
            return MPRIS.writable.contains(name) ? set(name, to: call.arguments[safe: 2]) : .error("PropertyReadOnly")
        case (MPRIS.introspectable, "Introspect"):
            return .values([.text(MPRIS.introspection(playerProperties: properties(of: MPRIS.player) ?? [:]))])
        case (MPRIS.root, "Raise"), (MPRIS.root, "Quit"): return .values([])
        case (MPRIS.player, _), ("", _): return control(call)
        default: return .error("UnknownMethod")
        }
    }

    private func control(_ call: SessionBus.Call) -> SessionBus.Answer {
        switch (call.member, call.arguments.last) {
        case ("Play", _): return perform(.resume)
        case ("Pause", _): return perform(.pause)
        case ("PlayPause", _): return perform(.toggle)
        case ("Stop", _): return perform(.stop)
        case ("Next", _): return perform(.queue(.skip(1)))
        case ("Previous", _): return perform(.queue(.back(1)))
        case ("Seek", .integer(let offset)): return perform(.seek(seconds: Double(offset) / 1e6, isRelative: true))
        case ("SetPosition", .integer(let time)):
            let seconds: Double = Double(time) / 1e6
            let isWithin: Bool = seconds >= 0 && seconds <= deck.playback.outline.song?.duration ?? .infinity
            return call.arguments.first == trackID && isWithin
                ? perform(.seek(seconds: seconds, isRelative: false)) : .values([])
        case ("Seek", _), ("SetPosition", _): return .error("InvalidArgs")
        default: return .error("UnknownMethod")
        }
    }

    private func set(_ name: String, to value: BusValue?) -> SessionBus.Answer {
        switch (name, value) {
        case ("Volume", .number(let level)) where level.isFinite:
            let volume: Int = Int((level.clamped(to: 0...1) * 100).rounded())
            _ = try? Library(folder).changeWhenFree(.state(key: PlayerControl.volumeKey, value: String(volume)))
            return perform(.volume(volume))
        case ("LoopStatus", .text(let loop)):
            return MPRIS.loops.first { $0.value == loop }.map { perform(.queue(.repeating($0.key))) }
                ?? .error("InvalidArgs")
        case ("Shuffle", .bool(let isShuffled)): return perform(.queue(.shuffle(isShuffled)))
        case ("Rate", .number): return .values([])
        default: return .error("InvalidArgs")
        }
    }

    /// MPRIS wants no error for what cannot be done just now.
    private func perform(_ request: PlayerRequest) -> SessionBus.Answer {
        try? deck.perform(request, isFromHere: false)
        return .values([])
    }
}
