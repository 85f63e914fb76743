import Support
import TextTools

/// Finds passages in a book's text, whatever their case, spacing, hyphens and punctuation.
package final class PassageFinder {
    /// Raised whenever a passage may now be found elsewhere, so that all are looked for again.
    package static let version: Int = 1
    /// Of the whole book: how far off a device's idea of its place may be.
    private static let drift: Double = 0.03

    /// One way in which a passage may lie in the book.
    private struct Candidate {
        let range: Range<Int>
        let book: BookLetters

        var start: TextPoint { book.point(ofLetter: min(range.lowerBound, book.letters.count - 1)) }
    }

    package let text: BookText
    private lazy var whole: BookLetters = BookLetters(text.pages)
    private lazy var withoutFootnotes: BookLetters? = {
        let body: BookLetters? = text.format.hasFixedPages ? BookLetters(text.pages, skipsFootnotes: true) : nil
        return body?.letters.count == whole.letters.count ? nil : body
    }()

    package init(_ text: BookText) { self.text = text }

    /// For each highlight, where it is, or nil if that is not certain.
    /// - Parameter placed: Others of the book, which help to tell where a device's locations fall.
    package func anchors(of highlights: [Annotation], beside placed: [(Annotation, Anchor)] = []) throws -> [Anchor?] {
        var candidates: [[Candidate]] = try highlights.map {
            try Cancellation.check()
            return narrowed(self.candidates(for: $0), for: $0)
        }
        let sure: [(Annotation, TextPoint)] =
            placed.map { ($0, $1.start) }
            + zip(highlights, candidates).filter { $1.count == 1 }.map { ($0, $1[0].start) }
        let landmarks = Landmarks(sure)
        for number in highlights.indices where candidates[number].count > 1 {
            guard let bounds = landmarks.bounds(of: highlights[number]) else { continue }
            candidates[number].removeAll { !bounds.contains($0.start) }
        }
        return zip(highlights, candidates).map { highlight, found in
            found.count == 1 ? anchor(of: found[0], passage: highlight.quote?.passage ?? "") : nil
        }
    }

    /// Where a passage that the user has typed stands, in order. Punctuation counts only to tell places apart.
    /// - Parameter page: One that it must touch.
    package func places(of passage: String, onPage page: Int? = nil) -> [Anchor] {
        let sought: [UInt8] = Letters(passage).bytes
        var all: [Candidate] = inEitherText { book in
            book.index.occurrences(of: sought).map { $0..<$0 + sought.count }
        }
        if let page { all.removeAll { !$0.book.stretches(of: $0.range).contains { $0.lowerBound.page == page } } }
        let words: [Candidate] = all.filter { $0.book.isWholeWords($0.range) }.nonEmpty ?? (sought.count < 8 ? [] : all)
        let anchors: [Anchor] = words.compactMap { anchor(of: $0, passage: passage) }
        guard anchors.count > 1 else { return anchors }
        func signs(_ text: String) -> String { text.folded.filter { $0 != " " && $0 != "-" } }
        let typed: String = signs(passage)
        return anchors.filter { signs(text.text(in: $0.stretches)) == typed }.nonEmpty ?? anchors
    }

    /// Where the text is nearly a passage that is not there itself.
    package func nearestPlace(to passage: String) -> Anchor? {
        Alignment.all(of: Letters(passage), in: whole).first.flatMap {
            $0.likeness >= 0.5 ? anchor(of: Candidate(range: $0.range, book: whole), passage: passage) : nil
        }
    }

    /// Nil if there is nothing to see in them.
    package func quote(of stretches: [Range<TextPoint>]) -> Locator.Quote? {
        guard let plain = text.quote(of: stretches) else { return nil }
        let rival: Int? = QuoteSearch(plain).bestAgreement(in: whole) { place in
            let start: TextPoint = Candidate(range: place, book: whole).start
            return !stretches.contains { $0.contains(start) }
        }
        return text.quote(of: stretches, rivalAgreement: rival)
    }

    private func candidates(for highlight: Annotation) -> [Candidate] {
        guard let quote = highlight.quote, whole.letters.count > 0 else { return [] }
        let search = QuoteSearch(quote)
        let exact: [Candidate] = inEitherText { book in
            search.exact(in: book) { Candidate(range: $0, book: book).start.page == fixedPage(of: highlight) }
        }
        let found: [Candidate] = exact.nonEmpty ?? inEitherText(search.near)
        guard search.hadTwin, found.count == 1 else { return found }
        // It may be the twin that is left.
        let made: Locator = highlight.place.locator
        return found.filter { only in
            made.fraction.map { abs(only.book.fraction(atLetter: only.range.lowerBound) - $0) <= Self.drift } == true
        }
    }

    private func inEitherText(_ find: (BookLetters) -> [Range<Int>]) -> [Candidate] {
        if let found = find(whole).nonEmpty { return found.map { Candidate(range: $0, book: whole) } }
        guard let body = withoutFootnotes, body.letters.count > 0 else { return [] }
        return find(body).map { Candidate(range: $0, book: body) }
    }

    private func fixedPage(of highlight: Annotation) -> Int? {
        text.format.hasFixedPages && highlight.place.locator.format == text.format ? highlight.place.page : nil
    }

    /// By what else is known of the highlight's place. A clue that fits none of them is ignored.
    private func narrowed(_ all: [Candidate], for highlight: Annotation) -> [Candidate] {
        let made: Locator = highlight.place.locator
        let device: Annotation.DevicePlace = highlight.devicePlace
        var left: [Candidate] = all
        func keep(_ fits: (Candidate) -> Bool) { if left.count > 1 { left = left.filter(fits).nonEmpty ?? left } }
        if made.format == text.format && made.part > 0 {
            keep { $0.start.page == made.part }
            // A quotation mark may stand before its first letter.
            let first: Int = made.offset + Int(Letters(highlight.quote?.passage ?? "").offsets.first ?? 0)
            keep { $0.start == TextPoint(page: made.part, offset: first) }
        }
        if let fraction = made.fraction {
            keep { abs($0.book.fraction(atLetter: $0.range.lowerBound) - fraction) <= Self.drift }
        }
        if let section = device.section?.folded, left.count <= 100 {
            keep { text.anchor(at: $0.start).section?.folded == section }
        }
        return left
    }

    private func anchor(of candidate: Candidate, passage: String) -> Anchor? {
        let book: BookLetters = candidate.book
        var stretches: [Range<TextPoint>] = text.widened(book.stretches(of: candidate.range), toFit: passage)
        if candidate.range.isEmpty {
            let next: Int = candidate.range.lowerBound
            let start: TextPoint = next > 0 ? book.point(ofLetter: next - 1) : TextPoint(page: candidate.start.page)
            let end: TextPoint = next < book.letters.count ? candidate.start : TextPoint(page: start.page + 1)
            stretches = text.stretch(ofSigns: passage, in: start..<end).map { [$0] } ?? []
        }
        return stretches.first.map { text.anchor(at: $0.lowerBound, covering: stretches) }
    }
}

/// Highlights whose places are certain, by the locations that their devices gave them.
private struct Landmarks {
    private var bySource: [Substring: [(location: Int, point: TextPoint)]] = [:]

    init(_ placed: [(Annotation, TextPoint)]) {
        for (highlight, point) in placed {
            guard let location = highlight.devicePlace.location else { continue }
            bySource[Self.source(of: highlight), default: []].append((location, point))
        }
        for source in bySource.keys { bySource[source]?.sort { ($0.location, $0.point) < ($1.location, $1.point) } }
    }

    /// From the one before it to the one after.
    func bounds(of highlight: Annotation) -> ClosedRange<TextPoint>? {
        guard let location = highlight.devicePlace.location, let known = bySource[Self.source(of: highlight)] else {
            return nil
        }
        let start: TextPoint = known.last { $0.location < location }?.point ?? TextPoint(page: 1)
        let end: TextPoint = known.first { $0.location > location }?.point ?? TextPoint(page: .max)
        return start <= end ? start...end : nil
    }

    /// Each kind of device counts in its own way.
    private static func source(of highlight: Annotation) -> Substring {
        highlight.sources.first?.prefix { $0 != ":" } ?? ""
    }
}
