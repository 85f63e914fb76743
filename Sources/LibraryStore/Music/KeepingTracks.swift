import Database
import Model
import Support
import TextTools

/// Keeps the audio files of an import. It comes after the other drafts, whose lyrics the tracks may join.
struct KeepingTracks {
    private let transaction: ImportTransaction
    private let library: Library
    private let tags: (String) -> [String]
    private let hasRemovedOrigins: Bool
    /// For each fingerprint, the songs that have that sound, by the name in their records.
    private var songsBySound: [String: [String: Int]] = [:]
    private var problems: [Problem] = []

    fileprivate init(in transaction: ImportTransaction, tags: @escaping (String) -> [String]) throws {
        self.transaction = transaction
        self.tags = tags
        library = transaction.library
        hasRemovedOrigins = try library.hasRemovedOrigins()
    }

    fileprivate mutating func keep(_ all: Tracks, progress: Progress.Handler) throws -> [Problem] {
        var aliases: [Path: [Origin]] = [:]
        for listed in all.listed {
            if let path = listed.draft.item.mainFile?.path { aliases[path] = Self.names(of: listed) }
        }
        let tracks: [TrackMatching.Track] = all.read.compactMap { draft in
            guard let clues = draft.track, let said = validated(draft.item, from: clues.path.description) else {
                return nil
            }
            return TrackMatching.Track(
                item: transaction.renamings.applied(to: said), clues: clues,
                record: TrackRecord(saying: said, stamp: clues.stamp),
                aliases: (clues.lyricsFile.map { [.file($0)] } ?? []) + (aliases[clues.path] ?? []))
        }
        let hadSongs: Bool = try !library.isEmpty(of: [.song])
        let matches: [TrackMatching.Match?] = try TrackMatching(tracks, in: library).matches
        // Known files go first, so that a new one is compared with what the library holds after their changes.
        let order: [Int] = tracks.indices.filter { matches[$0] != nil } + tracks.indices.filter { matches[$0] == nil }
        for (done, position) in order.enumerated() {
            try Cancellation.check()
            progress(Progress("Cataloguing", done: done, of: tracks.count))
            if let match = matches[position] {
                try update(match, by: tracks[position])
            } else {
                try add(tracks[position])
            }
        }
        if hadSongs { for track in tracks { try release(track.clues.path) } }
        for (path, id) in all.unchanged {
            let source: String = path.description
            if !tags(source).isEmpty, let song = try library.item(id) {
                try store(song, as: song, from: source)
            } else {
                transaction.note(.unchanged, for: id)
                transaction.onKeeping?(source, id)
            }
        }
        for listed in all.listed { try keep(listed) }
        return try problems + KeepingLists(in: transaction).keep(all.lists)
    }

    /// The same library may have had absolute paths when it was last imported.
    private static func names(of listed: Tracks.Listed) -> [Origin] {
        [listed.draft.origin, listed.draft.item.mainFile.map { Origin(source: Origin.beetsSource, key: $0.path.text) }]
            .compactMap(\.self).uniqued()
    }

    private mutating func validated(_ item: Item, from source: String) -> Item? {
        do { return try item.validated() } catch {
            problems.append(Problem(source: source, error))
            return nil
        }
    }

    private mutating func add(_ track: TrackMatching.Track) throws {
        let path: Path = track.clues.path
        if let original = try songs(sounding: track.record.fingerprint)[track.record.name].flatMap(library.item) {
            transaction.noteMerge(of: Draft(original), from: path.description, into: original)
            return try update(TrackMatching.Match(song: original.id, isSpare: true), by: track)
        }
        if try hasRemovedOrigins && library.wasRemoved(track: track.record, at: path) {
            guard !transaction.skipsRemoved else {
                transaction.tally.leftRemoved += 1
                return
            }
            transaction.tally.removedBefore += 1
        }
        var song: Item = track.item
        song.id = try library.insert(transaction.tagged(song, tags(path.description)))
        songsBySound[track.record.fingerprint]?[track.record.name] = song.id
        transaction.noteAdded(song)
        transaction.onKeeping?(path.description, song.id)
        try remember(track.record, as: .audio(path), for: song.id)
    }

    private mutating func songs(sounding fingerprint: String) throws -> [String: Int] {
        if let known = songsBySound[fingerprint] { return known }
        var songs: [String: Int] = [:]
        try library.database.forEach(
            """
            SELECT file.item, digest FROM file CROSS JOIN origin ON origin.item = file.item
            WHERE fingerprint = \(fingerprint) AND +source = \(Origin.audioSource)
            """
        ) { row in
            guard let record = TrackRecord(digest: row.text(1)), record.fingerprint == fingerprint else { return }
            songs[record.name] = row.int(0)
        }
        songsBySound[fingerprint] = songs
        return songs
    }

    /// Another track has taken the place of a song's file. The song keeps its lyrics, tags and lists, and is missing.
    private func release(_ path: Path) throws {
        let other: Int? = try library.database.int(
            """
            SELECT item FROM file WHERE path = \(path.text) AND fingerprint NOT NULL
                AND item != (SELECT item FROM origin WHERE source = \(Origin.audioSource) AND key = \(path.text))
            """)
        guard let old = try other.flatMap(library.item) else { return }
        var song: Item = old
        song.mainFile?.path = path.asReplaced
        try library.update(old, to: song)
        transaction.note(.updated, for: old.id)
        transaction.remark([
            "\(path.description.singleLine) is now another track, so song \(old.id), \(old.title.quoted), has lost its file."
        ])
    }

    private func update(_ match: TrackMatching.Match, by track: TrackMatching.Track) throws {
        guard let old = try library.item(match.song), let audio = track.item.mainFile else { return }
        let origin: Origin = .audio(track.clues.path)
        var merge = TrackMerge(incoming: track.item, record: track.record, last: match.last, clues: track.clues)
        merge.onlyFillsBlanks = match.isSpare
        merge.ownsLyrics = try track.clues.lyricsFile.flatMap { try library.recall(.file($0)) }?.id == old.id
        var song: Item = merge.into(old)
        let isOwnCopy: Bool =
            old.mainFile.map { library.folder.owns($0.path) && $0.fingerprint == audio.fingerprint && $0.path.exists }
            == true
        if !match.isSpare && (!isOwnCopy || library.folder.owns(audio.path)) { song.mainFile = audio }
        song.exchangeSpares(since: old)
        if let former = old.mainFile?.path, former != song.mainFile?.path {
            try library.database.run(
                "DELETE FROM origin WHERE source = \(origin.source) AND key = \(former.text) AND item = \(old.id)")
        }
        if match.isSpare, try library.isMerged(old.id), audio.fingerprint != old.mainFile?.fingerprint {
            try library.remember(OriginRecord(origin: origin.absorbed, digest: "", tags: []), for: old.id, isNew: false)
        }
        if old.mainFile == nil { remark(onJoining: old, as: song, track) }
        try store(old, as: song, from: track.clues.path.description)
        try remember(track.record, as: origin, for: old.id)
    }

    private func remark(onJoining old: Item, as song: Item, _ track: TrackMatching.Track) {
        guard let theirs = track.item.song?.lyrics, !theirs.text.isEmpty,
            theirs.fingerprint != song.song?.lyrics.fingerprint
        else { return }
        transaction.remark([
            "\(track.clues.path.description.singleLine) has other lyrics than song \(old.id), \(old.title.quoted), "
                + "which it joins. Yours are kept."
        ])
    }

    private mutating func keep(_ listed: Tracks.Listed) throws {
        guard let path = listed.draft.item.mainFile?.path, let origin = listed.draft.origin else { return }
        guard let old = try library.song(at: path).flatMap(library.item) else {
            // Its file could not be read, or the user has removed it.
            var draft: Draft = listed.draft
            draft.item.song?.audio = nil
            guard draft.item.song?.lyrics.text.isEmpty == false, validated(draft.item, from: listed.source) != nil
            else { return }
            try transaction.keep(draft, from: listed.source, adding: tags(listed.source))
            return
        }
        var item: Item = listed.draft.item
        item.creators = item.creators.nonEmpty ?? [Song.unknownArtist]
        guard let said = validated(item, from: listed.source) else { return }
        let record = TrackRecord(saying: said, stamp: "")
        let known = try Self.names(of: listed).compactMap(library.recall).first
        let last: TrackRecord? = known?.id == old.id ? known.flatMap { TrackRecord(digest: $0.record.digest) } : nil
        var merge = TrackMerge(
            incoming: transaction.renamings.applied(to: said), record: record, last: last, clues: nil)
        merge.onlyFillsBlanks = try library.recall(Origin.audio(path).absorbed)?.id == old.id
        try store(old, as: merge.into(old), from: listed.source)
        if last != record { try remember(record, as: origin, for: old.id) }
    }

    private func store(_ old: Item, as changed: Item, from source: String) throws {
        let isSpared: Bool = transaction.sparesEditedTags && old.editedFields.contains(.tags)
        let song: Item = try transaction.tagged(changed, isSpared ? [] : tags(source))
        try library.update(old, to: song)
        transaction.note(song == old ? .unchanged : .updated, for: song.id)
        transaction.onKeeping?(source, song.id)
    }

    private func remember(_ record: TrackRecord, as origin: Origin, for song: Int) throws {
        try library.remember(OriginRecord(origin: origin, digest: record.digest, tags: []), for: song, isNew: false)
    }
}

extension ImportTransaction {
    /// Returns what could not be kept.
    /// - Parameter tags: Those to add, for each source.
    package func keep(_ tracks: Tracks, tags: @escaping (String) -> [String], progress: Progress.Handler) throws
        -> [Problem]
    {
        guard !(tracks.read.isEmpty && tracks.unchanged.isEmpty && tracks.listed.isEmpty && tracks.lists.isEmpty)
        else { return [] }
        try finishList()
        var keeping = try KeepingTracks(in: self, tags: tags)
        return try keeping.keep(tracks, progress: progress)
    }
}
