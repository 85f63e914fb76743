import Support

/// A file to fetch.
package struct Download: Sendable {
    let url: String
    /// Where it grows. After a failure it is left only if a later download can resume it.
    package let partial: Path
    let limit: SizeLimit
    /// Judges the first 1,024 bytes, so that a wrong file is not downloaded whole.
    let accepts: @Sendable ([UInt8]) -> Bool

    package init(
        url: String, partial: Path, limit: SizeLimit, accepts: @escaping @Sendable ([UInt8]) -> Bool = { _ in true }
    ) {
        self.url = url
        self.partial = partial
        self.limit = limit
        self.accepts = accepts
    }
}

extension HTTPClient {
    private static let simultaneousDownloads: Int = 3

    /// Downloads on the calling thread, and hands `each` a job's position and result as it ends. The byte counts
    /// cover the jobs that have begun.
    package func download(
        _ jobs: [Download], progress: (_ finishedJobs: Int, _ bytes: Int, _ expectedBytes: Int) -> Void,
        each: (Int, Result<Void, Failure>) throws -> Void
    ) throws {
        guard !jobs.isEmpty else { return }
        let pool = try ExchangePool()
        var waiting = Array(jobs.enumerated())[...]
        var active: [(position: Int, download: RunningDownload)] = []
        var finishedJobs: Int = 0
        var finishedBytes: Int = 0
        defer { for (_, download) in active { download.abandon() } }
        while finishedJobs < jobs.count {
            while active.count < Self.simultaneousDownloads, let (position, job) = waiting.popFirst() {
                active.append((position, RunningDownload(job, client: self)))
            }
            for (_, download) in active { download.startIfDue(in: pool) }
            if active.allSatisfy({ $0.download.result == nil }) {
                for (exchange, outcome) in try pool.advance() {
                    active.first { $0.download.exchange === exchange }?.download.conclude(outcome)
                }
            }
            for (position, download) in active {
                guard let result = download.result else { continue }
                active.removeAll { $0.position == position }
                finishedJobs += 1
                finishedBytes += download.size
                try each(position, result)
            }
            progress(
                finishedJobs, active.reduce(finishedBytes) { $0 + $1.download.size },
                active.reduce(finishedBytes) { $0 + max($1.download.size, $1.download.expectedSize ?? 0) })
        }
    }
}
