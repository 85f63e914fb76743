import LibraryStore
import Listening
import Model
import Support

/// The player, whichever process has it.
package struct PlayingUseCases {
    let session: Session

    /// Songs, a station, a row, a file or an address.
    package func play(_ selection: Selection, isShuffled: Bool = false) throws -> NowPlaying {
        if let now = try session.queue.play(selection, isShuffled: isShuffled) { return now }
        return switch try Playable(ItemPicker(selection, among: [.station], in: session)) {
        case .station(let item, let origins): try session.player.play(station: item, origins: origins)
        case .other(let source): try session.player.send(.play(source))
        }
    }

    package func now() throws -> NowPlaying { try session.player.send(.now) }
    package func pause() throws -> NowPlaying { try session.player.send(.pause) }
    package func resume() throws -> NowPlaying { try session.player.send(.resume) }
    package func toggle() throws -> NowPlaying { try session.player.send(.toggle) }

    package func seek(seconds: Double, isRelative: Bool) throws -> NowPlaying {
        try session.player.send(.seek(seconds: seconds, isRelative: isRelative))
    }

    /// Stops the sound after so long. Nil switches the timer off.
    package func sleep(after seconds: Double?) throws -> NowPlaying {
        try session.player.send(.sleep(seconds: seconds))
    }

    package func stop() throws -> (now: NowPlaying, wasPlaying: Bool) {
        let wasPlaying = try now().state != .stopped
        return (try session.player.send(.stop), wasPlaying)
    }

    /// From 0 to 100. It is remembered.
    package func setVolume(_ volume: Int, isRelative: Bool) throws -> NowPlaying {
        try session.player.setVolume(((isRelative ? now().volume : 0) + volume).clamped(to: 0...100))
    }

    /// Waits while this process makes the sound, or until it is cancelled. Returns whether all could be played.
    /// - Parameter onNews: Called whenever there may be announcements to take.
    package func waitUntilSilent(onNews: () -> Void) throws -> Bool {
        let player = try session.player
        while player.isHosting && !Cancellation.isRequested {
            _ = player.news.signal.isReady(within: 0.25)
            onNews()
        }
        onNews()
        return !player.hasFailed
    }

    /// The song of the library or the live stream that is playing, as a row that can be saved.
    func playingAsRow() throws -> ResultRow? {
        let now = try now()
        if let id = now.source?.songID { return .hit(item: id, page: nil, terms: [], opening: nil) }
        guard let name = now.station, let source = now.source, let url = source.addresses.first else { return nil }
        if let saved = try source.itemID.flatMap(session.library.item) { return .result(Draft(saved)) }
        // A row of the directory knows more about the station than the player does.
        return session.rows.all.first { $0.draft?.item.url == url }
            ?? .result(Draft(Item(title: name, content: .station(Station(url: url)))))
    }
}
