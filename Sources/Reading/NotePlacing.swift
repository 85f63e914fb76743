import Documents
import LibraryStore
import Model
import Support
import TextStore

/// Finding annotations in a book's files. What is found is kept until the file's text changes.
extension BookOpener {
    /// In the order given. A highlight is looked for in the main file, then in that where it was made, then in the rest.
    package func placed(_ annotations: [Annotation], in item: Item) throws -> [PlacedNote] {
        let files: [ItemFile] = item.files.filter { $0.hash != nil && DocumentFormats.canRead($0.format) }
        var found: [Int: Anchor] = [:]
        func look(in file: ItemFile, for isWanted: (Annotation) -> Bool) throws {
            let wanted: [Annotation] = annotations.filter { found[$0.id] == nil && isWanted($0) }
            guard !wanted.isEmpty, let book = try bookToSearch(file, of: item) else { return }
            found.merge(try anchors(of: wanted, in: book)) { first, _ in first }
        }
        func isOwn(_ file: ItemFile, _ annotation: Annotation) -> Bool {
            annotation.place.locator.format == file.format
        }
        for file in files where file.format == item.mainFormat {
            try look(in: file) { note in note.kind == .highlight || !files.contains { isOwn($0, note) } }
        }
        for file in files {
            try look(in: file) { isOwn(file, $0) && ($0.quote == nil || file.format != item.mainFormat) }
        }
        for file in files where file.format != item.mainFormat {
            try look(in: file) { $0.kind == .highlight && !isOwn(file, $0) }
        }
        return annotations.map { PlacedNote(book: item, annotation: $0, anchor: found[$0.id] ?? $0.anchorWithoutFile) }
    }

    /// By id, for those that are in this file.
    package func anchors(of annotations: [Annotation], in book: OpenBook) throws -> [Int: Anchor] {
        let edition: String = try edition(of: book)
        var known: [Int: Anchor?] = try library.anchors(of: book.item.id, in: book.format, edition: edition)
        if annotations.contains(where: { known[$0.id] == nil }) {
            do {
                let found: [Int: Anchor?] = try search(book, knowing: known)
                try keep(book.hasLostPages ? found.filter { $1 != nil } : found, in: book, edition: edition)
                known.merge(found) { _, new in new }
            } catch let failure as Failure where failure.kind != .cancelled {
                // A file that is locked or away just now may be there the next time.
            }
        }
        return annotations.reduce(into: [:]) { anchors, note in anchors[note.id] = known[note.id] ?? nil }
    }

    /// The book's highlights, in whatever file they were made, with their places in this one. In reading order.
    package func highlights(in book: OpenBook) throws -> [PlacedNote] {
        let highlights: [Annotation] = try library.annotations(of: book.item.id).filter { $0.kind == .highlight }
        guard !highlights.isEmpty else { return [] }
        let anchors: [Int: Anchor] = try anchors(of: highlights, in: book)
        return highlights.map { PlacedNote(book: book.item, annotation: $0, anchor: anchors[$0.id]) }.inReadingOrder()
    }

    /// The ids of those that a device made in a file which the book does not have, and that only this file holds.
    package func deviceHighlights(foundOnlyIn format: FileFormat, of item: Item) throws -> [Int] {
        let highlights: [Annotation] = try library.annotations(of: item.id).filter {
            $0.kind == .highlight && item.file(ofFormat: $0.place.locator.format) == nil
        }
        var here: Set<Int> = []
        var elsewhere: Set<Int> = []
        for file in item.files where file.hash != nil && !highlights.isEmpty {
            guard let found = try bookToSearch(file, of: item).map({ try anchors(of: highlights, in: $0).keys }) else {
                continue
            }
            if file.format == format { here.formUnion(found) } else { elsewhere.formUnion(found) }
        }
        return here.subtracting(elsewhere).sorted()
    }

    /// For a highlight that has just been made there.
    package func keep(_ anchor: Anchor, of id: Int, in book: OpenBook) throws {
        try keep([id: anchor], in: book, edition: edition(of: book))
    }

    /// For all of the book's that have not been found, since reading its text is most of the work.
    private func search(_ book: OpenBook, knowing known: [Int: Anchor?]) throws -> [Int: Anchor?] {
        let all: [Annotation] = try library.annotations(of: book.item.id)
        let wanted: [Annotation] = all.filter { known[$0.id]?.flatMap(\.self) == nil }
        var found: [Int: Anchor?] = [:]
        for bookmark in wanted where bookmark.kind == .bookmark {
            found.updateValue(try book.anchor(ofBookmark: bookmark), forKey: bookmark.id)
        }
        let highlights: [Annotation] = wanted.filter { $0.kind == .highlight }
        guard highlights.contains(where: { known[$0.id] == nil }) else { return found }
        let placed: [(Annotation, Anchor)] = all.compactMap { note in
            note.kind == .highlight ? known[note.id]?.map { (note, $0) } : nil
        }
        let anchors: [Anchor?] = try book.passageFinder().anchors(of: highlights, beside: placed)
        for (highlight, anchor) in zip(highlights, anchors) { found.updateValue(anchor, forKey: highlight.id) }
        return found
    }

    /// They can be found again, so a full disk costs only time.
    private func keep(_ anchors: [Int: Anchor?], in book: OpenBook, edition: String) throws {
        _ = try Failure.catching { try library.keep(anchors: anchors, in: book.format, edition: edition) }
    }

    /// Names the text that the book has now.
    private func edition(of book: OpenBook) throws -> String {
        let document: TextStore.Document? = try? book.stored?.document(book.hash)
        let extractor: Int? = document?.extractor ?? DocumentFormats.extractorVersion(for: book.format)
        let content: String =
            book.isIntact ? book.hash : book.source.path.status.map { "\($0.size) \($0.modified)" } ?? ""
        let parts: [String] = [
            String(PassageFinder.version), content, String(extractor ?? 0),
            document?.isComplete == true ? "stored" : "",
            try library.recognitionStamp(ofFile: book.hash),
        ]
        return String(Digest.of(parts.joined(separator: "\n")).prefix(16))
    }

    /// Nil if it is locked or damaged. The stored text stands in for a file that is away.
    private func bookToSearch(_ file: ItemFile, of item: Item) throws -> OpenBook? {
        if case .success(let book) = try Failure.catching({ try open(item, format: file.format) }) { return book }
        guard !file.path.exists, let pageCount = file.pageCount else { return nil }
        return opened(
            file, of: item, from: DocumentSource(file.path, format: file.format), pageCount: pageCount, isIntact: true)
    }
}

extension Annotation {
    /// A bookmark keeps its page while its file cannot be read.
    fileprivate var anchorWithoutFile: Anchor? {
        guard kind == .bookmark, place.page > 0 else { return nil }
        return Anchor(
            format: place.locator.format, start: TextPoint(page: place.page, offset: place.locator.offset),
            stretches: [],
            printedPages: [devicePlace.label].compactMap(\.self), section: devicePlace.section)
    }
}
