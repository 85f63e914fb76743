import Importing
import LibraryStore
import Model
import Search
import Support
import TextTools

/// Takes in what the watcher has found, a few files to a transaction, indexes it, and says so in one line.
struct BackgroundImport {
    /// What has arrived and has not been told yet.
    private struct Tally {
        var added: [Kind: Int] = [:]
        var updated: Int = 0
        var copies: Int = 0
        var notes: NoteTally = NoteTally()
        var leftRemoved: Int = 0
        var problems: [Problem] = []
        var notices: [String] = []
        var items: Set<Int> = []
        var scanAdvice: String?
    }

    private static let filesPerStep: Int = 100
    /// So few pages are indexed before the news, so that what is announced can be searched.
    private static let mostPagesBeforeNews: Int = 2000
    private static let mostProblemsTold: Int = 3
    /// A long import tells how far it has come, in seconds.
    private static let newsInterval: Double = 30
    /// Set until the pages of what has arrived are indexed, so that the next shell carries on.
    private static let unindexedKey: String = "watched-unindexed"

    let session: Session
    let folders: [WatchedFolder]
    let news: Announcements

    func run(_ scan: FolderScan) throws {
        let library: Library = try session.library
        let place: String = place(of: scan.arrivals)
        var tally: Tally = Tally()
        // What was kept before a stop is told too.
        defer { tell(&tally, in: place) }
        var options: Importer.Options = Importer.Options()
        options.textKeeper = { try session.index.keeper() }
        session.importing.lendTexts(to: &options)
        let importer: WatchedImport = WatchedImport(library: library, folders: folders, options: options)
        var nextNews: Deadline = Deadline(in: Self.newsInterval)
        for part in scan.hasNews ? scan.parts(ofAbout: Self.filesPerStep) : [] {
            let highestID: Int = try library.highestID
            let outcome: WatchedImport.Outcome = try importer.run(part, on: .background)
            session.syncing.noteArrivals(after: highestID)
            Self.add(outcome, of: part, to: &tally)
            // calibre's would be the same at every change.
            if !part.arrivals.contains(where: \.isDatabase) { tally.notices += outcome.report.notices }
            if outcome.report.hasReadableBooks {
                try Cancellation.shielding {
                    _ = try library.changeWhenFree(.state(key: Self.unindexedKey, value: "yes"))
                }
            }
            guard nextNews.hasPassed else { continue }
            tell(&tally, in: place)
            nextNews = Deadline(in: Self.newsInterval)
        }
        guard try library.latestState(Self.unindexedKey) == "yes" else { return }
        let isFew: Bool = tally.items.count <= Self.filesPerStep
        if try !isFew || pageCount(of: tally.items) > Self.mostPagesBeforeNews { tell(&tally, in: place) }
        let indexed: Indexer.Report = try session.indexing.indexWaitingFiles()
        tally.problems += indexed.problems
        if !indexed.scans.isEmpty {
            tally.scanAdvice = try session.scans.waiting(addedAfter: .max, orWith: indexed.scans).scanAdvice
        }
        if !indexed.wasInterrupted { try library.changeWhenFree(.state(key: Self.unindexedKey, value: "no")) }
    }

    private static func add(_ outcome: WatchedImport.Outcome, of part: FolderScan, to tally: inout Tally) {
        let summary: ImportSummary = outcome.report.summary
        tally.added.merge(summary.added, uniquingKeysWith: +)
        tally.updated += summary.updated
        tally.notes.highlights += summary.notes.highlights
        tally.notes.bookmarks += summary.notes.bookmarks
        tally.problems += outcome.report.problems
        tally.items.formUnion(outcome.items)
        // A list would say the same of its old entries at every change.
        guard !outcome.hasLists else { return }
        // A file that a merge has set aside is no news.
        tally.copies += max(0, summary.mergedCount - part.arrivals.count(where: \.isAsBefore))
        tally.leftRemoved += summary.leftRemoved
    }

    private func pageCount(of ids: Set<Int>) throws -> Int {
        try session.library.items(ids.sorted()).reduce(0) { $0 + ($1.mainFile?.pageCount ?? 0) }
    }

    private func place(of arrivals: [FolderScan.Arrival]) -> String {
        let holders: [WatchedFolder] = arrivals.compactMap { arrival in folders.last { $0.holds(arrival.path) } }
            .uniqued()
        guard holders.count == 1, let only = holders.first else { return "Watched folders" }
        return only.path.abbreviated.singleLine
    }

    private func tell(_ tally: inout Tally, in place: String) {
        defer { tally = Tally() }
        for problem in tally.problems.prefix(Self.mostProblemsTold) {
            let source: String = problem.source + (problem.line.map { ", line \($0)" } ?? "")
            let isNamed: Bool = problem.line == nil && problem.message.contains(problem.source)
            news.post(((isNamed ? "" : source + ": ") + problem.message).singleLine)
        }
        let untold: Int = tally.problems.count - Self.mostProblemsTold
        if untold > 0 { news.post("\(untold.counted("more problem")). `doctor` lists the files that were left out.") }
        for notice in tally.notices.prefix(Self.mostProblemsTold) { news.post(notice.singleLine) }
        let deeds: String? = deeds(in: tally).nonEmpty.map { "\(place): \($0.joined(separator: "; "))." }
        if let line = [deeds, tally.scanAdvice].compactMap(\.self).nonEmpty { news.post(line.joined(separator: " ")) }
    }

    private func deeds(in tally: Tally) -> [String] {
        let addedCount: Int = tally.added.values.reduce(0, +)
        let isOfOne: Bool = tally.items.count == 1 || (addedCount == 1 && tally.updated == 0)
        // A new item has the highest id.
        let named: [Int] = isOfOne ? tally.items.sorted().suffix(1) : []
        let only: Item? = try? Cancellation.shielding { try session.library.items(named).first }
        let name: String? = only.map { "\($0.title.quoted) (\($0.kind.rawValue) \($0.id))" }
        let kinds: [String] = Kind.allCases.compactMap { tally.added[$0]?.counted($0.rawValue) }
        var deeds: [String] = []
        if addedCount > 0 { deeds.append("added \(name ?? kinds.listed())") }
        if tally.updated > 0 { deeds.append("updated \(name ?? tally.updated.grouped)") }
        if let notes = tally.notes.additions { deeds.append("took in \(notes)") }
        if tally.copies > 0 {
            let original: String = (deeds.isEmpty ? name : nil) ?? "what the library has"
            deeds.append("passed over \(tally.copies.counted("copy", "copies")) of \(original)")
        }
        if tally.leftRemoved > 0 { deeds.append("left out \(tally.leftRemoved.grouped) that you had removed") }
        return deeds
    }
}
