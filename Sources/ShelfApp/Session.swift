import LibraryStore
import Listening
import Model
import Reading
import Rooms
import Search
import Services
import Support

/// One user's work on one library, and a front end's only way to it. It has one thread at a time.
/// It holds that user's numbered rows, and the passwords of the books that they have unlocked.
///
/// Use cases are grouped by subject. Each takes values and returns one, and neither prints nor asks:
///
///     let result = try session.run(operation) { try session.importing.importSources(request) }
package final class Session {
    package let folder: LibraryFolder
    private(set) lazy var index: IndexAccess = IndexAccess(folder: folder) { [weak self] in
        self?.operation.report(.progress($0))
    }
    let rows: ResultRows
    /// They outlast a command, so that a script of look-ups keeps to the services' rates too.
    private(set) lazy var bookPacers: BookPacers = BookPacers()
    private(set) lazy var lyricsPacer: Pacer = Pacer(interval: LRCLib.interval)
    /// The one that is running.
    private(set) var operation: Operation = Operation()

    var watcher: FolderWatcher?
    /// How much of the library it holds in memory, if less than usual. It counts from when the library is opened.
    package var cacheMegabytes: Int?

    private var openNews: Announcements?
    private var openLibrary: Library?
    private var openFile: FileStatus.Identity?
    private var openBookOpener: BookOpener?
    private var openPlayer: PlayerControl?
    private var playerThreads: PlayerThreads = PlayerThreads()
    private var toldProblems: Set<SettingsFile.Problem> = []

    /// Nothing is opened until a use case needs it.
    /// - Parameter sharesRows: Keep the numbered rows in a file, for the next process.
    package init(folder: LibraryFolder, sharesRows: Bool) {
        self.folder = folder
        rows = ResultRows(file: sharesRows ? folder.cache.appending("rows.json") : nil)
        rows.onLosingHits = { [weak self] in
            self?.operation.report(.hint("From now on @1 and the rest mean these rows, not the hits for \($0.quoted)."))
        }
    }

    package var catalogue: CatalogueUseCases { CatalogueUseCases(session: self) }
    package var editing: EditingUseCases { EditingUseCases(session: self) }
    package var lists: ListUseCases { ListUseCases(session: self) }
    package var names: NameUseCases { NameUseCases(session: self) }
    package var saving: SavingUseCases { SavingUseCases(session: self) }
    package var importing: ImportingUseCases { ImportingUseCases(session: self) }
    package var watching: WatchingUseCases { WatchingUseCases(session: self) }
    package var indexing: IndexingUseCases { IndexingUseCases(session: self) }
    package var scans: ScanUseCases { ScanUseCases(session: self) }
    package var searching: SearchingUseCases { SearchingUseCases(session: self) }
    package var reading: ReadingUseCases { ReadingUseCases(session: self) }
    package var bookmarks: BookmarkUseCases { BookmarkUseCases(session: self) }
    package var notes: NoteUseCases { NoteUseCases(session: self) }
    package var highlights: HighlightUseCases { HighlightUseCases(session: self) }
    package var citations: CitationUseCases { CitationUseCases(session: self) }
    package var playing: PlayingUseCases { PlayingUseCases(session: self) }
    package var queue: QueueUseCases { QueueUseCases(session: self) }
    package var lyrics: LyricsUseCases { LyricsUseCases(session: self) }
    package var rooms: RoomUseCases { RoomUseCases(session: self) }
    package var serving: ServingUseCases { ServingUseCases(session: self) }
    package var syncing: SyncUseCases { SyncUseCases(session: self) }
    package var duplicates: DuplicateUseCases { DuplicateUseCases(session: self) }
    package var lookups: LookupUseCases { LookupUseCases(session: self) }
    package var finishing: FinishingUseCases { FinishingUseCases(session: self) }
    package var feeds: FeedUseCases { FeedUseCases(session: self) }
    package var handouts: HandoutUseCases { HandoutUseCases(session: self) }
    package var songs: SongUseCases { SongUseCases(session: self) }
    package var care: CareUseCases { CareUseCases(session: self) }

    /// The use cases that `work` calls report to the operation, and stop when it is cancelled.
    package func run<Result>(_ operation: Operation, _ work: () throws -> Result) rethrows -> Result {
        let outer = self.operation
        self.operation = operation
        defer {
            operation.report(.idle)
            self.operation = outer
            if openLibrary?.awaitsRoom == true { reopenLibrary() }
        }
        return try operation.cancellation.govern {
            // A later operation can do it, so this one need not wait.
            if let openLibrary { catchUp(openLibrary, waiting: false) }
            return try work()
        }
    }

    /// Stops the sound, if it is this process's, and the watching of folders.
    /// The announcements that are left are those of the closing itself, such as what a recording gave.
    package func close() {
        watcher?.stop()
        _ = openNews?.take()
        playerThreads.shutDown()
    }

    /// Makes sessions for other threads. What they start playing is this one's, and goes on when they have ended.
    func helpers() throws -> @Sendable () -> Session {
        { [folder, news = try news, playerThreads] in
            let helper: Session = Session(folder: folder, sharesRows: false)
            (helper.openNews, helper.playerThreads) = (news, playerThreads)
            return helper
        }
    }

    var libraryIfOpen: Library? { openLibrary }

    /// One for the player and the watcher together.
    var news: Announcements {
        get throws {
            if let openNews { return openNews }
            let news: Announcements = try Announcements()
            operation.report(.announcements(news))
            openNews = news
            return news
        }
    }

    var library: Library {
        get throws {
            if let openLibrary { return openLibrary }
            let library = try operation.withProgress { progress in
                try Library(folder, notice: { [weak self] in self?.operation.report(.hint($0)) }, progress: progress)
            }
            try cacheMegabytes.map(library.limitCache)
            (openLibrary, openFile) = (library, folder.catalogue.status?.identity)
            catchUp(library, waiting: true)
            return library
        }
    }

    /// Makes the small changes that found the library busy.
    private func catchUp(_ library: Library, waiting: Bool) {
        do { try library.catchUp(waiting: waiting) } catch { operation.report(.warning(Failure(error))) }
    }

    var bookOpener: BookOpener {
        get throws {
            if let openBookOpener { return openBookOpener }
            let opener = try BookOpener(library: library, text: index.text) { [index] text, hash in
                try index.existing()?.pages(holding: text, in: hash)
            }
            openBookOpener = opener
            return opener
        }
    }

    var player: PlayerControl {
        get throws {
            if let openPlayer { return openPlayer }
            warnAboutSettings()
            let player = try PlayerControl(
                library: library, news: news, threads: playerThreads, openRoom: RoomRequest.opener(in: folder))
            openPlayer = player
            return player
        }
    }

    var settings: Settings {
        get throws {
            warnAboutSettings()
            return try Settings(in: folder)
        }
    }

    /// Each fault is told once. One that makes the file unreadable is thrown to whoever needs a setting.
    func warnAboutSettings() {
        for problem in (try? SettingsFile(in: folder).problems) ?? [] where toldProblems.insert(problem).inserted {
            operation.report(.notice("\(problem.message) \(problem.remedy)"))
        }
    }

    /// For a session that nobody restarts. Another process that restores a damaged library puts a new file in its place.
    /// Returns whether it has.
    @discardableResult
    package func followRestore() -> Bool {
        guard openLibrary != nil, let present = folder.catalogue.status?.identity, present != openFile else {
            return false
        }
        reopenLibrary()
        _ = try? library
        return true
    }

    /// After a restore, which may have replaced the file, or once a full disk may have room again.
    func reopenLibrary() {
        openLibrary = nil
        openBookOpener = nil
    }
}
