import Model
import Support
import TextTools

/// The HackerBooks feed: a JSON array of books, or one book.
enum FeedReader: TextFormatReader {
    static let limit: SizeLimit = .list

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, beginsWithObject(text) else { return false }
        let top = JSONTopLevel(text)
        let fields = Set(top.keys.compactMap(FeedEntry.Field.init(key:)))
        if fields.contains(.pdf) || (top.isArray && top.keys.contains("authors")) { return true }
        // Schemas and manifests have titles too.
        return fields.contains(.title) && top.keys.isDisjoint(with: ["$schema", "properties", "dependencies"])
    }

    /// Other JSON is passed over, unless it is empty, ends before its first key, or is an error page.
    static func claimsName(of start: FileStart) -> Bool {
        guard start.name.fileExtension == "json", let text = start.text else { return false }
        let top = JSONTopLevel(text)
        if text.isEmpty || text.begins(with: "<") || top.deepestNesting > SizeLimit.nesting { return true }
        if top.isArray && top.elementLines.isEmpty { return true }
        if top.isArray && top.keys.contains(where: { FeedEntry.Field(key: $0) == .title }) { return true }
        return beginsWithObject(text) && top.keys.isEmpty && !text.contains { $0.equals("}") }
    }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let text: Bytes = try JSONList.prepared(text, from: source)
        if text.allSatisfy(\.isSpace) {
            return Parsed(problem: Problem(source: source.name, message: "It is empty. Check where it came from."))
        }
        let root: JSON
        do {
            root = try JSON(parsing: text)
        } catch {
            let failure = Failure(
                error.isPastLimit ? .limit : .invalid, "read \(source.name)", because: error.reason,
                remedy: "Correct it, or fetch it again.")
            if error.isPastLimit { throw failure }
            return Parsed(problem: Problem(source: source.name, line: error.line, failure.during("read the feed")))
        }
        return try books(root.array ?? [root], in: text, from: source)
    }

    private static func books(_ entries: [JSON], in text: Bytes, from source: Source) throws(Failure) -> Parsed {
        let links = LinkResolver(source.location)
        var collector = Collector(source)
        var lostCovers = 0
        var unusedKeys: Set<String> = []
        for (value, line) in zip(entries, JSONList.lines(of: entries, in: text)) {
            let entry: FeedEntry
            do {
                entry = try FeedEntry(value, links: links)
            } catch {
                try collector.report(error.message, at: line)
                continue
            }
            try collector.add(Draft(entry.item, origin: entry.origin, line: line))
            if entry.hasUnusableCover { lostCovers += 1 }
            unusedKeys.formUnion(entry.unusedKeys)
        }
        if entries.isEmpty { collector.notice("\(source.name) lists no books.") }
        if lostCovers > 0 {
            collector.notice("\(source.name): left out \(lostCovers.counted("cover")) with no usable address.")
        }
        if !unusedKeys.isEmpty {
            let shown = unusedKeys.sorted().firstNamed(20).map(\.quoted)
            let more = unusedKeys.count > shown.count ? [(unusedKeys.count - shown.count).counted("other key")] : []
            collector.notice("\(source.name): left out the lists and objects under \((shown + more).listed()).")
        }
        return collector.parsed
    }

    private static func beginsWithObject(_ text: Bytes) -> Bool {
        var rest = text
        _ = rest.take("[")
        return rest.drop(while: \.isSpace).begins(with: "{")
    }
}
