import LibraryStore
import Model
import Reading
import Search
import Support
import TextTools

/// One file of a book, opened for one request of a reader on another device. Opening it downloads nothing, and leaves
/// nothing in the session.
package struct RemoteBook {
    /// Where the reader wants to begin, if not at the saved place.
    package struct Wish {
        package var page: Int?
        package var printed: String?
        package var words: String = ""
        package var note: Int?

        package init() {}
    }

    package static let mostPagesAtOnce: Int = 20
    private static let pagesSampled: Int = 7

    let session: Session
    let book: OpenBook

    /// - Parameter note: Without a format, the file is the one in which this annotation is.
    package init(_ id: Int, format: FileFormat?, password: String?, note: Int? = nil, in session: Session) throws {
        let library: Library = try session.library
        let item: Item = try library.existingBook(id)
        if item.mainFile?.path.exists != true, format ?? item.mainFormat == item.mainFormat, item.book?.url != nil,
            try item.mainFile.flatMap(library.survivingCopy) == nil
        {
            throw Failure(
                .notFound, "read \(item.title.quoted)", because: "its file is missing, or has not been downloaded",
                remedy: "`fetch \(id)` downloads it.")
        }
        if item.files.first(where: { $0.format == format ?? item.mainFormat })?.hasDRM == true, note == nil {
            throw Failure(
                .invalid, "read \(item.title.quoted)", because: "its text is encrypted with DRM",
                remedy: "Read it in its seller's program, or get a copy without DRM.")
        }
        // An opener remembers a password, and so does its worker. The session's serves other clients too.
        let opener: BookOpener =
            try password == nil
            ? session.bookOpener : BookOpener(library: library, text: session.index.text) { _, _ in nil }
        let noted: [Annotation] = try library.annotations(withIDs: note.map { [$0] } ?? []).filter {
            $0.place.book == id
        }
        self.session = session
        book = try opener.open(
            item, format: format ?? opener.placed(noted, in: item).first?.anchor?.format, password: password)
    }

    /// What a reader needs to begin.
    package func opening(at wish: Wish) throws -> JSON {
        let saved: TextPoint? = try savedPlace()
        let start: TextPoint = try start(at: wish) ?? saved ?? TextPoint(page: 1)
        let contents: [JSON] = try session.reading.navigation(of: book).outline.map {
            ["title": JSON($0.title), "page": JSON($0.page), "block": JSON($0.block), "depth": JSON($0.depth)]
        }
        return [
            "item": book.item.json(), "format": JSON(book.format.name), "pages": JSON(book.pageCount),
            "formats": JSON(book.item.files.map(\.format).filter(FileFormat.readable.contains).map(\.name)),
            "fixed": JSON(book.format.hasFixedPages), "pictorial": JSON(try isPictorial()),
            "contents": .array(contents), "place": saved?.json ?? .null, "start": start.json,
        ]
    }

    /// Fewer at the book's end.
    /// - Parameter areBare: Leaves out their blocks, which are slow to make for a PDF.
    package func pages(from first: Int, count: Int, marking words: String, areBare: Bool) throws -> JSON {
        try require(page: first)
        let reflow: Reflow = Reflow(book, marking: try sought(by: words).terms)
        let numbers: Range<Int> = first..<min(first + count.clamped(to: 1...Self.mostPagesAtOnce), book.pageCount + 1)
        return ["pages": .array(try numbers.map { try (areBare ? reflow.barePage($0) : reflow.page($0)).json })]
    }

    package func savedPlace() throws -> TextPoint? {
        try session.bookOpener.savedPlace(in: book).map { TextPoint(page: $0.part, offset: $0.offset) }
    }

    /// It never waits for another writer.
    /// - Parameter known: The places that the reader has seen or sent. Any other is newer, and is left alone.
    /// - Returns: The place that is saved now.
    package func save(place: TextPoint, over known: [TextPoint]?) throws -> TextPoint {
        try require(page: place.page)
        if let known, let saved = try savedPlace(), saved != place, !known.contains(saved) { return saved }
        try session.reading.savePlace(at: place.page, offset: place.offset, in: book)
        return place
    }

    func require(page: Int) throws { _ = try book.pages(PageRange(page: page)) }

    private func start(at wish: Wish) throws -> TextPoint? {
        if let id = wish.note {
            let notes: [Annotation] = try session.library.annotations(of: book.item.id).filter { $0.id == id }
            if let anchor = try session.bookOpener.anchors(of: notes, in: book)[id] { return anchor.start }
            let reason: String = notes.isEmpty ? "has been removed" : "was not found in this file"
            session.operation.report(.notice("That note \(reason)."))
        }
        if let label = wish.printed {
            let locator: Locator = try book.locate(printed: label)
            return TextPoint(page: locator.part, offset: locator.offset)
        }
        let terms: [Query.Text] = try sought(by: wish.words).terms
        guard let page = try wish.page ?? book.page(holdingAnyOf: terms, from: book.pageCount, forwards: true) else {
            return nil
        }
        let number: Int = page.clamped(to: 1...max(1, book.pageCount))
        return try Reflow(book, marking: terms).bestMatch(onPage: number) ?? TextPoint(page: number)
    }

    /// As `search` marks them, with their other forms. The book can be read without, so a failure is passed over.
    func sought(by typed: String) throws -> BookMatches {
        guard !typed.trimmed.isEmpty else { return BookMatches(of: []) }
        let words: [String] = ShellWords.split(typed)
        let searcher: Searcher = Searcher(library: try session.library, index: session.index.existing)
        let found: BookMatches? = try? searcher.matches(of: words, inBook: book.item.id)
        try Cancellation.check()
        return found ?? BookMatches(of: (try? Query([Query.Argument](typed: typed)))?.wantedTexts ?? [])
    }

    /// Whether it is a comic, or a scan most of which has no text.
    private func isPictorial() throws -> Bool {
        guard book.format.hasFixedPages, book.format != .cbz else { return book.format == .cbz }
        let sample: [Int] = (0..<Self.pagesSampled).map { 1 + $0 * book.pageCount / Self.pagesSampled }.uniqued()
        var survey: TextSurvey = TextSurvey(pageCount: sample.count)
        for number in sample {
            // Each page that cannot be read may cost the whole time limit.
            guard case .success(let page) = try Failure.catching({ try book.page(number) }) else { return false }
            survey.add(page: number, page.text)
        }
        return survey.pagesOfScan.count * 2 > sample.count
    }
}

extension Library {
    func existingBook(_ id: Int) throws -> Item {
        let item: Item = try existingItem(id)
        guard item.kind == .book else {
            throw Failure(
                .notFound, "read \(item.title.quoted)", because: "it is not a book", remedy: "`books` lists the books.")
        }
        return item
    }
}
