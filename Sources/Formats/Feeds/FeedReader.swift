import Model
import Support
import TextTools

/// The HackerBooks feed: a JSON array of books, or one book.
enum FeedReader: TextFormatReader {
    static let limit: SizeLimit = .list

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, beginsWithObject(text) else { return false }
        let outline = JSONOutline(text)
        let fields = Set(outline.keys.compactMap(FeedEntry.Field.init(key:)))
        if fields.contains(.pdf) || (outline.isArray && outline.keys.contains("authors")) { return true }
        // Schemas and manifests have titles too.
        return fields.contains(.title) && outline.keys.isDisjoint(with: ["$schema", "properties", "dependencies"])
    }

    /// Other JSON is passed over, unless it is empty, ends before its first key, or is an error page.
    static func claimsName(of start: FileStart) -> Bool {
        guard start.name.fileExtension == "json", let text = start.text else { return false }
        let outline = JSONOutline(text)
        if text.isEmpty || text.begins(with: "<") || outline.deepestNesting > SizeLimit.nesting { return true }
        if outline.isArray && outline.elementLines.isEmpty { return true }
        if outline.isArray && outline.keys.contains(where: { FeedEntry.Field(key: $0) == .title }) { return true }
        return beginsWithObject(text) && outline.keys.isEmpty && !text.contains { $0.equals("}") }
    }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var text = text
        try JSONExtent.check(text, entryDepth: 1, in: source)
        text = try normalised(text, from: source)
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
        // The parser knows the lines of objects only.
        let lines = entries.allSatisfy { $0.line != nil } ? [] : JSONOutline(text).elementLines
        let links = LinkResolver(source.location)
        var collector = Collector(source)
        var lostCovers = 0
        var unusedKeys: Set<String> = []
        for (index, value) in entries.enumerated() {
            let line = value.line ?? lines[safe: index] ?? 1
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

    /// With LF for a lone CR, so that lines are counted, and with control characters escaped, so that one in a
    /// title does not cost the whole feed.
    static func normalised(_ bytes: Bytes, from source: Source) throws(Failure) -> Bytes {
        guard bytes.contains(where: { $0 < 0x20 && !$0.equals("\n") && !$0.equals("\t") }) else { return bytes }
        var result: [UInt8] = []
        let escapes = (0..<0x20).map { Array((#"\u00"# + String(hex: [$0])).utf8) }
        let size = bytes.count + 5 * bytes.count { $0 < 0x20 && !$0.isSpace }
        try limit.check(size, reading: source.name)
        result.reserveCapacity(size)
        for (index, byte) in zip(bytes.indices, bytes) {
            if byte.equals("\r") {
                if bytes[safe: index + 1]?.equals("\n") != true { result.append(UInt8(ascii: "\n")) }
            } else if byte < 0x20 && !byte.isSpace {
                result += escapes[Int(byte)]
            } else {
                result.append(byte)
            }
        }
        return result[...]
    }
}
