import Formats
import LibraryStore
import Model
import Services
import Support
import TextTools

/// Lyrics, and who supplied them.
package struct FoundLyrics: Equatable, Sendable {
    package enum Source: String, Sendable {
        case library, file, lrclib
        case lyricsOvh = "lyrics.ovh"
    }

    package let song: Item
    package let source: Source

    package init(song: Item, source: Source) {
        self.song = song
        self.source = source
    }

    init?(_ lyrics: Lyrics, of name: SongName, from source: Source) {
        var item = Item(
            title: name.title, content: .song(Song(artist: name.artist.nonEmpty ?? "Unknown artist", lyrics: lyrics)))
        item.details["album"] = name.album
        item.details["length"] = name.duration?.asClock
        guard let valid = try? item.validated() else { return nil }
        self.init(song: valid, source: source)
    }
}

/// Looks for a song's lyrics: in the library, beside its file, at LRCLIB, and at lyrics.ovh.
package struct LyricsFinder {
    private let library: Library
    private let settings: Settings

    package init(library: Library) throws {
        self.library = library
        settings = try Settings(in: library.folder)
    }

    /// At least one version, the likeliest first. There are several only where no one of them is clearly the song.
    /// - Parameter file: The audio file, which may have an `.lrc` file beside it.
    package func find(_ name: SongName, file: Path? = nil) throws -> [FoundLyrics] {
        if let kept = try kept(name, file: file) { return [kept] }
        let action = "find lyrics for \(name.line.quoted)"
        guard !name.artist.isEmpty else {
            throw Failure(
                .notFound, action, because: "its artist is not known", remedy: "Ask with `lyrics ARTIST - TITLE`.")
        }
        var outages: [Failure] = []
        for ask in [askLRCLib, askLyricsOvh] {
            switch try Failure.catching({ try ask(name) }) {
            case .success(nil):
                throw Failure(
                    .notFound, action, because: "it is an instrumental, says LRCLIB",
                    remedy: "There are no words to show.")
            case .success(let found?): if !found.isEmpty { return found }
            case .failure(let failure): outages.append(failure)
            }
        }
        guard outages.isEmpty else {
            throw Failure(
                .network, action,
                because: "a lyrics service is down (\(outages.map(\.reason).joined(separator: "; ")))",
                remedy: "The song may well have lyrics. Try again later.")
        }
        throw Failure(
            .notFound, action, because: "they were not found at LRCLIB or lyrics.ovh",
            remedy: "Check the spelling, or paste them in with `add song`.")
    }

    /// Every different text that LRCLIB has for the song, timed ones first.
    package func versions(of name: SongName) throws -> [FoundLyrics] { Self.versions(among: try search(name)) }

    /// Timed lyrics beside the file win over a copy in the library that has no timing.
    private func kept(_ name: SongName, file: Path?) throws -> FoundLyrics? {
        let names = [name, name.simplified].compactMap { $0 }
        let own = try names.compactMap { try library.song(titled: $0.title, by: $0.artist) }.first
        if own?.song?.lyrics.timedLines.isEmpty != false,
            let beside = file.map({ $0.parent.appending($0.stem + ".lrc") }), beside.exists
        {
            let contents = LRC.parse(
                try TextDecoding.decode(beside.read(limit: .lyrics), name: beside.description))
            let named =
                name.artist.isEmpty
                ? SongName(artist: contents.artist ?? "", title: contents.title ?? name.title) : name
            if let found = FoundLyrics(contents.lyrics, of: named, from: .file) { return found }
        }
        return own.map { FoundLyrics(song: $0, source: .library) }
    }

    /// Nil for an instrumental.
    private func askLRCLib(_ name: SongName) throws -> [FoundLyrics]? {
        let exact = try LRCLib(settings: settings).get(
            artist: name.artist, title: name.title, album: name.album, duration: name.duration)
        if exact?.isInstrumental == true { return nil }
        if let found = exact.flatMap(Self.lyrics) { return [found] }
        let records = try search(name).nonEmpty ?? name.simplified.map(search) ?? []
        return !records.isEmpty && records.allSatisfy(\.isInstrumental) ? nil : Self.versions(among: records)
    }

    private func askLyricsOvh(_ name: SongName) throws -> [FoundLyrics]? {
        let text = try LyricsOvh(settings: settings).lyrics(artist: name.artist, title: name.title)
        return text.flatMap { FoundLyrics(Lyrics(text: $0), of: name, from: .lyricsOvh) }.map { [$0] } ?? []
    }

    /// The service matches words anywhere, so records of other songs are dropped here.
    private func search(_ name: SongName) throws -> [LyricsRecord] {
        try LRCLib(settings: settings).search(artist: name.artist, title: name.title).filter { record in
            let found = SongName(artist: record.artist, title: record.title)
            return [found, found.simplified].contains { $0.map { Words.of($0.title) } == Words.of(name.title) }
                && Set(Words.of(record.artist)).isSuperset(of: Words.of(name.artist))
        }
    }

    private static func versions(among records: [LyricsRecord]) -> [FoundLyrics] {
        let found = records.compactMap(lyrics)
        let isTimed: (FoundLyrics) -> Bool = { $0.song.song?.lyrics.timedLines.isEmpty == false }
        return (found.filter(isTimed) + found.filter { !isTimed($0) }).uniqued { $0.song.song?.lyrics.fingerprint }
    }

    private static func lyrics(in record: LyricsRecord) -> FoundLyrics? {
        let timed = record.synced.map { LRC.parse($0).lyrics }.flatMap { $0.text.isEmpty ? nil : $0 }
        var lyrics = timed ?? Lyrics(text: record.plain ?? "")
        // The plain text has the blank lines between verses, which timed lines often lack.
        if let plain = record.plain, Lyrics(text: plain).fingerprint == lyrics.fingerprint { lyrics.text = plain }
        return FoundLyrics(
            lyrics,
            of: SongName(artist: record.artist, title: record.title, album: record.album, duration: record.duration),
            from: .lrclib)
    }
}
