import LibraryStore
import Listening
import Model
import Support

/// The lyrics of what is playing, from one song of the queue to the next.
package final class FollowedLyrics {
    package private(set) var now: NowPlaying
    /// Nil while they are looked for, and if there are none.
    package private(set) var found: FoundLyrics?
    /// Why the search for them failed.
    package private(set) var failure: Failure?
    private let session: Session
    private var search: Errand<FoundLyrics?>?

    init(_ found: FoundLyrics?, of now: NowPlaying, in session: Session) throws {
        self.now = now
        self.found = found
        self.session = session
        if found == nil { try look() }
    }

    package var isLooking: Bool { search != nil }

    /// Asks the player again. False once there is nothing left to follow.
    package func update() throws -> Bool {
        let before: NowPlaying = now
        now = try session.playing.now()
        if now.source?.addresses != before.source?.addresses || now.source?.songID != before.source?.songID {
            guard now.queue.isOn else { return false }
            try look()
        }
        guard let result = search?.result else { return true }
        search = nil
        switch result {
        case .success(let lyrics): found = lyrics
        case .failure(let reason): failure = reason
        }
        session.rows.lyrics = found
        return true
    }

    /// The services are asked in the background, so that keys and the clock go on.
    private func look() throws {
        found = try session.lyrics.ownLyrics(of: now)
        failure = nil
        search = nil
        session.rows.lyrics = found
        guard found == nil, let song = now.song else { return }
        search = try Errand { [folder = session.folder, file = now.source?.addresses.first] in
            try LyricsFinder(library: Library(folder)).find(song, file: file.map { Path($0) }).first
        }
    }
}
