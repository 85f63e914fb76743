import Support

/// Hands out page ranges. A worker stays with its document, then begins another, and at the end helps with the
/// longest that is left. Ranges shrink as the work runs out, so that all workers finish together.
struct PageSchedule {
    /// A worker that ends its range while pages are being stored has to wait, so that should be rare.
    private static let longestRange: Int = 512
    /// No file has more pages. Wider ranges are cut to this, so that counting them cannot overflow.
    private static let pageNumbers: ClosedRange<Int> = 0...Int(Int32.max)

    private let workerCount: Int
    private var waiting: [ArraySlice<ClosedRange<Int>>]
    private var pagesLeft: [Int]
    private var totalLeft: Int
    private var unopened: Range<Int>

    init(_ jobs: [[ClosedRange<Int>]], workerCount: Int) {
        self.workerCount = max(1, workerCount)
        waiting = jobs.map { ranges in ranges.map { $0.clamped(to: Self.pageNumbers) }[...] }
        pagesLeft = waiting.map { ranges in ranges.reduce(0) { $0 + $1.count } }
        totalLeft = pagesLeft.reduce(0, +)
        unopened = jobs.indices
    }

    mutating func take(after lastJob: Int?) -> (job: Int, pages: ClosedRange<Int>)? {
        guard totalLeft > 0, let job = choose(after: lastJob), let range = waiting[job].popFirst() else { return nil }
        let count = min(range.count, (totalLeft / (workerCount * 4)).clamped(to: 1...Self.longestRange))
        let last = range.lowerBound + count - 1
        if last < range.upperBound { waiting[job].insert(last + 1...range.upperBound, at: waiting[job].startIndex) }
        pagesLeft[job] -= count
        totalLeft -= count
        return (job, range.lowerBound...last)
    }

    /// For pages that were handed out and not read.
    mutating func putBack(_ pages: ClosedRange<Int>, of job: Int) {
        waiting[job].insert(pages, at: waiting[job].startIndex)
        pagesLeft[job] += pages.count
        totalLeft += pages.count
    }

    mutating func drop(_ job: Int) {
        totalLeft -= pagesLeft[job]
        pagesLeft[job] = 0
    }

    private mutating func choose(after lastJob: Int?) -> Int? {
        if let lastJob, pagesLeft[lastJob] > 0 { return lastJob }
        while let job = unopened.popFirst() {
            if pagesLeft[job] > 0 { return job }
        }
        return pagesLeft.indices.max { pagesLeft[$0] < pagesLeft[$1] }
    }
}
