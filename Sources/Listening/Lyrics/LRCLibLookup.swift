import Formats
import Model
import Services
import Support
import TextTools

/// Chooses among LRCLIB's records of a song.
struct LRCLibLookup: Sendable {
    enum Answer: Sendable {
        /// The likeliest first. Empty if the song is not known.
        case versions([FoundLyrics])
        case instrumental
    }

    /// Recordings whose lengths differ by no more seconds than this are taken for the same.
    static let sameLength: Double = 3

    let service: LRCLib

    func find(_ name: SongName) throws -> Answer {
        for spelling in name.spellings {
            let exact: LyricsRecord? = try service.get(
                artist: spelling.artist, title: spelling.title, album: spelling.album, duration: spelling.duration)
            if let found = exact.flatMap(Self.lyrics) { return .versions([found]) }
            // The exact record is merely the oldest, and others may have the words that it lacks.
            let records: [LyricsRecord] = try search(spelling)
            let asLong: [LyricsRecord] = records.filter { Self.distance(of: $0, from: name) <= Self.sameLength }
            if let best = Self.versions(among: asLong, of: name).first { return .versions([best]) }
            if let versions = Self.versions(among: records, of: name).nonEmpty { return .versions(versions) }
            if exact.map(Self.isInstrumental) == true || (!records.isEmpty && records.allSatisfy(Self.isInstrumental)) {
                return .instrumental
            }
        }
        return .versions([])
    }

    /// Every different text, timed ones first.
    func versions(of name: SongName) throws -> [FoundLyrics] {
        Self.versions(among: try name.spellings.flatMap(search), of: name)
    }

    /// The service matches words anywhere, so records of other songs are dropped here.
    private func search(_ name: SongName) throws -> [LyricsRecord] {
        try service.search(artist: name.artist, title: name.title).filter { record in
            SongName(artist: record.artist, title: record.title).spellings.contains {
                SongName.areAlike($0.title, name.title)
            } && Set(Words.of(record.artist)).isSuperset(of: Words.of(name.artist))
        }
    }

    static func distance(of record: LyricsRecord, from name: SongName) -> Double {
        guard let length = record.duration, let wanted = name.duration else { return .infinity }
        return abs(length - wanted)
    }

    /// Of records with one text, the nearest in length is kept, since its timing fits best.
    private static func versions(among records: [LyricsRecord], of name: SongName) -> [FoundLyrics] {
        let found: [FoundLyrics] = records.sorted { distance(of: $0, from: name) < distance(of: $1, from: name) }
            .compactMap(lyrics)
        let isTimed: (FoundLyrics) -> Bool = { $0.song.song?.lyrics.timedLines.isEmpty == false }
        return (found.filter(isTimed) + found.filter { !isTimed($0) }).uniqued { $0.song.song?.lyrics.fingerprint }
    }

    static func isInstrumental(_ record: LyricsRecord) -> Bool {
        record.isInstrumental
            || (record.plain ?? record.synced.map { LRC.parse($0).lyrics.text }).map(isPlaceholder) == true
    }

    /// Some people send in `[Instrumental]` as the words.
    private static func isPlaceholder(_ text: String) -> Bool {
        text.utf8.count < 40 && [["instrumental"], ["au", "instrumental"]].contains(Words.of(text))
    }

    static func lyrics(in record: LyricsRecord) -> FoundLyrics? {
        guard !record.isInstrumental else { return nil }
        let timed = record.synced.map { LRC.parse($0).lyrics }.flatMap { $0.text.isEmpty ? nil : $0 }
        var lyrics = timed ?? Lyrics(text: record.plain ?? "")
        // The plain text has the blank lines between verses, which timed lines often lack.
        if let plain = record.plain, Lyrics(text: plain).fingerprint == lyrics.fingerprint { lyrics.text = plain }
        guard !isPlaceholder(lyrics.text) else { return nil }
        return FoundLyrics(
            lyrics,
            of: SongName(artist: record.artist, title: record.title, album: record.album, duration: record.duration),
            from: .lrclib)
    }
}
