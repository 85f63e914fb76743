import Model
import Support

/// Looks at a library's player again and again, and fetches the queue's entries only when they have changed.
package struct PlayerObserver {
    private let folder: LibraryFolder
    private let wantsEntries: Bool
    private var known: (file: FileStatus?, count: Int)?

    package init(of folder: LibraryFolder, wantsEntries: Bool) {
        self.folder = folder
        self.wantsEntries = wantsEntries
    }

    /// The entries are nil if they are as before. A stopped player's volume is not known.
    package mutating func look() throws -> (now: NowPlaying, entries: [QueueEntry]?) {
        let saved: SavedQueue = SavedQueue(in: folder)
        var now: NowPlaying = try ask(.now) ?? NowPlaying(stoppedWith: saved.place().status)
        let file: FileStatus? = saved.entriesFile.status
        // A room has the DJ's queue, and does not tell of this one.
        guard wantsEntries, now.room == nil, known?.file != file || known?.count != now.queue.count else {
            return (now, nil)
        }
        // The count is the one that was told, or a damaged file would be read again at every look.
        let count: Int = now.queue.count
        if let listed = try ask(.queue(.list)) {
            now = listed
        } else {
            let queue: SongQueue = saved.load().queue
            now = NowPlaying(stoppedWith: queue.status)
            now.entries = queue.entries
        }
        known = (file, count)
        let entries: [QueueEntry] = exchange(&now.entries, with: [])
        return (now, entries)
    }

    /// It waits without a limit. Asking a suspended player anew would fill its socket, which then blocks every command.
    private func ask(_ request: PlayerRequest) throws -> NowPlaying? {
        try PlayerControl.ask(request, at: folder.playerSocket, within: .infinity)
    }
}

extension NowPlaying {
    fileprivate init(stoppedWith queue: QueueStatus) {
        self.init(volume: 100)
        self.queue = queue
    }
}
