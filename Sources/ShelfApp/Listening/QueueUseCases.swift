import LibraryStore
import Listening
import Model
import Support

/// The queue, whose songs are loaded as they are shown.
package struct QueueContents {
    package let now: NowPlaying
    let library: Library

    /// - Parameter body: Takes a position from 0, a song's id, and the song unless it has been removed.
    package func forEach(in range: Range<Int>, withDetails: Bool, _ body: (Int, Int, Item?) throws -> Void) throws {
        let entries: [QueueEntry] = now.entries
        for batch in Array(range.clamped(to: entries.indices)).chunks(of: 10 * Library.batchSize) {
            try Cancellation.check()
            var items: ArraySlice<Item> = try library.items(batch.map { entries[$0].song }, withDetails: withDetails)[
                ...]
            for position in batch {
                let song: Int = entries[position].song
                try body(position, song, items.first?.id == song ? items.popFirst() : nil)
            }
        }
    }
}

/// The songs that play one after another, whichever process plays them.
package struct QueueUseCases {
    private static let manySongs: Int = 2000

    let session: Session

    /// Its entries become the rows.
    package func show() throws -> QueueContents {
        let contents: QueueContents = try contents()
        session.rows.replace(withQueue: contents.now.entries)
        return contents
    }

    package func contents() throws -> QueueContents {
        QueueContents(now: try send(.list), library: try session.library)
    }

    /// - Parameter isNext: They come after the song that is playing, and not at the end.
    package func add(_ selection: Selection, isNext: Bool) throws -> (now: NowPlaying, count: Int, first: Item?) {
        let text: String = selection.text
        let local: LocalTracks? = try localTracks(in: selection)
        if local == nil, Playable.isSurelyFileOrAddress(text), try !session.library.namesField(selection.operands) {
            guard let song = try session.library.song(withAudio: Path(text)) else {
                throw Failure(
                    .invalid, selection.action, because: "the queue holds only songs of the library",
                    remedy: "`import` makes songs of files, and `play` plays a file or an address by itself.")
            }
            return (try send(.add([song.id], isNext: isNext)), 1, song)
        }
        let known: [Int]? = local?.all(telling: session.operation)
        if let local, known == nil { throw local.failure(to: selection.verb) }
        let songs: [Int] = try known ?? SongPicker(selection: selection, session: session).songs()
        try QueueRequest.checkSize(songs.count)
        return (try send(.add(songs, isNext: isNext)), songs.count, try session.library.items(songs.prefix(1)).first)
    }

    /// - Parameter words: Rows that `show` gave, such as `@3`.
    package func remove(rows words: [String]) throws -> (now: NowPlaying, songs: [Int]) {
        let entries: [QueueEntry] = try words.map { word in
            guard case .inQueue(let entry) = try session.rows.row(named: word) else {
                throw Misuse("\(word.quoted) is not a row of the queue", remedy: "`queue` shows its rows.")
            }
            return entry
        }.uniqued()
        return (try send(.remove(entries)), entries.map(\.song))
    }

    /// Returns the songs that it had.
    package func clear() throws -> [Int] {
        let songs: [Int] = try send(.list).entries.map(\.song)
        _ = try send(.clear)
        return songs
    }

    package func skip(_ count: Int = 1) throws -> NowPlaying { try send(.skip(count)) }
    package func back(_ count: Int = 1) throws -> NowPlaying { try send(.back(count)) }
    package func shuffle(_ isShuffled: Bool) throws -> NowPlaying { try send(.shuffle(isShuffled)) }
    package func setRepeat(_ mode: RepeatMode) throws -> NowPlaying { try send(.repeating(mode)) }

    /// Replaces the queue. Nil if the selection means no songs. An empty one means every track.
    func play(_ selection: Selection, isShuffled: Bool) throws -> NowPlaying? {
        let row: ResultRow? = try ItemPicker(selection, in: session).row()
        if case .inQueue(let entry) = row { return try send(.jump(entry)) }
        guard let songs = try songs(toPlay: selection) else { return nil }
        try QueueRequest.checkSize(songs.count)
        var seconds: Double?
        if case .hit(let id, _, let terms, let opening) = row {
            seconds = try session.library.item(id)?.song?.lyrics.secondsToLine(matching: terms, opening: opening)
        }
        return try send(.play(songs, isShuffled: isShuffled, seconds: max(0, seconds ?? 0)))
    }

    private func songs(toPlay selection: Selection) throws -> [Int]? {
        if selection.operands.isEmpty { return try everyTrack() }
        guard let local = try localTracks(in: selection) else {
            return try SongPicker(selection: selection, session: session, beforeOrdering: getReady).songsUnlessOther()
        }
        if let songs = local.all(telling: session.operation) { return songs }
        if local.isFolder { throw local.failure(to: selection.verb) }
        if let hint = local.hint { session.operation.report(.notice(hint)) }
        return nil
    }

    /// Ordering very many songs takes as long as starting mpv, so both are done at once.
    private func getReady(for count: Int) {
        if count > Self.manySongs { try? session.player.getReady() }
    }

    private func everyTrack() throws -> [Int] {
        let library: Library = try session.library
        guard let tracks = try library.ids(matching: Query("has:audio"), kinds: [.song]).nonEmpty else {
            throw Failure(
                .notFound, "play every track", because: "the library has none",
                remedy: "`import ~/Music` brings them in.")
        }
        getReady(for: tracks.count)
        return try library.playingOrder(of: tracks)
    }

    /// A name without a slash is a folder or a playlist only if nothing in the library goes by it.
    private func localTracks(in selection: Selection) throws -> LocalTracks? {
        let (path, library): (Path, Library) = (Path(selection.text), try session.library)
        guard selection.ids == nil, !selection.isNumbers, path.exists else { return nil }
        if !selection.text.contains("/") {
            let query: Query = try Query(selection.operands)
            guard try library.candidates(for: query, kinds: [.station, .song]).isEmpty,
                try library.sequences(named: query).isEmpty
            else { return nil }
        }
        return try LocalTracks(at: path, in: library)
    }

    private func send(_ request: QueueRequest) throws -> NowPlaying { try session.player.send(.queue(request)) }
}
