import LibraryStore
import Model
import Services
import Support
import TextTools

package enum LyricsVerdict: Equatable, Sendable {
    case sure(Lyrics)
    case lacking(LyricsAnswer)
}

/// What LRCLIB has sent for a track, and whether any of it can be kept without anyone looking at it.
struct LyricsCandidates {
    private struct Candidate {
        let record: LyricsRecord
        let lyrics: Lyrics?
        let isInstrumental: Bool
        let hasArtist: Bool
        let hasTitle: Bool
        let isOnAlbum: Bool
        /// From the track's length, in seconds.
        let distance: Double

        var hasName: Bool { hasArtist && hasTitle }
        var fits: Bool { hasName && distance <= LRCLibLookup.sameLength }
        var isTimed: Bool { lyrics?.timedLines.isEmpty == false }
    }

    /// Two people's transcriptions of a song differ a little. They share this much of their pairs of neighbouring words.
    private static let agreement: Double = 0.75

    private let track: SongName
    private var candidates: [Candidate] = []

    init(for track: SongName) { self.track = track }

    /// Whether a record has the track's name and length, and words.
    var hasFit: Bool { candidates.contains { $0.fits && $0.lyrics != nil } }

    /// Whether it also has the track's album, and timing, so that nothing better can be found.
    var hasBest: Bool { candidates.contains { $0.fits && $0.isOnAlbum && $0.isTimed } }

    /// The service matches words anywhere, so records of other songs are dropped here.
    mutating func add(_ records: [LyricsRecord]) {
        let own: SongName = track.performance
        let titles: Set<String> = Set((track.spellings + [own]).map { Self.key($0.title) })
        for record in records {
            let name: SongName = SongName(artist: record.artist, title: record.title)
            let hasArtist: Bool = Self.key(name.performance.artist) == Self.key(own.artist)
            guard name.spellings.contains(where: { titles.contains(Self.key($0.title)) }),
                hasArtist || Set(Words.of(record.artist)).isSuperset(of: Words.of(own.artist))
            else { continue }
            candidates.append(
                Candidate(
                    record: record, lyrics: LRCLibLookup.lyrics(in: record)?.song.song?.lyrics,
                    isInstrumental: LRCLibLookup.isInstrumental(record), hasArtist: hasArtist,
                    hasTitle: Self.key(name.performance.title) == Self.key(own.title),
                    isOnAlbum: track.album != nil && record.album.map(Self.key) == track.album.map(Self.key),
                    distance: LRCLibLookup.distance(of: record, from: track)))
        }
    }

    var verdict: LyricsVerdict {
        let worded: [Candidate] = candidates.filter { $0.lyrics != nil }.sorted { $0.distance < $1.distance }
        let silent: [Candidate] = candidates.filter { $0.isInstrumental && $0.hasName }
        guard let nearest = worded.first(where: \.hasName) ?? worded.first else {
            // That answer stands for good, and one of another length may be another piece.
            return .lacking(LyricsAnswer(silent.contains(where: \.fits) ? .instrumental : .unknown))
        }
        let fitting: [Candidate] = worded.filter(\.fits)
        let onAlbum: [Candidate] = fitting.filter(\.isOnAlbum)
        // The words are then those of another song, such as the one that this is the backing track of.
        if !nearest.hasName && silent.contains(where: \.fits) { return .lacking(LyricsAnswer(.instrumental)) }
        if onAlbum.isEmpty, silent.contains(where: { $0.fits && ($0.isOnAlbum || fitting.isEmpty) }) {
            return Self.doubt("LRCLIB has it with words and as an instrumental")
        }
        guard let first = onAlbum.first ?? fitting.first else { return Self.doubt(difference(of: nearest)) }
        if onAlbum.isEmpty && track.hasPlaceholderTitle {
            return Self.doubt("many songs are called that, and LRCLIB's is not from its album")
        }
        let pairs: Set<String> = Self.pairs(in: first)
        let agrees: (Candidate) -> Bool = { Self.agree(pairs, Self.pairs(in: $0)) }
        guard (onAlbum.nonEmpty ?? fitting).allSatisfy(agrees) else {
            return Self.doubt("LRCLIB has several texts that differ")
        }
        let best: Candidate = (onAlbum + fitting).first { $0.isTimed && agrees($0) } ?? first
        return best.lyrics.map(LyricsVerdict.sure) ?? .lacking(LyricsAnswer(.unknown))
    }

    private func difference(of candidate: Candidate) -> String {
        if !candidate.hasArtist { return "LRCLIB's is by \(candidate.record.artist.quoted)" }
        if !candidate.hasTitle { return "LRCLIB's is called \(candidate.record.title.quoted)" }
        guard let own = track.duration else { return "the length of yours is not known" }
        guard let length = candidate.record.duration else { return "LRCLIB gives no length" }
        return "LRCLIB's is \(length.asClock) long, and yours \(own.asClock)"
    }

    private static func doubt(_ reason: String) -> LyricsVerdict { .lacking(LyricsAnswer(.doubtful, because: reason)) }

    /// The same for names that differ in case, accents, punctuation and spacing, or write `&` for `and`.
    private static func key(_ name: String) -> String {
        Words.of(name.replacing("&", with: " and ")).joined().nonEmpty ?? name.folded
    }

    private static func pairs(in candidate: Candidate) -> Set<String> {
        let words: [String] = Words.of((candidate.lyrics?.text ?? "").filter { $0 != "'" && $0 != "’" })
        return Set(zip([""] + words, words).map { "\($0) \($1)" })
    }

    private static func agree(_ one: Set<String>, _ other: Set<String>) -> Bool {
        Double(one.intersection(other).count) >= agreement * Double(one.union(other).count)
    }
}
