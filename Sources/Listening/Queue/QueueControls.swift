import Support

/// What the user asks of the queue.
extension QueuePlayer {
    /// - Parameter announcing: Whether a change of song is news to this process's user.
    func perform(_ request: QueueRequest, announcing: Bool) throws {
        switch request {
        case .list: break
        case .play(let songs, let isShuffled, let seconds):
            var new: SongQueue = queue
            new.replace(with: songs, isShuffled: isShuffled)
            try begin(new, at: seconds, announcing: announcing)
        case .jump(let entry):
            var moved: SongQueue = queue
            moved.position = queue.entries.firstIndex(of: entry)
            guard moved.position != nil else { throw Self.notQueued("play that row") }
            try begin(moved, at: 0, announcing: announcing)
        case .add(let songs, let isNext):
            try QueueRequest.checkSize(queue.entries.count + songs.count)
            edit { $0.add(songs, isNext: isNext) }
        case .remove(let entries): try remove(Set(entries), announcing: announcing)
        case .clear:
            end()
            clear()
        case .shuffle(let isShuffled):
            guard !queue.entries.isEmpty else {
                throw Failure(.notFound, "shuffle", because: "the queue is empty", remedy: "`play` fills it.")
            }
            edit { if isShuffled { $0.shuffle() } else { $0.unshuffle() } }
            if isOn { try playback.setGain(gain) }
        case .repeating(let mode):
            queue.repeatMode = mode
            save()
            prepareNext()
        // Songs that were queued while a station plays wait for this.
        case .skip(let count) where !isOn && playback.source != nil && queue.position != nil:
            var moved: SongQueue = queue
            moved.position = queue.position.map { min($0 + count - 1, queue.entries.count - 1) }
            try begin(moved, at: count == 1 ? seconds : 0, announcing: announcing)
        case .skip(let count): try move(to: requirePosition(to: "skip") + count, announcing: announcing)
        case .back(let count): try goBack(by: count, announcing: announcing)
        }
    }

    func resume(announcing: Bool) throws {
        guard queue.position != nil else { throw Failure.nothingPlaying("resume", queue: status) }
        try begin(queue, at: seconds, announcing: announcing)
    }

    /// Past the end of the song is the start of the next.
    func seek(to target: Double, announcing: Bool) throws {
        let position: Int = try requirePosition(to: "seek")
        if let duration = playback.now.song?.duration, duration > 0, target >= duration {
            return try move(to: position + 1, announcing: announcing)
        }
        guard playback.isSeekable else { return try move(to: position, at: target, announcing: false) }
        try playback.seek(to: target)
        seconds = target
        save()
    }

    /// If none of its songs can be played, what is playing goes on.
    private func begin(_ new: SongQueue, at offset: Double, announcing: Bool) throws {
        let search: QueueSongs.Search = try songs.search(new.positions(from: new.position ?? 0), in: new)
        guard search.found != nil else { throw songs.failure(of: search) }
        let hasNewEntries: Bool = new.nextKey != queue.nextKey
        queue = new
        hasPlayed = false
        skipped = SkippedSongs(announce: announce)
        skipped.begin(at: new.current, seconds: offset)
        defer { if hasNewEntries { save(withEntries: true) } }
        try start(search, at: offset, announcing: announcing)
    }

    private func move(to position: Int, at offset: Double = 0, announcing: Bool) throws {
        let positions = queue.positions(from: position)
        let search: QueueSongs.Search = try songs.search(positions, in: queue)
        hasPlayed = true
        skipped.endRow()
        skipped.begin(at: positions.first.map { queue.entries[$0] }, seconds: 0)
        try start(search, at: offset, paused: playback.isPaused, announcing: announcing)
    }

    /// The first song begins again.
    private func goBack(by count: Int, announcing: Bool) throws {
        let position: Int = try requirePosition(to: "go back")
        let start: Int = queue.repeatMode == .all ? position - count % queue.entries.count : max(0, position - count)
        let first: Int = start < 0 ? start + queue.entries.count : start
        let earlier: [Int] = queue.positions(from: first, isBackwards: true).filter {
            !broken.contains(queue.entries[$0].song)
        }
        try move(to: songs.search(earlier, in: queue).found?.position ?? position, announcing: announcing)
    }

    private func remove(_ entries: Set<QueueEntry>, announcing: Bool) throws {
        guard queue.entries.count(where: entries.contains) == entries.count else {
            throw Self.notQueued("remove that row")
        }
        let removesCurrent: Bool = queue.current.map(entries.contains) == true
        if removesCurrent { seconds = 0 }
        edit { $0.remove(entries) }
        guard removesCurrent && isOn else { return }
        if let position = queue.position { try move(to: position, announcing: announcing) } else { end() }
    }

    private func edit(_ change: (inout SongQueue) -> Void) {
        change(&queue)
        // The count of failures in a row is held against the number of entries, which may have changed.
        if playback.isSounding { skipped.endRow() }
        save(withEntries: true)
        prepareNext()
    }

    private func requirePosition(to action: String) throws(Failure) -> Int {
        if isOn, let position = queue.position { return position }
        guard playback.source != nil else { throw Failure.nothingPlaying(action, queue: status) }
        throw Failure(
            .invalid, action, because: "what is playing is not part of a queue",
            remedy: "`play` with songs, an album or a list makes one.")
    }

    private static func notQueued(_ action: String) -> Failure {
        Failure(.notFound, action, because: "it is no longer in the queue", remedy: "See `queue`.")
    }
}
