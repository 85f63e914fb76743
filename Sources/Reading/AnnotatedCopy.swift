import Documents
import LibraryStore
import Model
import Support
import TextTools

/// A copy of a book's PDF with its highlights and notes as annotations.
package struct AnnotatedCopy {
    private static let mostNamed: Int = 3

    private let book: OpenBook
    private var marks: [Int: PageMarks] = [:]
    /// The ids of the notes that are in it, in whole or in part.
    private var included: Set<Int> = []
    private var unfound: [Annotation] = []
    private var unplaced: [Annotation] = []
    private var remarks: [String] = []

    /// - Parameter book: Opened as a PDF.
    package init(of book: OpenBook, opener: BookOpener, progress: Progress.Handler) throws {
        self.book = book
        let annotations: [Annotation] = try opener.library.annotations(of: book.item.id)
        let own: FileAnnotations = try book.reader.annotations(of: book.source)
        remarks = own.notices
        let kept: [FileAnnotation] = try bringUpToDate(own.all, with: annotations, in: opener.library)
        let ownByPage: [Int: [FileAnnotation]] = Dictionary(grouping: kept, by: \.page)

        let wanted: [Annotation] = annotations.filter {
            !included.contains($0.id) && ($0.kind == .highlight || !$0.note.isEmpty)
        }
        let anchors: [Int: Anchor] = try opener.anchors(of: wanted, in: book)
        unfound = wanted.filter { anchors[$0.id] == nil }
        let notes: [PlacedNote] = wanted.map { PlacedNote(book: book.item, annotation: $0, anchor: anchors[$0.id]) }
            .inReadingOrder()
        let pages: [(key: Int, value: [OpenBook.PagePart])] = OpenBook.parts(of: notes).sorted { $0.key < $1.key }
        for (done, (page, parts)) in pages.enumerated() {
            progress(Progress("Placing highlights", done: done, of: pages.count))
            try add(parts, beside: ownByPage[page] ?? [])
        }
        for note in notes where note.passage == nil {
            try addStickyNote(note, beside: ownByPage[note.page ?? 0] ?? [])
        }
    }

    package var noteCount: Int { included.count }

    /// What could not be put in, as whole sentences.
    package var notices: [String] {
        let losses: [([Annotation], String)] = [
            (unfound, "not found in the PDF"),
            (unplaced.uniqued(by: \.id), "on words whose place on the page is not known"),
        ]
        return remarks
            + losses.filter { !$0.0.isEmpty }.map { notes, reason in
                let named: String = notes.listed(naming: Self.mostNamed) { ($0.quote?.passage ?? $0.note).quoted }
                return "Left out \(notes.count.counted("note that is", "notes that are")) \(reason): \(named)."
            }
    }

    /// Hands `use` the copy, in a file that lasts only as long as that call.
    /// - Parameter destination: For messages.
    package func withFile<Value>(for destination: Path, _ use: (Path) throws -> Value) throws -> Value {
        try withScratchFile("copy.pdf") { file in
            do {
                try book.reader.writeCopy(of: book.source, hash: book.hash, book: book.item.id, with: marks, to: file)
            } catch let failure as Failure where failure.kind != .cancelled {
                throw failure.during("write \(destination)")
            }
            return try use(file)
        }
    }

    /// Gives the file's own annotations what the user has made of them since they were imported.
    /// Returns those that stay.
    private mutating func bringUpToDate(_ own: [FileAnnotation], with annotations: [Annotation], in library: Library)
        throws -> [FileAnnotation]
    {
        let bySource = Dictionary(annotations.flatMap { note in note.sources.map { ($0, note) } }) { first, _ in first }
        let imported: Set<String> = try library.importedPDFKeys(of: book.item.id)
        return own.filter { annotation in
            let sources: [String] = annotation.parts.indices.map(annotation.source)
            let notes: [Annotation] = sources.compactMap { bySource[$0] }.uniqued(by: \.id)
            var change = PageMarks.Change(to: annotation)
            if let first = notes.first {
                let note: String = notes.compactMap(\.note.nonEmpty).joined(separator: "\n")
                change.note = note == annotation.note ? nil : note
                change.colour = first.colour == annotation.colour ? nil : first.colour
                included.formUnion(notes.map(\.id))
            } else {
                change.removes = sources.allSatisfy(imported.contains)
            }
            if !change.isEmpty { marks[annotation.page, default: PageMarks()].changes.append(change) }
            return !change.removes
        }
    }

    private mutating func add(_ parts: [OpenBook.PagePart], beside own: [FileAnnotation]) throws {
        var wanted: [OpenBook.PagePart] = []
        for part in parts {
            guard let twin = try book.twins(of: part, among: own).first else {
                wanted.append(part)
                continue
            }
            // Shelf has not taken in its comment, so that stays.
            var change = PageMarks.Change(to: twin)
            change.colour = twin.colour == part.note.annotation.colour ? nil : part.note.annotation.colour
            if !part.comment.isEmpty && !twin.note.contains(part.comment) {
                let isWithin: Bool = twin.note.isEmpty || part.comment.contains(twin.note)
                change.note = isWithin ? part.comment : twin.note + "\n" + part.comment
            }
            if !change.isEmpty { marks[part.page, default: PageMarks()].changes.append(change) }
            included.insert(part.note.annotation.id)
        }
        var additions: [PageMarks.Addition?] = []
        switch try Failure.catching({ [book] in try book.additions(for: wanted) }) {
        case .success(let found): additions = found
        case .failure(let failure) where failure.kind == .program: throw failure
        case .failure: break
        }
        for (number, part) in wanted.enumerated() {
            guard case let addition?? = additions[safe: number] else {
                unplaced.append(part.note.annotation)
                continue
            }
            marks[part.page, default: PageMarks()].additions.append(addition)
            included.insert(part.note.annotation.id)
        }
    }

    private mutating func addStickyNote(_ note: PlacedNote, beside own: [FileAnnotation]) throws {
        guard let start = note.anchor?.start else { return }
        included.insert(note.annotation.id)
        guard !own.contains(where: { $0.note == note.annotation.note }) else { return }
        var areas: [PageArea] = []
        // Its line is not worth recognising a page again.
        if start.offset > 0, !book.isRecognised(page: start.page) {
            let words: Range<Int> = start.offset..<start.offset + 3
            areas =
                (try? Failure.catching { [book] in try book.areas(of: [words], onPage: start.page) }.get())?.first ?? []
            try Cancellation.check()
        }
        marks[start.page, default: PageMarks()].additions.append(
            PageMarks.Addition(areas: areas, colour: nil, note: note.annotation.note))
    }
}
