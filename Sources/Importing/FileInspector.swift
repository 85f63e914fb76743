import Documents
import Formats
import LibraryStore
import Model
import Support

/// Finds out what books' files are. One that the library knows and that has not changed is not read.
package final class FileInspector {
    package struct Finding {
        package var file: ItemFile
        package var title: String
        package let authors: [String]
        /// Nil if the file was not read, because the library knows it.
        package var facts: DocumentFacts?
        /// Those of a file that the library knows, which was read again only for them.
        var lateNotes: [ImportedNotes.Entry] = []

        /// The book that the file alone would be.
        package var item: Item {
            Item(
                title: title, content: .book(Book(authors: authors, file: file)), tags: facts?.tags ?? [],
                details: facts?.details ?? [:])
        }

        /// What to remember of the numbers that were read from its pages.
        package var printedOrigins: [OriginRecord] { item.origins(ofPrinted: facts?.printedDetails ?? []) }

        /// The highlights and bookmarks that stand in the file itself.
        package var notes: [ImportedNotes] {
            (facts?.notes ?? lateNotes).nonEmpty.map { [ImportedNotes(entries: $0)] } ?? []
        }

        /// What the user should hear about the file, as whole sentences.
        package var remarks: [String] {
            guard let facts else { return [] }
            let named = FileFormat.named(by: file.path) ?? facts.format
            return (named == facts.format ? [] : ["It is \(facts.format.withArticle), in spite of its name."])
                + (facts.hasDRM ? ["It has DRM, so it is catalogued but cannot be read or searched."] : [])
                + facts.notices
        }

        /// What spares reading the file again while it stays as it is.
        fileprivate func stamp(with status: FileStatus) -> FileStamp? {
            guard let hash = file.hash, let facts else { return nil }
            var stamp: FileStamp = FileStamp(path: file.path, status: status, hash: hash)
            stamp.hasCover = facts.hasCover
            stamp.title = title
            stamp.authors = authors
            stamp.hasNotes = !facts.notes.isEmpty
            return stamp
        }
    }

    /// A file that changes while it is read is read again, since its facts and its hash would disagree.
    private static let mostAttempts: Int = 3

    /// To be remembered together with the books.
    private(set) var stamps: [FileStamp] = []
    /// Makes what gets the pages of the books that had to be read whole anyway.
    var textKeeper: (() throws -> WholeText.Keeper)?
    private let library: Library
    private let pool: DocumentPool

    package init(library: Library, pool: DocumentPool = DocumentPool()) {
        self.library = library
        self.pool = pool
    }

    /// One file that the user named, which is remembered at once.
    /// - Parameter afresh: Read it even if the library knows it.
    package func examine(_ path: Path, afresh: Bool = false) throws -> Finding {
        let path = path.absolute
        guard let finding = try examine([path], afresh: afresh, progress: { _ in })[path]?.get() else {
            throw Failure.cancelled
        }
        try library.remember(stamps)
        return finding
    }

    /// As `examine`, but a file of a format that Shelf does not read is accepted as it is.
    package func examineOrKeep(_ path: Path) throws -> Finding {
        let path = path.absolute
        guard try path.requireStatus().kind == .file, !DocumentFormats.canRead(FileFormat(of: path)),
            case let start = try path.readStart(count: FileFormat.startSize), FileFormat(start: start) == nil,
            !FileFormat.isAdobeTicket(start)
        else { return try examine(path) }
        return Finding(file: ItemFile(path: path), title: path.stem, authors: [])
    }

    /// The book that each file alone would be, read afresh. One that cannot be read is left out.
    package func descriptions(of paths: [Path], progress: Progress.Handler) throws -> [Path: Item] {
        try examine(paths, afresh: true, progress: progress).compactMapValues { try? $0.get().item }
    }

    func examine(_ paths: [Path], afresh: Bool = false, progress: Progress.Handler) throws -> [Path: Result<
        Finding, Failure
    >] {
        var findings: [Path: Result<Finding, Failure>] = [:]
        var unknown: [Path] = []
        var readForNotes: [Path: Finding] = [:]
        for path in paths.uniqued() {
            let known = afresh ? nil : try recall(path)
            if let known, !known.mayLackNotes { findings[path] = .success(known.finding) } else { unknown.append(path) }
            if known?.mayLackNotes == true { readForNotes[path] = known?.finding }
        }
        let total = unknown.count
        let recalledCount = findings.count
        var handover: TextHandover?
        for _ in 0..<Self.mostAttempts where !unknown.isEmpty {
            let before = Dictionary(unknown.map { ($0, $0.status) }) { first, _ in first }
            var changed: [Path] = []
            try pool.examine(unknown, withText: textKeeper != nil) { path, facts in
                progress(Progress("Reading books", done: findings.count - recalledCount, of: total, detail: path.name))
                let result = try Failure.catching { try finding(path, facts.get()) }
                    .mapError { $0.explained(forFile: path) }
                let after = path.status
                guard after?.size == before[path]??.size, after?.modified == before[path]??.modified else {
                    return changed.append(path)
                }
                findings[path] = result
                guard case .success(let found) = result else { return }
                if let after, let stamp = found.stamp(with: after) { stamps.append(stamp) }
                if let text = try? facts.get().text {
                    handover = try handover ?? textKeeper.map { TextHandover(to: try $0()) }
                    try handover?.add((text, found.file))
                }
            }
            unknown = changed
        }
        try handover?.finish()
        for path in unknown { findings[path] = .failure(.changedWhileRead(path)) }
        // What else such a file says is no news, and must not change its book.
        for (path, var known) in readForNotes {
            let fresh: Finding? = try? findings[path]?.get()
            guard fresh == nil || fresh?.file.hash == known.file.hash else { continue }
            known.lateNotes = fresh?.facts?.notes ?? []
            findings[path] = .success(known)
        }
        return findings
    }

    private func recall(_ path: Path) throws -> (finding: Finding, mayLackNotes: Bool)? {
        guard let status = path.status, let hash = try library.knownHash(of: path, status: status),
            let book = try library.book(withHash: hash), var file = book.files.first(where: { $0.hash == hash })
        else { return nil }
        file.path = path
        return (
            Finding(file: file, title: book.title, authors: book.creators),
            try file.format == .pdf && library.mayLackNotes(inFileWithHash: hash, of: book.id)
        )
    }

    private func finding(_ path: Path, _ facts: DocumentFacts) throws -> Finding {
        let hash = try Digest.of(file: path)
        var facts = facts
        facts.text = nil
        return Finding(
            file: ItemFile(path: path, format: facts.format, hash: hash, pageCount: facts.pageCount),
            title: facts.title,
            authors: AuthorNames.split(facts.authors), facts: facts)
    }
}
