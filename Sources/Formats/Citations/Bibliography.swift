import Model
import Support
import TextTools

/// Makes drafts of the entries of one file, in either format.
struct Bibliography {
    struct Entry {
        var reference: Reference = Reference()
        /// As the file has them, the entry's own first.
        var keys: [String] = []
        /// Its name in the file, if that is no key.
        var id: String?
        var files: [String] = []
        var cover: String?
        var added: Timestamp?
        var twin: Origin?
        /// Set if Shelf wrote it.
        var supplement: JSON?
    }

    private static let mostNotices: Int = 10

    var collector: Collector
    private let attachments: Attachments
    private var counts: [String: Int] = [:]
    private var changedKeyCount: Int = 0

    init(_ collector: Collector, directories: [String] = []) {
        self.collector = collector
        attachments = Attachments(of: collector.source, directories: directories)
    }

    mutating func add(_ entry: Entry, at line: Int) throws(Failure) {
        var book: Item = entry.reference.item
        let supplement: Supplement? = entry.supplement.map { Supplement($0, beside: book, listedFiles: entry.files) }
        supplement?.apply(to: &book)
        let folder: Path? = collector.source.path?.absolute.parent
        if folder == nil {
            for name in [Combination.filesDetail, Combination.coversDetail] { book.details[name] = nil }
        }
        if let folder, let files = supplement?.files(in: folder) {
            book.setFiles(files)
        } else {
            attachments.attach(entry.files, to: &book, omissions: &collector.omissions, line: line)
        }
        guard !book.title.isEmpty else {
            let name: String = (entry.keys.first ?? entry.id).map { "The entry \($0.quoted)" } ?? "This entry"
            return try collector.report("\(name) has no title. Give it one.", at: line)
        }
        book.picture.path = entry.cover.flatMap(attachments.locate).flatMap { $0.exists ? $0 : nil }
        book.added = entry.added
        let name: String = (entry.keys.first ?? entry.id)?.lowercased() ?? book.workKey
        counts[name, default: 0] += 1
        let origin: Origin = Origin(
            source: BibliographyEntry.source, key: String(Digest.of("\(collector.source.name)\n\(name)").prefix(24)))
        var draft: Draft = Draft(book, origin: origin.numbered(counts[name] ?? 1), line: line)
        draft.entry = BibliographyEntry(
            isExported: supplement != nil, editedWork: supplement?.editedWork, twin: entry.twin)
        draft.citationKeys = keys(of: entry, at: line)
        try collector.add(draft)
    }

    func finish() -> Parsed {
        var parsed: Parsed = collector.finish(listing: "entries")
        if changedKeyCount > Self.mostNotices {
            let count: String = (changedKeyCount - Self.mostNotices).counted("more key is", "more keys are")
            parsed.notices.append(collector.source.notice("\(count) changed in that way."))
        }
        return parsed
    }

    private mutating func keys(of entry: Entry, at line: Int) -> [String] {
        guard let written = entry.keys.first else { return [] }
        let key: String? = CitationKey.usable(like: written)
        if key != written {
            changedKeyCount += 1
            if changedKeyCount <= Self.mostNotices {
                collector.notice(
                    "\(collector.source.name.singleLine), line \(line): not every program takes the key \(written.quoted), "
                        + (key.map { "so it becomes \($0)." } ?? "so the book will get another."))
            }
        }
        guard let key else { return [] }
        let all: [String] = ([key] + entry.keys.filter(CitationKey.isFindable)).uniqued { $0.lowercased() }
        if all.count > CitationKey.mostOthers + 1 {
            collector.omissions.add("the further keys past the first \(CitationKey.mostOthers)", at: line)
        }
        return all
    }
}
