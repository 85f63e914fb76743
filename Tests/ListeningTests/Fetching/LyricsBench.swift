import Support
import TestSupport

/// A library of tracks by Ana Vell, and an LRCLIB that can be made to misbehave at any request.
final class LyricsBench {
    typealias Record = StandInServices.Song
    typealias Fault = @Sendable (StandInServer.Request) -> StandInServer.Response?

    static let everything: [String] = ["fetch", "kind:song", "-has:lyrics", "--all"]

    let shelf: ShelfProgram
    let services: StandInServices
    let server: StandInServer
    let fault: StandInState<Fault> = StandInState { _ in nil }
    let times: StandInState<[Double]> = StandInState([])

    /// Each track is 10 s long and on Low Water. Their ids count from 1.
    init(tracks: [String], records: [Record] = []) throws {
        shelf = try ShelfProgram()
        services = try StandInServices()
        services.update { $0.lyrics = records }
        server = try StandInServer { [fault, times, services] request in
            times.update { $0.append(Deadline.now) }
            return fault.value(request) ?? services.catalogue.answer(request)
        }
        shelf.environment["SHELF_LRCLIB_URL"] = server.url
        shelf.environment["SHELF_LYRICS_OVH_URL"] = services.url
        for (position, title) in tracks.enumerated() { try write(title, as: position + 1) }
        try importMusic()
    }

    static func record(
        _ title: String, by artist: String = "Ana Vell", on album: String? = "Low Water", seconds: Double? = 10,
        words: String? = nil, isTimed: Bool = true
    ) -> Record {
        let words: String = words ?? "all about \(title)"
        return Record(
            artist: artist, title: title, album: album, duration: seconds, plain: words,
            synced: isTimed ? "[00:01.00] \(words)" : nil)
    }

    static func instrumental(_ title: String, on album: String = "Low Water") -> Record {
        Record(artist: "Ana Vell", title: title, album: album, duration: 10, isInstrumental: true)
    }

    func write(_ title: String, as number: Int, by artist: String? = "Ana Vell") throws {
        let track: TestTrack = TestTrack(
            title, by: artist, on: "Low Water", track: number, seconds: 10, seed: UInt8(number))
        try shelf.scratch.write("tracks/\(100 + number).mp3", bytes: track.mp3)
    }

    func importMusic() throws { try shelf.json("import", shelf.scratch["tracks"].text) }

    /// The state of each song that lacked lyrics.
    @discardableResult
    func fetchAll(_ flags: String...) throws -> [String] {
        try shelf.json(Self.everything + flags)["songs"].each("state")
    }

    func words(of id: Int) throws -> String? { try shelf.json("show", String(id))["lyrics"].string }

    /// The titles that LRCLIB is asked about while `work` runs.
    func asked(_ work: () throws -> Void) rethrows -> [String] {
        let before: Int = server.requests.count
        try work()
        return server.requests.dropFirst(before).compactMap { $0.query["track_name"] }.uniqued()
    }

    /// Starts a run, and returns when it waits for an answer about that title, which never comes.
    func start(hangingAt title: String, _ flags: String...) throws -> PseudoTerminal {
        let before: Int = server.requests.count
        fault.update { $0 = { $0.query["track_name"] == title ? .silent : nil } }
        let terminal: PseudoTerminal = try PseudoTerminal(shelf, Self.everything + flags)
        try waitUntil {
            times.value.count == server.requests.count
                && server.requests.dropFirst(before).contains { $0.query["track_name"] == title }
        }
        return terminal
    }

    func mend() { fault.update { $0 = { _ in nil } } }
}
