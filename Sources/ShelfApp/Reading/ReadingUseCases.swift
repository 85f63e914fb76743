import Formats
import LibraryStore
import Listening
import Model
import Reading
import Support
import TextTools

/// Some pages of an open book.
package struct Passage {
    package let book: OpenBook
    package let pages: ClosedRange<Int>
    /// Where on its first page to begin, as a `Locator` counts.
    package var offset: Int = 0
    /// Set for a search hit, which is marked.
    package var hitTerms: [Query.Text]?
    /// The words of the hit's sentence from its first match on.
    package var hitOpening: String?
    /// Whether reading it leaves the saved place alone.
    var isVisit: Bool = false
    /// Whether it begins at a point, such as a bookmark, and not just at a page.
    package var isAtPoint: Bool = false
}

extension Passage {
    init(book: OpenBook, at point: Locator) {
        self.init(book: book, pages: point.part...point.part, offset: max(0, point.offset), isAtPoint: true)
    }
}

package enum Readable {
    case pages(Passage)
    /// A song reads as a book of one page.
    case lyrics(of: Item, marking: [Query.Text])
}

/// Opening books, and keeping the place in them. A book's missing file is fetched first.
package struct ReadingUseCases {
    let session: Session

    /// Without pages, the one where the book was left.
    /// - Parameter isPiped: The text goes to a program such as grep. A range with no end is then not being read.
    package func open(_ request: PageRequest, isPiped: Bool = false) throws -> Readable {
        let target = try request.target(among: [.book, .song], in: session)
        guard target.item.kind == .song else {
            var passage = try passage(at: target, in: open(target.item, format: target.format))
            passage.book.isPeek = request.isPeek
            if isPiped, let range = target.pages, range.last == nil { passage.isVisit = true }
            return .pages(passage)
        }
        guard request.format == nil && request.printed == nil else {
            throw Failure(
                .invalid, "read \(target.item.title.quoted)", because: "it is a song, and has only its lyrics",
                remedy: "Leave out \(request.format == nil ? "--printed" : "--format").")
        }
        _ = try target.pages?.resolved(pageCount: 1, title: target.item.title)
        return .lyrics(of: target.item, marking: target.hitTerms ?? [])
    }

    package func openBook(_ request: PageRequest) throws -> Passage {
        let target = try request.target(among: [.book], in: session)
        return try passage(at: target, in: open(target.item, format: target.format))
    }

    /// The page so many on from the one that was shown last. With 0, the place that was saved last.
    /// - Parameter offersToFinish: Past the last page of a book that is not finished, throw `EndOfBook`.
    package func turn(by count: Int, offersToFinish: Bool = false) throws -> Passage {
        let opener = try session.bookOpener
        let place: Place
        do { place = try opener.currentPlace(saved: count == 0) } catch let failure as Failure {
            throw failure.kind == .notFound ? pointingToPlayer(failure, turning: count) : failure
        }
        let item = try session.library.existingItem(place.book)
        let book = try open(item, format: item.format(of: place))
        let own = place.locator.format == book.format ? nil : try opener.savedPlace(in: book)
        let point = own ?? book.locate(place.locator)
        guard count != 0 else { return Passage(book: book, at: point) }
        book.isPeek = try session.library.isPeeking()
        if offersToFinish, count > 0, point.part >= book.pageCount, !book.isPeek, item.status != .finished {
            throw EndOfBook(item: item)
        }
        let page = try opener.turn(count, from: point.part, in: book)
        return Passage(book: book, pages: page...page)
    }

    /// With no book to turn the pages of, the user may have meant the music.
    private func pointingToPlayer(_ failure: Failure, turning count: Int) -> Failure {
        guard let now = try? session.playing.now(), now.queue.position != nil, now.queue.isOn == (count != 0) else {
            return failure
        }
        let hint: String =
            count == 0
            ? "`resume` goes on with the music."
            : count > 0 ? "`skip` goes to the next song." : "`back` goes to the song before."
        return Failure(failure.kind, failure.action, because: failure.reason, remedy: "\(failure.remedy) \(hint)")
    }

    /// The pages can be read without it, so one that cannot be had is only a warning.
    package func navigation(of book: OpenBook) throws -> Navigation {
        switch try Failure.catching(book.navigation) {
        case .success(let navigation):
            return navigation
        case .failure(let failure):
            session.operation.report(.warning(failure.during("read the contents of \(book.item.title.quoted)")))
            return Navigation()
        }
    }

    /// Hands over a page at a time, and saves the place at the last one that the reader got.
    package func read(_ passage: Passage, each deliver: (Page) throws -> Void) throws {
        var reached: Int?
        defer { if let reached { keepPlace(reached, in: passage) } }
        for number in passage.pages {
            try Cancellation.check()
            let page = try passage.book.page(number)
            reached = number
            try deliver(page)
        }
    }

    /// For a front end that goes on from there by itself, with `savePlace`.
    package func readFirstPage(of passage: Passage) throws -> Page {
        let page = try passage.book.page(passage.pages.lowerBound)
        keepPlace(page.number, in: passage)
        return page
    }

    /// - Parameter offset: As a `Locator` counts.
    package func savePlace(at page: Int, offset: Int = 0, in book: OpenBook) throws {
        try session.bookOpener.leave(book, at: page, offset: offset)
    }

    /// As rows. An empty selection means the file being read.
    /// - Parameter format: Of the file, if that is not the main one.
    package func contents(of selection: Selection, format: FileFormat? = nil) throws
        -> (book: Item, entries: [OutlineEntry])
    {
        let book: OpenBook
        if selection.operands.isEmpty {
            let place = try session.bookOpener.currentPlace()
            let item = try session.library.existingItem(place.book)
            book = try open(item, format: format ?? item.format(of: place))
        } else {
            let picker = try ItemPicker(selection, among: [.book], in: session)
            let item = try picker.item()
            book = try open(item, format: format ?? picker.row()?.format(in: item))
        }
        let entries = try book.navigation().outline
        // An entry that leads nowhere, such as the name of a part, opens at the next one that does.
        var rows: [ResultRow] = []
        for entry in entries.reversed() {
            let own: ResultRow? = entry.page.map { .chapter(book.place(at: $0), block: entry.block) }
            rows.append(own ?? rows.last ?? .chapter(book.place(at: 1), block: 0))
        }
        session.rows.replace(with: rows.reversed())
        return (book.item, entries)
    }

    /// Writes PNG files and returns their paths.
    /// - Parameter output: A `.png` file for one page, or a folder.
    package func render(_ request: PageRequest, to output: Path, dpi: Int, overwrites: Bool, isPlain: Bool = false)
        throws -> [Path]
    {
        let passage = try openBook(request)
        return try session.operation.withProgress {
            try passage.book.render(
                passage.pages, to: output, dpi: dpi, overwrites: overwrites, isPlain: isPlain,
                warning: { session.operation.report(.warning($0)) }, progress: $0)
        }
    }

    /// Whether `withCover` may have anything to give.
    package func hasCover(_ item: Item) -> Bool { item.picture.path?.exists == true || BookOpener.mayHaveCover(item) }

    /// Hands `use` the item's picture, or else the cover or first page of one of its files, in a file that may last
    /// only as long as that call.
    package func withCover(of item: Item, width: Int, _ use: (Path) throws -> Void) throws {
        guard let cover = item.picture.path, cover.exists else {
            return try session.bookOpener.withCover(of: item, width: width, use)
        }
        _ = try PictureFile(checking: cover)
        try use(cover)
    }

    private func passage(at target: PageRequest.Target, in book: OpenBook) throws -> Passage {
        switch target.start {
        case .savedPlace:
            return Passage(book: book, at: try session.bookOpener.savedPlace(in: book) ?? book.place(at: 1).locator)
        case .pages(let range):
            let pages = try book.pages(range)
            return Passage(
                book: book, pages: pages, hitTerms: target.hitTerms, hitOpening: target.hitOpening,
                isVisit: target.hitTerms != nil)
        case .printed(let label): return Passage(book: book, at: try book.locate(printed: label))
        case .block(let block, let page): return Passage(book: book, at: try book.locate(block: block, ofPage: page))
        case .point(let locator):
            var passage = Passage(book: book, at: book.locate(locator))
            passage.hitTerms = target.hitTerms
            passage.isVisit = target.hitTerms != nil
            return passage
        }
    }

    func open(_ item: Item, format: FileFormat?) throws -> OpenBook {
        let isOtherFile = item.book?.otherFiles.contains { $0.format == format } == true
        let item = isOtherFile ? item : try session.importing.withFile(item)
        let password = session.operation.answers.password
        do {
            return try session.bookOpener.open(item, format: format, password: password)
        } catch let failure as Failure where failure.kind == .locked && session.operation.answers.mayAskForPassword {
            throw Question.password(of: item, failure, isRetry: password != nil)
        }
    }

    /// The pages are shown anyway, so a place that cannot be saved is only a warning.
    private func keepPlace(_ page: Int, in passage: Passage) {
        do {
            let opener = try session.bookOpener
            // Showing the saved page again does not lose the line.
            let saved = try opener.savedPlace(in: passage.book).flatMap { $0.part == page ? $0.offset : nil }
            let offset = passage.isAtPoint ? passage.offset : saved ?? 0
            try opener.leave(passage.book, at: page, offset: offset, isVisit: passage.isVisit)
        } catch {
            session.operation.report(.warning(Failure(error).during("save your place")))
        }
    }
}
