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
}
