import Support

/// Pages through a service that rations requests: it asks for large batches, and keeps them for the next pages.
struct BatchedSearch<Entry: Sendable> {
    typealias Batch = (results: [JSON], nextToken: String?)

    private struct Kept {
        var results: [JSON] = []
        var nextToken: String?
        var hasMore: Bool = true
    }

    /// The most requests for one page, since a service can send empty batches without end.
    private static var requestLimit: Int { 12 }
    private static var fruitlessLimit: Int { 3 }
    private static var keptSeconds: Int { 86_400 }

    let cache: Path?
    /// Tells this search from every other.
    let identity: String
    /// Nil for a result to skip.
    let decode: (JSON) -> Entry?
    /// The same for a result that is repeated.
    let key: (JSON) -> String
    let fetch: (_ token: String?) throws -> Batch

    private var file: Path? { cache?.appending("searches").appending(Digest.of(identity).prefix(32) + ".json") }

    func page(limit: Int, cursor: String?) throws -> ResultPage<Entry> {
        let offset = (cursor.flatMap { Int($0) } ?? 0).clamped(to: 0...1_000_000)
        let end = offset + limit.clamped(to: 1...1_000_000)
        var kept = (cursor == nil ? nil : load()) ?? Kept()
        var requests: Int = 0
        var fruitless: Int = 0
        while kept.results.count < end && kept.hasMore && requests < Self.requestLimit {
            requests += 1
            let batch: Batch
            do {
                batch = try fetch(kept.nextToken)
            } catch let failure as Failure where failure.kind != .cancelled && kept.results.count > offset {
                break  // What is at hand is still worth showing, and the next page reports the failure.
            }
            let results = (kept.results + batch.results.filter { decode($0) != nil }).uniqued(by: key)
            fruitless = results.count > kept.results.count ? 0 : fruitless + 1
            let hasMore = batch.nextToken != nil && fruitless < Self.fruitlessLimit
            kept = Kept(results: results, nextToken: batch.nextToken, hasMore: hasMore)
            try? save(kept)
        }
        let shown = kept.results.prefix(end).dropFirst(offset)
        let hasNext = !shown.isEmpty && (kept.results.count > end || kept.hasMore)
        return ResultPage(entries: shown.compactMap(decode), next: hasNext ? String(offset + shown.count) : nil)
    }

    private func load() -> Kept? {
        guard let file, let saved = try? JSON(parsing: file.read(limit: .reply)), let results = saved["results"].array
        else { return nil }
        return Kept(results: results, nextToken: saved["token"].string, hasMore: saved["more"].bool ?? false)
    }

    private func save(_ kept: Kept) throws {
        guard let file else { return }
        try file.parent.createFolder()
        let saved: JSON = ["results": .array(kept.results), "token": JSON(kept.nextToken), "more": JSON(kept.hasMore)]
        try file.replaceQuickly(with: Array(saved.text.utf8))
        let oldest = (Timestamp.now.seconds - Self.keptSeconds) * 1_000_000_000
        for other in try file.parent.children() where other.status?.modified ?? oldest < oldest { try other.remove() }
    }
}
