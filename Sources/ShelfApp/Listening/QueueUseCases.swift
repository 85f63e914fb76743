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
        if Playable.isSurelyFileOrAddress(text), try !session.library.namesField(selection.operands) {
            guard let song = try session.library.song(withAudio: Path(text)) else {
                throw Failure(
                    .invalid, selection.action, because: "the queue holds only songs of the library",
                    remedy: "`import` makes songs of files, and `play` plays a file or an address by itself.")
            }
            return (try send(.add([song.id], isNext: isNext)), 1, song)
        }
        let songs: [Int] = try SongPicker(selection: selection, session: session).songs()
        try QueueRequest.checkSize(songs.count)
        return (try send(.add(songs, isNext: isNext)), songs.count, try session.library.items(songs.prefix(1)).first)
    }

    /// - Parameter words: Rows that `show` gave, such as `@3`.
    package func remove(rows words: [String]) throws -> (now: NowPlaying, count: Int) {
        let entries: [QueueEntry] = try words.map { word in
            guard case .inQueue(let entry) = try session.rows.row(named: word) else {
                throw Misuse("\(word.quoted) is not a row of the queue", remedy: "`queue` shows its rows.")
            }
            return entry
        }.uniqued()
        return (try send(.remove(entries)), entries.count)
    }

    package func clear() throws -> NowPlaying { try send(.clear) }
    package func skip() throws -> NowPlaying { try send(.skip) }
    package func back() throws -> NowPlaying { try send(.back) }
    package func shuffle(_ isShuffled: Bool) throws -> NowPlaying { try send(.shuffle(isShuffled)) }
    package func setRepeat(_ mode: RepeatMode) throws -> NowPlaying { try send(.repeating(mode)) }

    /// Replaces the queue. Nil if the selection means no songs.
    func play(_ selection: Selection, isShuffled: Bool) throws -> NowPlaying? {
        let row: ResultRow? = try ItemPicker(selection, in: session).row()
        if case .inQueue(let entry) = row { return try send(.jump(entry)) }
        guard let songs = try SongPicker(selection: selection, session: session).songsUnlessOther() else { return nil }
        try QueueRequest.checkSize(songs.count)
        var seconds: Double?
        if case .hit(let id, _, let terms, let opening) = row {
            seconds = try session.library.item(id)?.song?.lyrics.secondsToLine(matching: terms, opening: opening)
        }
        return try send(.play(songs, isShuffled: isShuffled, seconds: max(0, seconds ?? 0)))
    }

    private func send(_ request: QueueRequest) throws -> NowPlaying { try session.player.send(.queue(request)) }
}
