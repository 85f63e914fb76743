import Database
import Model
import Support
import TextTools

/// The folders that the library follows, and what it has seen in them.
extension Library {
    /// What is remembered of a file, and whether that still fits the library.
    package struct Sighting {
        package enum Standing {
            case settled
            /// The user has removed its book.
            case removed
            /// Its book has lost or changed its file since, by an undo for example, so it must be matched again.
            case outOfStep
        }

        package let file: WatchedFile
        package let standing: Standing
    }

    /// In the order of their paths, so that a folder comes before those inside it.
    package func watchedFolders() throws -> [WatchedFolder] {
        try database.rows("SELECT path, documents, tags FROM watched_folder ORDER BY path") {
            WatchedFolder(path: Path($0.text(0)), takesDocuments: $0.bool(1), tags: Item.split(tags: $0.text(2)))
        }
    }

    package func presence(of watched: WatchedFolder) throws -> WatchedFolder.Presence {
        guard watched.path.isFolder else { return .missing }
        guard (try? watched.path.children())?.isEmpty == true else { return .present }
        let seen: Int? = try database.int("SELECT 1 FROM watched_file WHERE \(Self.inside(watched.path)) LIMIT 1")
        return seen == nil ? .present : .empty
    }

    /// One undo step. The books stay.
    package func unwatch(_ leaving: [WatchedFolder]) throws {
        try step {
            for watched in leaving { try database.run("DELETE FROM watched_folder WHERE path = \(watched.path.text)") }
            let gone: SQL = .any(leaving.map { Self.inside($0.path) })
            let kept: SQL = .any(try watchedFolders().map { Self.inside($0.path) })
            try database.run("DELETE FROM watched_file WHERE \(gone) AND NOT \(kept)")
        } describedAs: {
            "unwatch \(leaving.name)"
        }
    }

    /// Every file that was seen in these folders, in one query.
    package func sightings(in folders: [WatchedFolder]) throws -> [Path: Sighting] {
        var sightings: [Path: Sighting] = [:]
        try database.forEach(
            """
            SELECT path, size, modified, hash, items, failure, forbidden, holder, \(Self.holder),
                EXISTS (SELECT 1 FROM removed_origin WHERE source = \(Origin.content(hash: "").source) AND key = hash),
                EXISTS (SELECT 1 FROM file WHERE file.path = watched_file.path AND file.hash != watched_file.hash)
                    OR coalesce(\(Self.lostTrack), lost) IS NOT lost
            FROM watched_file WHERE \(SQL.any(folders.map { Self.inside($0.path) }))
            """
        ) { row in
            var file: WatchedFile = WatchedFile(path: Path(row.text(0)), size: row.int(1), modified: row.int(2))
            file.hash = row.optionalText(3)
            file.items = row.text(4).utf8.split(separator: 0x20).compactMap { Int(Substring($0)) }
            file.failure = row.optionalText(5)
            file.wasForbidden = row.bool(6)
            let holder: String? = row.optionalText(8)
            let isCopyOfLostFile: Bool = holder?.nonEmpty.map { !folder.path(stored: $0).exists } ?? false
            let isInStep: Bool = holder == row.optionalText(7) && !isCopyOfLostFile
            // An undo may bring back a book whose file has changed meanwhile.
            let standing: Sighting.Standing =
                row.bool(10) ? .outOfStep : holder == nil && row.bool(9) ? .removed : isInStep ? .settled : .outOfStep
            sightings[file.path] = Sighting(file: file, standing: standing)
        }
        return sightings
    }

    /// What is wrong with the files of watched folders that could not be taken in.
    package func failuresInWatchedFolders() throws -> [(file: Path, message: String)] {
        let inside: SQL = .any(try watchedFolders().map { Self.inside($0.path) })
        return try database.rows(
            "SELECT path, failure FROM watched_file WHERE failure IS NOT NULL AND \(inside) ORDER BY path"
        ) { (Path($0.text(0)), $0.text(1)) }
    }

    package func count(existingAmong ids: [Int]) throws -> Int {
        try database.int("SELECT count(*) FROM \(each: ids) AS named CROSS JOIN item ON item.id = named.value") ?? 0
    }

    /// Inside the step that took them in, and after it has, so that an undo forgets them too.
    /// - Parameter sounds: The fingerprints of the audio files that were read.
    package func remember(seeing files: [WatchedFile], sounds: [Path: String] = [:], forgetting vanished: [Path]) throws
    {
        try write {
            for path in vanished { try database.run("DELETE FROM watched_file WHERE path = \(path.text)") }
            for file in files {
                let items: String = file.items.map { String($0) }.joined(separator: " ")
                try database.run(
                    """
                    INSERT OR REPLACE INTO watched_file (path, size, modified, hash, items, failure, forbidden)
                    VALUES (\(file.path.text), \(file.size), \(file.modified), \(file.hash), \(items), \(file.failure),
                        \(file.wasForbidden))
                    """)
                if FileFormat.trackNames.contains(file.path.fileExtension) {
                    try rememberTrack(at: file.path, sounding: sounds[file.path])
                }
                guard file.hash != nil else { continue }
                try database.run("UPDATE watched_file SET holder = \(Self.holder) WHERE path = \(file.path.text)")
            }
        }
    }

    /// Whether the file is as it was when it was last read.
    package func hasSeen(_ path: Path) throws -> Bool {
        guard let status = path.status else { return false }
        return try database.int(
            """
            SELECT 1 FROM watched_file WHERE path = \(path.text) AND size = \(status.size) AND modified = \(status.modified)
            """) != nil
    }

    private func rememberTrack(at path: Path, sounding fingerprint: String?) throws {
        try database.run(
            """
            UPDATE watched_file SET sound = coalesce(\(fingerprint), (
                SELECT fingerprint FROM origin CROSS JOIN file USING (item)
                WHERE source = \(Origin.audioSource) AND key = \(path.text)))
            WHERE path = \(path.text)
            """)
        try database.run("UPDATE watched_file SET lost = \(Self.lostTrack) WHERE path = \(path.text)")
    }

    /// Returns whether that changed anything.
    func store(_ watched: WatchedFolder) throws -> Bool {
        guard try !watchedFolders().contains(watched) else { return false }
        try database.run(
            """
            INSERT OR REPLACE INTO watched_folder (path, documents, tags)
            VALUES (\(watched.path.text), \(watched.takesDocuments), \(watched.tags.joined(separator: ",")))
            """)
        return true
    }

    /// Where the library has a watched file's content: empty if that is the file itself, and NULL if nowhere.
    private static let holder: SQL = """
        (SELECT min(iif(file.path = watched_file.path, '', file.path)) FROM file WHERE file.hash = watched_file.hash)
        """

    /// For audio that is no song's own file: the missing file of the song that it is a copy of, or else of one with
    /// its sound, as when an undo has brought back a song whose file moved meanwhile.
    private static let lostTrack: SQL = """
        CASE WHEN sound IS NULL OR EXISTS (SELECT 1 FROM file WHERE file.path = watched_file.path) THEN NULL
        ELSE nullif(coalesce(
            (SELECT iif(is_missing(file.path), file.path, '') FROM origin CROSS JOIN file USING (item)
                WHERE source = \(Origin.audioSource) AND key = watched_file.path),
            (SELECT min(path) FROM (SELECT file.path FROM file WHERE fingerprint = watched_file.sound LIMIT 50)
                WHERE is_missing(path))), '') END
        """

    /// As a range of the key: `0` follows `/`.
    private static func inside(_ folder: Path) -> SQL {
        let start: Path = folder.appending("")
        return "(path >= \(start.text) AND path < \(Path(bytes: start.bytes.dropLast()).suffixed("0").text))"
    }
}

extension [WatchedFolder] {
    /// For an undo step.
    package var name: String {
        guard count == 1, let only = first else { return count.counted("folder") }
        return (only.path.name.nonEmpty ?? only.path.description).quoted
    }
}
