import Model
import Support
import TextTools

/// Making places, and finding them again.
extension OpenBook {
    /// Of a page. It absorbs the rounding of a fraction.
    private static let tolerance: Double = 1e-6

    /// - Parameter offset: As a `Locator` counts.
    package func place(at page: Int, offset: Int = 0) -> Place {
        let share = offset > 0 ? length(ofPage: page).map { min(Double(offset) / Double($0), 0.999) } ?? 0 : 0
        let fraction = ((Double(page) - 1 + share) / Double(max(1, pageCount))).clamped(to: 0...1)
        return Place(book: item.id, at: Locator(format: format, part: page, offset: offset, fraction: fraction))
    }

    /// Listings apply a fraction to the library's count of pages, which lags behind a file that was replaced.
    package func placeToSave(at page: Int, offset: Int) -> Place {
        guard let listed = item.file(ofFormat: format)?.pageCount, listed != pageCount else {
            return place(at: page, offset: offset)
        }
        return Place(book: item.id, at: Locator(format: format, part: page, offset: offset))
    }

    /// The same point in this file as it is now. Where the fraction no longer falls on the page, the file has another
    /// number of pages, and the fraction is believed.
    package func locate(_ locator: Locator) -> Locator {
        let pages = 1...max(1, pageCount)
        guard let fraction = locator.fraction, fraction.isFinite else {
            let isHere = locator.format == format && pages.contains(locator.part)
            return isHere ? locator : place(at: locator.part.clamped(to: pages)).locator
        }
        let position = fraction.clamped(to: 0...1) * Double(pageCount)
        let page = (Int(position + Self.tolerance) + 1).clamped(to: pages)
        if page == locator.part && locator.format == format { return locator }
        let share = (position - Double(page - 1)).clamped(to: 0...0.999)
        let offset = share > Self.tolerance ? Int(share * Double(length(ofPage: page) ?? 0)) : 0
        return Locator(format: format, part: page, offset: offset, fraction: fraction, quote: locator.quote)
    }

    /// Where a block of a page begins.
    package func locate(block: Int, ofPage number: Int) throws -> Locator {
        let number = number.clamped(to: 1...max(1, pageCount))
        return place(at: number, offset: block > 0 ? try page(number).text.offset(ofBlock: block) : 0).locator
    }

    /// Where the page with this printed number begins.
    package func start(ofPrinted label: String) throws -> PrintedPage? {
        let label = label.trimmed
        let folded = label.folded
        let printed = try printedPages(asFarAs: label)
        // `I` and `i` may both be there.
        return printed.first { $0.label == label } ?? printed.first { $0.label.folded == folded }
    }

    /// The same, or why there is no such page.
    package func locate(printed label: String) throws -> Locator {
        if let start = try start(ofPrinted: label) { return try locate(block: start.block, ofPage: start.page) }
        let action = "open printed page \(label.quoted) of \(item.title.quoted)"
        let byPosition = "give a page from 1 to \(pageCount), as in `read \(operands(page: 1))`."
        let labels = try printedPages(asFarAs: label).map(\.label).filter { !$0.isEmpty }
        guard let first = labels.first, let last = labels.last else {
            throw Failure(
                .notFound, action, because: "its \(format) file does not say where printed pages begin",
                remedy: byPosition.capitalizingFirst)
        }
        throw Failure(
            .notFound, action,
            because: labels.count == 1
                ? "its only printed page is \(first.quoted)"
                : "that is not among its printed pages, which run from \(first.quoted) to \(last.quoted)",
            remedy: "Check the number, or " + byPosition)
    }

    /// Fixed pages that are not stored are read one by one, so that stops at the label.
    private func printedPages(asFarAs label: String) throws -> [PrintedPage] {
        guard format.hasFixedPages else { return try navigation().printedPages }
        if let known = try? stored?.labels(of: hash) { return known }
        var position = 0
        while position < pageCount {
            if position == labelsRead.count {
                labelsRead.append(PrintedPage(label: try page(position + 1).label, page: position + 1, block: 0))
            }
            if labelsRead[position].label == label { break }
            position += 1
        }
        return labelsRead
    }

    /// As a `Locator` counts. Nil if it is blank or cannot be read.
    private func length(ofPage number: Int) -> Int? {
        guard let length = try? page(number).text.offset(ofBlock: .max), length > 0 else { return nil }
        return length
    }
}
