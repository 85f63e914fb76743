import Model
import Support
import TextStore

/// The text of an open book, for making highlights and finding them.
extension OpenBook {
    /// Over every page. One that cannot be read counts as blank.
    package func passageFinder() throws -> PassageFinder {
        if let knownFinder { return knownFinder }
        let finder = PassageFinder(try text(of: 1...max(1, pageCount)))
        knownFinder = finder
        return finder
    }

    /// A highlight of what these cover, not yet kept, and its anchor. Nil if there is nothing to see in them.
    package func highlight(_ stretches: [Range<TextPoint>]) throws -> (annotation: Annotation, anchor: Anchor)? {
        guard let first = stretches.map(\.lowerBound.page).min(), let last = stretches.map(\.upperBound.page).max()
        else {
            return nil
        }
        // Extracting a whole book would keep the reader waiting.
        let isAtHand: Bool = knownFinder != nil || (try? stored?.document(hash))?.isComplete == true
        let around: ClosedRange<Int> = (first - 1...last + 1).clamped(to: 1...max(1, pageCount))
        let finder: PassageFinder = try isAtHand ? passageFinder() : PassageFinder(text(of: around))
        let parts: [Range<TextPoint>] = finder.text.byPage(stretches)
        guard let start = parts.first?.lowerBound, let quote = finder.quote(of: parts) else { return nil }
        let locator = Locator(
            format: format, part: start.page, offset: start.offset,
            fraction: place(at: start.page, offset: start.offset).locator.fraction, quote: quote)
        return (Annotation(Place(book: item.id, at: locator)), finder.text.anchor(at: start, covering: parts))
    }

    /// Nil if its device said nothing that this file understands.
    func anchor(ofBookmark bookmark: Annotation) throws -> Anchor? {
        var locator: Locator = bookmark.place.locator
        if locator.part == 0 && locator.fraction == nil {
            guard let label = bookmark.devicePlace.label, let printed = try start(ofPrinted: label) else { return nil }
            locator = try locate(block: printed.block, ofPage: printed.page)
        }
        let here: Locator = locate(locator)
        return try text(of: here.part...here.part).anchor(at: TextPoint(page: here.part, offset: here.offset))
    }

    private func text(of numbers: ClosedRange<Int>) throws -> BookText {
        var losses: Int = 0
        let pages: [Page] = try numbers.map { number in
            try Cancellation.check()
            do { return try page(number) } catch let failure as Failure where failure.kind == .damaged {
                losses += 1
                hasLostPages = true
                guard losses <= Self.mostPagesPassedOver else { throw failure }
                return Page(number: number, label: String(number), text: PageText(stored: ""))
            }
        }
        return BookText(pages, of: format, navigation: (try? Failure.catching(navigation).get()) ?? Navigation())
    }
}
