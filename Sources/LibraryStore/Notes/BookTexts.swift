import Model
import Support
import TextTools

/// What an import may ask of books' files, which the catalogue cannot read. It asks only where it is in doubt.
package final class BookTexts {
    private static let mostPassagesTried: Int = 8
    /// Of the whole book. A longer chapter's middle says too little of a place in it.
    private static let longestTellingChapter: Double = 0.05
    /// For one book. Each reads a chapter file again.
    private static let mostPointsSought: Int = 500

    private let findPassages: (Item) throws -> PassageFinder?
    private let findSpine: (Item) throws -> Spine?
    private let findPage: (Spine.Reference, Item) throws -> Int?
    private let findLocator: (XPointer, Item) throws -> Locator?
    private var pointsSought: [Int: Int] = [:]
    private var lastFinder: (file: ItemFile?, finder: PassageFinder?)?
    private var lastSpine: (file: ItemFile, spine: Spine?)?

    /// Each gives nil for a file that cannot be read just now.
    /// - Parameters:
    ///   - finder: For a book's main file.
    ///   - spine: For its EPUB.
    ///   - page: For a point in that.
    ///   - locator: For a point in that as KOReader names it.
    package init(
        finder: @escaping (Item) throws -> PassageFinder? = { _ in nil },
        spine: @escaping (Item) throws -> Spine? = { _ in nil },
        page: @escaping (Spine.Reference, Item) throws -> Int? = { _, _ in nil },
        locator: @escaping (XPointer, Item) throws -> Locator? = { _, _ in nil }
    ) {
        findPassages = finder
        findSpine = spine
        findPage = page
        findLocator = locator
    }

    func finder(for book: Item) throws -> PassageFinder? {
        guard book.mainFile?.hash != nil else { return nil }
        if lastFinder?.file != book.mainFile { lastFinder = (book.mainFile, try findPassages(book)) }
        return lastFinder?.finder
    }

    /// How many of the longest passages stand in the book. Nil if that cannot be told.
    func count(of passages: [String], in book: Item) throws -> Int? {
        let telling: [String] = passages.filter { $0.utf8.count >= PassageKey.tellingLength }
            .sorted { $0.utf8.count > $1.utf8.count }
        guard !telling.isEmpty, let finder = try finder(for: book),
            !finder.text.text(in: [TextPoint(page: 1)..<TextPoint(page: 20)]).isEmpty
        else { return nil }
        return try telling.prefix(Self.mostPassagesTried).count { passage in
            let locator = Locator(format: .unknown, part: 0, quote: Locator.Quote(passage: passage))
            return try !finder.places(of: passage).isEmpty
                || finder.anchors(of: [Annotation(Place(book: book.id, at: locator))]).contains { $0 != nil }
        }
    }

    /// The entry with as much of its place as the book's own files understand.
    func placed(_ entry: ImportedNotes.Entry, in book: Item) throws -> ImportedNotes.Entry {
        var placed: ImportedNotes.Entry = entry
        let made: Locator = entry.locator
        let isInEPUB: Bool = made.format == .epub || (made.format == .unknown && book.files.count == 1)
        if let chapter = entry.chapter, isInEPUB, let spine = try spine(of: book) {
            let point: Locator? = spine.locator(in: chapter, near: made.fraction)
            guard made.quote != nil else {
                placed.locator = try page(at: chapter, in: book).map(spine.locator(atPage:)) ?? point ?? made
                return placed
            }
            let fraction: Double? = made.fraction == nil ? Self.middle(of: chapter, in: spine) : point?.fraction
            placed.locator = Locator(format: .epub, part: 0, fraction: fraction ?? made.fraction, quote: made.quote)
        } else if made.part > 0, !book.files.isEmpty, book.file(ofFormat: made.format) == nil {
            // That page would be taken for one of another file.
            placed.locator = Locator(format: made.format, part: 0, fraction: made.fraction, quote: made.quote)
            if made.quote == nil { placed.devicePlace.label = nil }
            placed.devicePlace.location = entry.devicePlace.location ?? made.part
        }
        return placed
    }

    func spine(of book: Item) throws -> Spine? {
        guard let file = book.file(ofFormat: .epub), file.hash != nil else { return nil }
        if lastSpine?.file != file { lastSpine = (file, try findSpine(book)) }
        return lastSpine?.spine
    }

    /// - Parameter chapter: The pointer's own, which says how its items are counted.
    func locator(at pointer: XPointer, in chapter: Spine.Reference, of book: Item) throws -> Locator? {
        guard let item = try spine(of: book)?.position(of: chapter) else { return nil }
        var own: XPointer = pointer
        own.item = item
        return try findLocator(own, book)
    }

    private func page(at point: Spine.Reference, in book: Item) throws -> Int? {
        guard !point.steps.isEmpty, pointsSought[book.id] ?? 0 < Self.mostPointsSought else { return nil }
        pointsSought[book.id, default: 0] += 1
        return try findPage(point, book)
    }

    private static func middle(of chapter: Spine.Reference, in spine: Spine) -> Double? {
        let total: Double = Double(spine.pageCount)
        guard let pages = spine.pages(of: chapter), Double(pages.count) <= longestTellingChapter * total else {
            return nil
        }
        return (Double(pages.lowerBound - 1) + Double(pages.count) / 2) / total
    }
}
