import Database
import Model
import Support
import TextTools

/// The audio files of one import.
package struct Tracks {
    /// What beets says of a file that is there.
    package struct Listed {
        /// The database.
        package let source: String
        package let draft: Draft

        package init(source: String, draft: Draft) {
            self.source = source
            self.draft = draft
        }
    }

    /// Each has its `track`.
    package var read: [Draft] = []
    /// Those that were not read again, with their songs.
    package var unchanged: [(path: Path, song: Int)] = []
    package var listed: [Listed] = []
    package var lists: [(file: Path, wasNamed: Bool, list: TrackList)] = []

    package init() {}
}

extension Library {
    /// The song that has this file, or a copy of it, if the file had the same stamp when it was last read.
    /// - Parameter asOwnCopy: Only if the song's file is in the library's folder.
    package func song(withTrackAt path: Path, stamp: String, asOwnCopy: Bool) throws -> Int? {
        let found: (song: Int, digest: String, file: Path)? = try database.row(
            """
            SELECT item, digest, path FROM origin CROSS JOIN file USING (item)
            WHERE source = \(Origin.audioSource) AND key = \(path.text)
            """
        ) { ($0.int(0), $0.text(1), folder.path(stored: $0.text(2))) }
        guard let found, found.digest.utf8.starts(with: (stamp + " ").utf8), !asOwnCopy || folder.owns(found.file)
        else { return nil }
        return found.file == path || found.file.exists ? found.song : nil
    }

    /// The song that has the file at this path, or a copy of it.
    func song(at path: Path) throws -> Int? {
        try database.int(
            """
            SELECT item FROM file CROSS JOIN item ON item.id = file.item
            WHERE path = \(folder.stored(path)) AND kind = 'song'
            """) ?? recall(.audio(path))?.id
    }

    /// The same, also through symbolic links.
    package func songID(withAudio file: Path) throws -> Int? {
        try song(at: file) ?? file.resolved.flatMap(song(at:))
    }

    func hasTracks() throws -> Bool { try database.int("SELECT 1 FROM file WHERE fingerprint NOT NULL LIMIT 1") != nil }

    /// Those among `ids` that have `lyrics`, or `audio`, in the same order.
    package func songs(_ ids: [Int], having part: String) throws -> [Int] {
        ids.filter(try self.ids(selectedBy: Query.Test.has(part).selections).contains)
    }

    /// For each song with audio, its name and album as one text.
    package func trackNames() throws -> [Int: String] {
        var names: [Int: String] = [:]
        try forEachItem(tracks(among: ids(of: .song)).sorted()) { names[$0.id] = $0.trackKey }
        return names
    }

    /// The songs whose audio is not there, the oldest first.
    package func songsWithMissingAudio() throws -> [Int] {
        let missing: IDSet = try itemsWithMissingFiles()
        return missing.isEmpty ? [] : try ids(of: .song).filter(missing.contains).sorted()
    }

    /// A track with this title and artist that has no lyrics. One on the same album comes first.
    /// - Parameter evenIfCleared: Also one whose lyrics the user has taken away.
    func track(awaiting lyrics: Item, evenIfCleared: Bool = false) throws -> Item? {
        let ids: [Int] = try database.ints(
            """
            SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(lyrics.title.folded) AND kind = 'song'
                AND EXISTS (SELECT 1 FROM file WHERE item = id) AND NOT EXISTS (SELECT 1 FROM lyrics WHERE item = id)
            LIMIT 200
            """)
        guard !ids.isEmpty else { return nil }
        let tracks: [Item] = try items(ids).filter {
            $0.workKey == lyrics.workKey && (evenIfCleared || !$0.editedFields.contains(.lyrics))
        }
        return tracks.first { $0.albumKey == lyrics.albumKey } ?? tracks.first
    }
}

extension Item {
    var albumKey: String { details["album"]?.folded ?? "" }

    /// What a track is called, whatever its case and accents.
    var trackKey: String {
        [title.folded, song?.artist.nameKey ?? "", albumKey, details["disc"] ?? "1", details["track"] ?? ""]
            .joined(separator: "\n")
    }

    /// Whether both have audio, and it is not the same track.
    func isOtherTrack(than other: Item) -> Bool {
        guard let mine = song?.audio, let theirs = other.song?.audio, mine.path != theirs.path else { return false }
        // A table gives no fingerprint, and its file may have moved since.
        return trackKey != other.trackKey || mine.fingerprint.map { $0 != theirs.fingerprint } ?? mine.path.exists
    }
}
