import Formats
import LibraryStore
import Model
import Services
import Support
import TextTools

/// Looks for a song's lyrics: in the library, beside its file, at LRCLIB, and at lyrics.ovh.
package struct LyricsFinder {
    private let library: Library
    private let settings: Settings

    package init(library: Library) throws {
        self.library = library
        settings = try Settings(in: library.folder)
    }

    /// At least one version, the likeliest first. There are several only where no one of them is clearly the song.
    /// - Parameters:
    ///   - file: The audio file, which may have an `.lrc` file beside it.
    ///   - track: The library's song, if the words are for one that has none.
    package func find(_ name: SongName, file: Path? = nil, for track: Item? = nil) throws -> [FoundLyrics] {
        let action = "find lyrics for \(name.line.quoted)"
        let kept: FoundLyrics? = try kept(name, file: file)
        if kept?.source != .file, let track, try library.lyricsAnswer(for: track)?.kind == .instrumental {
            throw Failure(
                .notFound, action, because: "it is an instrumental, says LRCLIB",
                remedy: "`fetch \(track.id) --retry` asks again, and `edit \(track.id) --file F` gives it words.")
        }
        if let kept { return [kept] }
        guard !name.artist.isEmpty else {
            throw Failure(
                .notFound, action, because: "its artist is not known",
                remedy: track.map { "Name one with `edit \($0.id) --artist A`." } ?? "Ask with `lyrics ARTIST - TITLE`."
            )
        }
        return try OnlineLyrics(settings: settings, track: track?.id).find(name, action: action)
    }

    /// Every different text that LRCLIB has for the song, timed ones first.
    package func versions(of name: SongName) throws -> [FoundLyrics] {
        try LRCLibLookup(service: LRCLib(settings: settings)).versions(of: name)
    }

    /// The user's other songs that have this one's name and artist, but for guests and remarks.
    package static func otherVersions(of song: Item, in library: Library) throws -> [Item] {
        try songs(like: SongName(artist: song.byline, title: song.title).plain, in: library)
            .filter { $0.id != song.id }.sorted { $0.id < $1.id }
    }

    /// Timed lyrics beside the file win over a copy in the library that has no timing.
    private func kept(_ name: SongName, file: Path?) throws -> FoundLyrics? {
        let own: Item? = try ownSong(name)
        if own?.song?.lyrics.timedLines.isEmpty != false, let contents = try file.flatMap(LRC.beside) {
            let named =
                name.artist.isEmpty
                ? SongName(artist: contents.artist ?? "", title: contents.title ?? name.title) : name
            if let found = FoundLyrics(contents.lyrics, of: named, from: .file) { return found }
        }
        return own.map { FoundLyrics(song: $0, source: .library) }
    }

    private func ownSong(_ name: SongName) throws -> Item? {
        let spellings: [SongName] = name.spellings + [name.asLoneTitle].compactMap { $0 }
        for spelling in spellings {
            if let song = try library.song(titled: spelling.title, by: spelling.artist),
                song.song?.lyrics.text.isEmpty == false
            {
                return song
            }
        }
        // The user's own copy may be the one with the remark or the guest.
        for spelling in spellings {
            let matches: [Item] = try Self.songs(like: spelling, in: library)
            if let match = matches.first, matches.count == 1 || !spelling.artist.isEmpty {
                return try library.item(match.id)
            }
        }
        return nil
    }

    private static func songs(like name: SongName, in library: Library) throws -> [Item] {
        guard let words = Words.of(name.title).prefix(8).map({ "title:\($0)" }).nonEmpty else { return [] }
        let query: Query = try Query((words + ["has:lyrics"]).map { Query.Argument($0) })
        return try library.items(library.ids(matching: query, kinds: [.song])).filter { item in
            let own: SongName = SongName(artist: item.byline, title: item.title).plain
            return SongName.areAlike(own.title, name.title)
                && (name.artist.isEmpty || SongName.areAlike(own.artist, name.artist))
        }
    }
}

extension LRC {
    /// The `.lrc` file of an audio file's name. Nil if there is none.
    static func beside(_ audio: Path) throws -> Contents? {
        let file: Path? = [".lrc", ".LRC", ".Lrc"].map { audio.parent.appending(audio.stem + $0) }.first(
            where: \.exists)
        return try file.map { try parse(TextDecoding.decode($0.read(limit: .lyrics), name: $0.description)) }
    }
}
