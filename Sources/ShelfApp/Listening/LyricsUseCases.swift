import Listening
import Model
import Support
import TextTools

/// Which song's lyrics are wanted.
package enum LyricsRequest {
    case playing
    case named(artist: String, title: String)
    /// `ARTIST - TITLE`, a row, or one of the user's songs.
    case selected(Selection)
}

package struct LyricsUseCases {
    let session: Session

    /// The user's own copy comes first. `save` keeps what this returns.
    package func find(_ request: LyricsRequest) throws -> FoundLyrics {
        let wanted = try song(for: request)
        var found = try wanted.found ?? lookUp(wanted.name, file: wanted.file, for: wanted.track)
        found.track = wanted.track?.id ?? found.track
        if found.source == .library {
            found.otherVersions = try LyricsFinder.otherVersions(of: found.song, in: session.library)
        }
        session.rows.lyrics = found
        return found
    }

    /// Every version that LRCLIB has, as rows.
    package func versions(_ request: LyricsRequest) throws -> (name: SongName, versions: [FoundLyrics]) {
        session.warnAboutSettings()
        let wanted: WantedSong = try song(for: request)
        let name: SongName = wanted.name
        let library = try session.library
        let versions = try session.operation.waiting(for: "LRCLIB") {
            try LyricsFinder(library: library).versions(of: name).map {
                FoundLyrics(song: $0.song, source: $0.source, track: wanted.track?.id ?? wanted.found?.track)
            }
        }
        session.rows.replace(with: versions.map(ResultRow.lyrics))
        return (name, versions)
    }

    /// Fails unless the lyrics can keep time with what is playing.
    package func follow(_ found: FoundLyrics) throws -> FollowedLyrics {
        let now = try session.playing.now()
        let obstacle: String
        if now.state == .stopped {
            obstacle = "nothing is playing"
        } else if found.song.song?.lyrics.timedLines.isEmpty != false {
            obstacle = "these lyrics have no timing"
        } else if now.station != nil || now.source?.kind == .preview {
            obstacle = "a live stream or a preview does not say where in the song it is"
        } else {
            return try FollowedLyrics(found, of: now, in: session)
        }
        throw Failure(
            .invalid, "follow \(found.song.title.quoted)", because: obstacle,
            remedy: "Without --follow, `lyrics` shows them all.")
    }

    /// Nil unless a queue is playing. That is followed whether or not its present song has timed lyrics.
    package func followQueue() throws -> FollowedLyrics? {
        let now: NowPlaying = try session.playing.now()
        return now.queue.isOn && now.queue.count > 1 ? try FollowedLyrics(nil, of: now, in: session) : nil
    }

    /// Those of the very song that is playing, if it is the library's and has any.
    func ownLyrics(of now: NowPlaying) throws -> FoundLyrics? {
        guard let song = try now.source?.songID.flatMap(session.library.item) else { return nil }
        return song.song?.lyrics.text.isEmpty == false ? FoundLyrics(song: song, source: .library) : nil
    }

    /// Where several versions are as likely, the user chooses.
    func lookUp(_ name: SongName, file: Path? = nil, for track: Item? = nil) throws -> FoundLyrics {
        let operation = session.operation
        if let known = operation.answers.lyrics[name.line] { return known }
        session.warnAboutSettings()
        let library = try session.library
        let versions = try operation.waiting(for: "the lyrics services") {
            try LyricsFinder(library: library).find(name, file: file, for: track)
        }
        guard versions.count == 1, let found = versions.first else {
            throw Question.whichLyrics(LyricsChoice(song: name, versions: versions))
        }
        operation.answers.lyrics[name.line] = found
        return found
    }

    private struct WantedSong {
        let name: SongName
        /// Set if the lyrics are at hand already.
        var found: FoundLyrics?
        var file: Path?
        /// The library's song, if it has no words.
        var track: Item?
    }

    private func song(for request: LyricsRequest) throws -> WantedSong {
        // So that `save` after a failed look-up cannot keep the song before.
        session.rows.lyrics = nil
        return switch request {
        case .playing: try songPlaying()
        case .named(let artist, let title): WantedSong(name: SongName(artist: artist, title: title))
        case .selected(let selection): try song(selectedBy: selection)
        }
    }

    private func songPlaying() throws -> WantedSong {
        let now = try session.playing.now()
        guard let song = now.song else {
            throw Failure(
                .notFound, "find lyrics",
                because: now.state == .stopped
                    ? "nothing is playing" : "\(now.line.quoted) has not said which song is on",
                remedy: "Name the song: `lyrics ARTIST - TITLE`.")
        }
        let file = now.source?.kind == .file ? now.source?.addresses.first : nil
        let found: FoundLyrics? = try ownLyrics(of: now)
        let track: Item? = try found == nil ? now.source?.songID.flatMap(session.library.item) : nil
        return WantedSong(name: song, found: found, file: file.map { Path($0) }, track: track)
    }

    private func song(selectedBy selection: Selection) throws -> WantedSong {
        let picker = try ItemPicker(selection, among: [.song], in: session)
        let row = try picker.row()
        if let name = row?.songName ?? SongName(parsing: selection.text).flatMap({ $0.artist.isEmpty ? nil : $0 }) {
            return WantedSong(name: name)
        }
        let found: FoundLyrics
        if case .lyrics(let version) = row {
            found = version
        } else if let own = try picker.match() {
            if let song = own.song, song.lyrics.text.isEmpty {
                return WantedSong(name: SongName(of: own), file: song.audio?.path, track: own)
            }
            found = FoundLyrics(song: own, source: .library)
        } else {
            throw Failure(
                .notFound, "find lyrics for \(selection.text.quoted)", because: "no song of yours matches",
                remedy: "To look them up, write `lyrics ARTIST - TITLE`, with spaces around the dash.")
        }
        return WantedSong(name: SongName(artist: found.song.byline, title: found.song.title), found: found)
    }
}
