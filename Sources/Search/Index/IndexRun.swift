import Documents
import Model
import Support
import TextStore
import TextTools

/// One run of the indexer: it takes pages as they are extracted, and stores them in batches.
final class IndexRun {
    typealias Job = (document: Int, work: DocumentPool.Job)

    private static let pagesPerCommit: Int = 500
    private static let secondsPerCommit: Double = 1
    /// When the disk has no room for a whole batch.
    private static let fewestPagesPerCommit: Int = 10
    private static let mostPagesNamed: Int = 8

    var report: Indexer.Report = Indexer.Report()
    private let index: PageIndex
    private let pool: DocumentPool
    /// Pages that have been extracted and not yet stored.
    private var batch: [(document: Int, page: Page)] = []
    private var navigations: [(document: Int, navigation: Navigation)] = []
    private var reached: Set<Int> = []
    private var total: Int = 0

    init(index: PageIndex, pool: DocumentPool) {
        self.index = index
        self.pool = pool
    }

    /// Counts pages towards the progress before their jobs exist.
    func expect(pages count: Int) { total += count }

    /// From stored text, so it needs no book's file.
    func addMissingWords(of stored: [PageIndex.Document], _ progress: Progress.Handler) throws {
        let indexed = try index.documents()
        let behind = stored.filter { indexed[$0.hash]?.id != $0.id || indexed[$0.hash]?.isComplete != true }
        for (number, document) in behind.sorted(by: { $0.id < $1.id }).enumerated() {
            try Cancellation.check()
            if index.room.shortage(forWordsOf: 4 << 20) != nil { try index.room.emptyLogs() }
            let count = try index.catchUp(with: document)
            guard count > 0 else { continue }
            report.pageCount += count
            total += count
            reached.insert(document.id)
            progress(Progress("Indexing words", done: number + 1, of: behind.count))
        }
    }

    func extract(_ jobs: [Job], _ progress: Progress.Handler) throws {
        guard !jobs.isEmpty else { return }
        var pagesLeft = jobs.map { $0.work.pages.reduce(0) { $0 + $1.count } }
        total += pagesLeft.reduce(0, +)
        var losses: [Int: [DocumentPool.Loss]] = [:]
        var nextCommit = Deadline(in: Self.secondsPerCommit)
        try pool.extract(jobs.map(\.work)) { number, result in
            let (document, work) = jobs[number]
            pagesLeft[number] -= 1
            switch result {
            case .success(let page):
                batch.append((document, page))
            case .failure(let loss) where loss.failure.kind == .notFound || loss.failure.kind == .file:
                report.unavailable.append(work.source.path)
                losses[number] = nil
            case .failure(let loss):
                losses[number, default: []].append(loss)
                if loss.page == nil { pagesLeft[number] = 0 }
            }
            // A failed file is not tried again, so it is marked only when all its other pages are stored.
            if pagesLeft[number] == 0, let lost = losses.removeValue(forKey: number) {
                try store()
                try record(lost, of: jobs[number])
            }
            let done = report.pageCount + batch.count
            progress(Progress("Indexing pages", done: done, of: total, detail: "\(done.grouped) of \(total.grouped)"))
            guard batch.count >= Self.pagesPerCommit || nextCommit.hasPassed else { return }
            try store()
            nextCommit = Deadline(in: Self.secondsPerCommit)
        } navigation: { [self] number, navigation in
            navigations.append((jobs[number].document, navigation))
        }
        try Cancellation.shielding {
            try store()
            try placeContents(of: jobs.filter(\.work.source.format.hasFixedPages).map(\.document))
        }
    }

    /// Where pages are fixed, the contents name only a page. The stored text tells where on it each heading stands.
    private func placeContents(of documents: [Int]) throws {
        let wanted = Set(documents)
        var moved: [(document: Int, navigation: Navigation)] = []
        for (hash, document) in try index.text.documents() where wanted.contains(document.id) {
            guard let navigation = try index.text.navigation(of: hash) else { continue }
            let placed = try navigation.placedAtHeadings { try index.text.page($0, of: hash)?.text }
            if placed != navigation { moved.append((document.id, placed)) }
        }
        try index.text.transaction {
            for (document, navigation) in moved { try index.text.store(navigation, of: document) }
        }
    }

    func stop(for shortage: IndexRoom.Shortage) {
        batch = []
        navigations = []
        report.shortage = shortage.failure
        report.problems.append(Problem(source: index.database.path.parent.description, shortage.failure))
    }

    func finish() throws -> Indexer.Report {
        try Cancellation.shielding {
            do { try store() } catch let shortage as IndexRoom.Shortage { stop(for: shortage) }
            if report.shortage != nil { try index.room.emptyLogs() }
        }
        report.bookCount = reached.count
        return report
    }

    private func store() throws {
        var count = batch.count
        while !batch.isEmpty {
            let pages = Array(batch.prefix(count))
            do {
                try index.room.require(forTextOf: pages.reduce(0) { $0 + $1.page.text.stored.utf8.count })
            } catch is IndexRoom.Shortage where count > Self.fewestPagesPerCommit {
                count /= 2
                continue
            }
            try index.store(pages)
            batch.removeFirst(pages.count)
            report.pageCount += pages.count
            reached.formUnion(pages.map(\.document))
        }
        guard !navigations.isEmpty else { return }
        try index.text.transaction {
            for (document, navigation) in navigations { try index.text.store(navigation, of: document) }
        }
        try index.database.transaction {
            for (document, navigation) in navigations { try index.setEntries(navigation, of: document) }
        }
        navigations = []
    }

    private func record(_ losses: [DocumentPool.Loss], of job: Job) throws {
        guard let cause = losses.first?.failure else { return }
        let pages = losses.compactMap(\.page).sorted()
        let names: String = pages.listed(naming: Self.mostPagesNamed) { String($0) }
        let missing =
            pages.count < losses.count
            ? "the rest was given up"
            : pages.count == 1 ? "only page \(names) is missing" : "only pages \(names) are missing"
        let reason = "\(cause.reason); \(missing)"
        try index.text.markFailed(job.document, because: reason)
        try index.detectLanguage(of: job.document)
        try index.forgetOwners()
        let path = job.work.source.path
        let failure = Failure(
            cause.kind, "index all of \(path)", because: reason,
            remedy: "The pages that were read can be searched, and `index --retry` tries the others again.")
        report.problems.append(Problem(source: path.description, failure))
    }
}
