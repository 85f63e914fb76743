import Formats
import LibraryStore
import Model
import Reading
import Support

/// Some pages of an open book.
package struct Passage {
    package let book: OpenBook
    package let pages: ClosedRange<Int>
    /// Where on its first page to begin, as a `Locator` counts.
    package var offset: Int = 0
    /// Set for a search hit, which is marked.
    package var hitTerms: [Query.Text]?
    /// Whether reading it leaves the saved place alone.
    var isVisit: Bool = false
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
            var passage = try passage(at: target)
            if isPiped, let range = target.pages, range.last == nil { passage.isVisit = true }
            return .pages(passage)
        }
        _ = try target.pages?.resolved(pageCount: 1, title: target.item.title)
        return .lyrics(of: target.item, marking: target.hitTerms ?? [])
    }

    package func openBook(_ request: PageRequest) throws -> Passage {
        try passage(at: request.target(among: [.book], in: session))
    }

    /// The page so many on from the one that was shown last. With 0, the place that was saved last.
    package func turn(by count: Int) throws -> Passage {
        let opener = try session.bookOpener
        let place = try opener.currentPlace(saved: count == 0)
        let book = try open(session.library.existingItem(place.book))
        let page = try opener.turn(count, from: place.page, in: book)
        return Passage(book: book, pages: page...page)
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

    /// As rows. An empty selection means the book being read.
    package func contents(of selection: Selection) throws -> (book: Item, entries: [OutlineEntry]) {
        let item =
            selection.operands.isEmpty
            ? try session.library.existingItem(session.bookOpener.currentPlace().book)
            : try ItemPicker(selection, among: [.book], in: session).item()
        let book = try open(item)
        let entries = try book.navigation().outline
        // An entry that leads nowhere, such as the name of a part, opens at the next one that does.
        let pages = entries.reversed().reduce(into: [Int]()) { $0.append($1.page ?? $0.last ?? 1) }.reversed()
        session.rows.replace(with: pages.map { .chapter(book.place(at: $0)) })
        return (item, entries)
    }

    /// Writes PNG files and returns their paths.
    /// - Parameter output: A `.png` file for one page, or a folder.
    package func render(_ request: PageRequest, to output: Path, dpi: Int, overwrites: Bool) throws -> [Path] {
        let passage = try openBook(request)
        return try session.operation.withProgress {
            try passage.book.render(passage.pages, to: output, dpi: dpi, overwrites: overwrites, progress: $0)
        }
    }

    /// Whether `withCover` has anything to give.
    package func hasCover(_ item: Item) -> Bool {
        item.picture.path?.exists == true || item.book?.file?.pageCount != nil
    }

    /// Hands `use` the item's picture or else its first page, in a file that may last only as long as that call.
    package func withCover(of item: Item, width: Int, _ use: (Path) throws -> Void) throws {
        guard let cover = item.picture.path, cover.exists else {
            return try session.bookOpener.open(item).withPicture(ofPage: 1, width: width, use)
        }
        _ = try PictureFile(checking: cover)
        try use(cover)
    }

    private func passage(at target: PageRequest.Target) throws -> Passage {
        let book = try open(target.item)
        let pages = try book.pages(target.pages ?? PageRange(page: session.bookOpener.savedPage(of: book)))
        return Passage(book: book, pages: pages, hitTerms: target.hitTerms, isVisit: target.hitTerms != nil)
    }

    private func open(_ item: Item) throws -> OpenBook {
        let item = try session.importing.withFile(item)
        let password = session.operation.answers.password
        do {
            return try session.bookOpener.open(item, password: password)
        } catch let failure as Failure where failure.kind == .locked && password == nil {
            throw Question.password(of: item, failure)
        }
    }

    /// The pages are shown anyway, so a place that cannot be saved is only a warning.
    private func keepPlace(_ page: Int, in passage: Passage) {
        do {
            try session.bookOpener.leave(passage.book, at: page, isVisit: passage.isVisit)
        } catch {
            session.operation.report(.warning(Failure(error).during("save your place")))
        }
    }
}
