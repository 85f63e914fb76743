import Model
import Support
import TextTools

/// Reads what `Archive` writes, and the exports of earlier releases.
enum ArchiveReader: TextFormatReader {
    static let limit: SizeLimit = .list
    private static let counts: ClosedRange<Int> = 1...Int(Int32.max)

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.first == UInt8(ascii: "{") else { return false }
        return text.filter { !$0.isSpace }.contains(#""format":"shelf""#.utf8)
    }

    static func claimsName(of start: FileStart) -> Bool { false }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let action = "import \(source.name)"
        try JSONExtent.check(text, entryDepth: 2, in: source)
        let json: JSON
        do { json = try JSON(parsing: text) } catch {
            throw Failure(
                error.isPastLimit ? .limit : .invalid, action, because: "at line \(error.line), \(error.reason)",
                remedy: "Export it again.")
        }
        guard let version = json["version"].int, version <= Archive.version, let entries = json["items"].array else {
            let isNewer = json["version"].int ?? 0 > Archive.version
            throw Failure(
                .invalid, action, because: isNewer ? "a newer Shelf exported it" : "it lacks its version or its items",
                remedy: isNewer ? "Upgrade Shelf to import it." : "Export it again.")
        }
        var collector = Collector(source)
        for entry in entries {
            if let draft = draft(from: entry, in: source) {
                try collector.add(draft)
            } else {
                try collector.report("This item is of no kind that Shelf knows. Export it again.", at: entry.line)
            }
        }
        let arrangement: Arrangement = try Arrangement(archived: json, reportingTo: &collector)
        var parsed = collector.parsed
        parsed.arrangement = arrangement
        parsed.heard = (json["heard"].array ?? []).compactMap { entry in
            guard let title = entry["title"].string, let time = entry["time"].string.flatMap(Timestamp.init(parsing:))
            else { return nil }
            return HeardSong(
                artist: entry["artist"].string ?? "", title: title, station: entry["station"].string ?? "", time: time)
        }
        return parsed
    }

    private static func draft(from entry: JSON, in source: Source) -> Draft? {
        let item = Item(archived: entry) { text in
            // An export from the web never names a local file.
            guard case .file(let file) = source.location else { return nil }
            return Path(text).absolute(from: file.parent)
        }
        guard let item else { return nil }
        var draft = Draft(item, origin: .archive(of: item), line: entry.line)
        draft.history = ItemHistory(
            origins: (entry["origins"].array ?? []).compactMap { record in
                guard let name = record["source"].string, let key = record["key"].string else { return nil }
                return OriginRecord(
                    origin: Origin(source: name, key: key), digest: record["digest"].string ?? "",
                    tags: record["tags"].strings)
            },
            position: entry["position"]["page"].int.map {
                ($0.clamped(to: counts), (entry["position"]["turn"].int ?? 1).clamped(to: counts))
            },
            places: (entry["places"].array ?? []).compactMap { place in
                Locator(archived: place).map {
                    ItemHistory.SavedPlace(
                        $0, turn: (place["turn"].int ?? 1).clamped(to: counts),
                        time: place["time"].string.flatMap(Timestamp.init(parsing:)))
                }
            },
            annotations: ((entry["bookmarks"].array ?? []) + (entry["notes"].array ?? [])).compactMap {
                Annotation(archived: $0, in: item.id)
            }, noteRecords: (entry["imported_notes"].array ?? []).compactMap(NoteRecord.init(archived:)))
        let keys: [String] = entry["citation_keys"].strings
        if keys.first.map(CitationKey.isUsable) == true { draft.citationKeys = keys.filter(CitationKey.isFindable) }
        // Only the first exports have no list of files.
        if item.kind == .book && entry["files"].array == nil { stateShelf(of: &draft) }
        return draft
    }

    /// A reading site's shelf was only a tag then. This is the rule of the upgrade to format 2.
    private static func stateShelf(of draft: inout Draft) {
        guard let history = draft.history, draft.item.details["status"] == nil else { return }
        let sources: [String] = history.origins.map(\.origin.source)
        guard sources.contains("goodreads") || (sources.contains("list") && history.position == nil) else { return }
        draft.item.details["status"] = ReadingStatus(shelvedAs: draft.item.tags)?.rawValue
    }
}
