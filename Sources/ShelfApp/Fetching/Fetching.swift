import Importing
import LibraryStore
import Model
import Search
import Support

extension ImportingUseCases {
    /// Downloads the files and pictures that items lack and indexes the new pages. Then it looks up the lyrics that
    /// songs lack. All that is one undo step.
    /// - Parameter retries: Whether to ask about songs for which LRCLIB's answer is remembered.
    package func fetch(_ selection: Selection, retries: Bool = false) throws -> FetchResult {
        let library: Library = try session.library
        let ids: [Int] = try FetchPicker(selection: selection, session: session).ids()
        let items: [Item] = try library.items(ids)
        let others: [Item] = items.filter { $0.kind != .song }
        let songs: [Int] = items.filter { $0.kind == .song }.map(\.id)
        let lyrics: LyricsRun = try LyricsRun(songs, retries: retries, in: session)
        return try library.inOneStep {
            let fetched: Fetcher.Report = try download(others, withPictures: true)
            let indexed: Indexer.Report =
                fetched.fileCount > 0 && !fetched.wasInterrupted
                ? try session.indexing.indexWaitingFiles() : Indexer.Report()
            if !fetched.wasInterrupted { try lyrics.run() }
            let problems: [Problem] = fetched.problems + indexed.problems + lyrics.problems
            let wasInterrupted: Bool = fetched.wasInterrupted || lyrics.wasInterrupted
            return FetchResult(
                items: try Cancellation.shielding { try library.items(ids) }, fileCount: fetched.fileCount,
                indexedPageCount: indexed.pageCount, songs: lyrics.songs, problems: problems,
                wasInterrupted: wasInterrupted,
                isComplete: problems.isEmpty && !wasInterrupted && !indexed.wasInterrupted)
        }
    }

    /// The book with its file. For a missing one, an identical copy is taken, or it is downloaded and indexed.
    func withFile(_ item: Item) throws -> Item {
        let library = try session.library
        let item = try library.withSurvivingCopy(inspected(item))
        guard Fetcher.lacksFile(item) else { return item }
        let report = try download([item], withPictures: false)
        if report.wasInterrupted { throw Failure.cancelled }
        if let failure = report.failure {
            let missing = item.mainFile.map { " Its own file is missing: \($0.path)." } ?? ""
            throw Failure(failure.kind, failure.action, because: failure.reason, remedy: failure.remedy + missing)
        }
        let fetched = try library.existingItem(item.id)
        if fetched.mainFile?.path.exists == true { session.indexing.indexPages(of: fetched) }
        return fetched
    }

    /// A file that was kept without being inspected can be read even if the library cannot be changed just now.
    private func inspected(_ item: Item) throws -> Item {
        let files = UninspectedFiles(library: try session.library)
        guard case .success(let book) = try Failure.catching({ try files.inspect(of: item) }) else { return item }
        if book.mainFile != item.mainFile { session.indexing.indexPages(of: book) }
        return book
    }

    private func download(_ items: [Item], withPictures: Bool) throws -> Fetcher.Report {
        let library = try session.library
        return try library.addingFiles(keepingUnnamed: true) {
            try session.operation.withProgress {
                try Fetcher(library: library, progress: $0).fetch(items, withPictures: withPictures)
            }
        }
    }
}
