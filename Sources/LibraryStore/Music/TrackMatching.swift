import Database
import Model
import Support
import TextTools

/// Finds the song of each track of an import. Surer signs are tried on all tracks before weaker ones on any, so the
/// order of a folder decides nothing, and files may even have changed places.
final class TrackMatching {
    struct Track {
        let item: Item
        let clues: TrackClues
        let record: TrackRecord
        /// How other sources may know the same file.
        let aliases: [Origin]
    }

    struct Match {
        let song: Int
        /// What the file said when it was last read, wherever it was.
        var last: TrackRecord?
        /// The song has another file, of which this is a copy or which won in a merge.
        var isSpare: Bool = false
    }

    /// A file that the library has read, or has been told of by an export.
    private struct Known {
        let song: Int
        let path: Path
        let record: TrackRecord?
        var isSpare: Bool

        var match: Match { Match(song: song, last: record, isSpare: isSpare) }
    }

    private static let secondsThatEncodersAdd: Double = 2

    private let library: Library
    private let tracks: [Track]
    private let fingerprints: [Path: String]
    private var claimed: Set<Int> = []
    private(set) var matches: [Match?]

    init(_ tracks: [Track], in library: Library) throws {
        self.library = library
        self.tracks = tracks
        fingerprints = Dictionary(tracks.map { ($0.clues.path, $0.record.fingerprint) }) { first, _ in first }
        matches = Array(repeating: nil, count: tracks.count)
        guard !tracks.isEmpty, try !library.isEmpty(of: [.song]) else { return }
        let before: [Known?] = try tracks.map { try known(at: $0.clues.path) }
        for (position, known) in before.enumerated() {
            guard let known, known.record?.fingerprint == tracks[position].record.fingerprint else { continue }
            // A copy that has been given other tags is a track of its own.
            if try !known.isSpare || known.record?.name == tracks[position].record.name || isAbsorbed(known) {
                claim(known.match, for: position)
            }
        }
        try followSound()
        for position in open {
            guard let known = before[position], !known.isSpare else { continue }
            if known.record?.namesSameSong(as: tracks[position].record) != false { claim(known.match, for: position) }
        }
        try matchByName()
        // A spare stands in for a file that has gone.
        for (position, match) in matches.enumerated() {
            guard let match, match.isSpare, try file(of: match.song)?.exists != true else { continue }
            claim(Match(song: match.song, last: match.last), for: position)
        }
    }

    private var open: [Int] { matches.indices.filter { matches[$0] == nil } }

    private func claim(_ match: Match, for position: Int) {
        if match.isSpare || claimed.insert(match.song).inserted { matches[position] = match }
    }

    private func isAbsorbed(_ known: Known) throws -> Bool {
        try library.recall(Origin.audio(known.path).absorbed)?.id == known.song
    }

    private func known(at path: Path) throws -> Known? {
        guard let song = try library.song(at: path) else { return nil }
        let last = try library.recall(.audio(path))
        return try known(song, at: path, digest: last?.id == song ? last?.record.digest : nil)
    }

    private func known(_ song: Int, at path: Path, digest: String?) throws -> Known {
        var known = Known(song: song, path: path, record: digest.flatMap(TrackRecord.init(digest:)), isSpare: false)
        guard let own = try file(of: song), own != path else { return known }
        // Shelf's own copy follows its original.
        known.isSpare = try isAbsorbed(known) || (own.exists && !library.folder.owns(own))
        return known
    }

    private func file(of song: Int) throws -> Path? {
        try library.database.text("SELECT path FROM file WHERE item = \(song)").map(library.folder.path(stored:))
    }

    /// Whether the file is no longer where it was.
    private func isLost(_ path: Path, fingerprint: String) -> Bool {
        fingerprints[path].map { $0 != fingerprint } ?? !path.exists
    }

    /// Files that have moved. Where several have the same sound, their names tell them apart.
    private func followSound() throws {
        let absorbed: [String: [Known]] = try absorbedFiles()
        for (fingerprint, arrivals) in Dictionary(grouping: open, by: { tracks[$0].record.fingerprint }) {
            try Cancellation.check()
            var lost: [Known] = try (files(sounding: fingerprint) + (absorbed[fingerprint] ?? [])).filter {
                ($0.isSpare || !claimed.contains($0.song)) && isLost($0.path, fingerprint: fingerprint)
            }
            let signs: [(TrackRecord) -> String] = [
                { $0.name }, { $0.title }, { $0.place },
            ]
            for sign in signs where !lost.isEmpty {
                var bySign: [String?: [Known]] = Dictionary(grouping: lost.reversed()) { $0.record.map(sign) }
                for position in arrivals where matches[position] == nil {
                    if let known = bySign[sign(tracks[position].record)]?.popLast() {
                        claim(known.match, for: position)
                    }
                }
                lost = bySign.values.joined().sorted { $0.song < $1.song }
            }
            let rest: [Int] = arrivals.filter { matches[$0] == nil }
            if lost.count == 1 && rest.count == 1 { claim(lost[0].match, for: rest[0]) }
        }
    }

    private func files(sounding fingerprint: String) throws -> [Known] {
        try library.database.rows(
            """
            SELECT file.item, path, origin.key, digest FROM file
            LEFT JOIN origin ON origin.item = file.item AND +source = \(Origin.audioSource)
                AND (origin.key = path OR path NOT GLOB '/*')
            WHERE fingerprint = \(fingerprint) ORDER BY file.item
            """
        ) { row in
            Known(
                song: row.int(0), path: library.folder.path(stored: row.optionalText(2) ?? row.text(1)),
                record: TrackRecord(digest: row.text(3)), isSpare: false)
        }
    }

    /// The files that lost in a merge, by their fingerprints.
    private func absorbedFiles() throws -> [String: [Known]] {
        let files: [Known] = try library.database.rows(
            """
            SELECT item, key, digest FROM origin WHERE +source = \(Origin.audioSource)
                AND item IN (SELECT item FROM origin WHERE source = \(Origin.mergedSource))
            """
        ) { try known($0.int(0), at: Path($0.text(1)), digest: $0.text(2)) }
        return Dictionary(grouping: files.filter(\.isSpare)) { $0.record?.fingerprint ?? "" }
    }

    /// Every folder may have an untagged `intro.mp3`, so a name that says little needs the same length too.
    private func isConversion(_ track: Track, of song: Item) -> Bool {
        guard song.trackKey == track.item.trackKey else { return false }
        let isTelling: Bool =
            !track.clues.isTitleGuessed && !song.albumKey.isEmpty && song.song?.artist != Song.unknownArtist
        guard !isTelling, let before = song.song?.duration, let now = track.item.song?.duration else { return true }
        return abs(before - now) <= Self.secondsThatEncodersAdd
    }

    /// Lyrics that have no audio yet, and songs that have lost theirs.
    private func matchByName() throws {
        // What came from the file beside a track is that track's, whichever others have its name.
        for position in open {
            try Cancellation.check()
            let aliased: [Int] = try tracks[position].aliases.compactMap { try library.recall($0)?.id }
            let named: [Item] = try aliased.isEmpty ? [] : library.items(aliased)
            if let song = named.first(where: { $0.kind == .song && $0.mainFile == nil && !claimed.contains($0.id) }) {
                claim(Match(song: song.id), for: position)
            }
        }
        var byTitle: [String: [String: [Item]]] = [:]
        var candidates: [Int: [Item]] = [:]
        for position in open {
            try Cancellation.check()
            let track: Track = tracks[position]
            let title: String = track.item.title.folded
            if byTitle[title] == nil {
                let ids: [Int] = try library.database.ints(
                    "SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(title) AND kind = 'song'")
                let free: [Item] = try ids.isEmpty ? [] : library.items(ids).filter { $0.mainFile?.path.exists != true }
                byTitle[title] = Dictionary(grouping: free) { $0.song?.artist.nameKey ?? "" }
            }
            let namesakes: ArraySlice<Item> = byTitle[title]?[track.item.song?.artist.nameKey ?? ""]?.prefix(50) ?? []
            candidates[position] = Array(namesakes).nonEmpty
        }
        for needsSameAlbum in [true, false] {
            for position in open {
                let song: Item? = candidates[position]?.first { song in
                    guard !claimed.contains(song.id) else { return false }
                    if song.mainFile != nil { return isConversion(tracks[position], of: song) }
                    return !needsSameAlbum || song.albumKey == tracks[position].item.albumKey
                }
                if let song { claim(Match(song: song.id), for: position) }
            }
        }
    }
}
