import Model
import Support

/// A book's words, found for a page when it is first needed. They do not depend on the layout.
///
/// The footnotes under a paragraph that a break cut are a strand of their own, which the text passes over.
final class BookWords {
    /// One character of one word.
    struct Spot: Comparable {
        /// On which the word begins.
        let page: Int
        let word: Int
        var letter: Int = 0

        var wordStart: Spot { Spot(page: page, word: word) }

        static func < (left: Spot, right: Spot) -> Bool {
            (left.page, left.word, left.letter) < (right.page, right.word, right.letter)
        }
    }

    private static let mostKept: Int = 100
    /// A book may be all pictures, or all one sentence. These keep a key quick.
    private static let mostBlankPages: Int = 30
    private static let mostWordsPassed: Int = 3000

    private let pages: BookPages
    private var known: [Int: [PageText.Word]] = [:]

    init(_ pages: BookPages) { self.pages = pages }

    /// Nil for a space, a bullet, or anything else that is in no word.
    func spot(at point: TextPoint) -> Spot? {
        func spot(page: Int, word: Int?) -> Spot? {
            guard let word, let letters = self.words(onPage: page)[safe: word]?.letters else { return nil }
            return letters.firstIndex { $0.contains(point) }.map { Spot(page: page, word: word, letter: $0) }
        }
        let words: [PageText.Word] = self.words(onPage: point.page)
        var range: Range<Int> = words.indices
        while range.count > 1 {
            let middle: Int = range.lowerBound + range.count / 2
            range = words[middle].letters[0].lowerBound <= point ? middle..<range.upperBound : range.lowerBound..<middle
        }
        if let first = words.first, first.letters[0].lowerBound <= point {
            return spot(page: point.page, word: range.first)
        }
        return spot(page: point.page - 1, word: self.words(onPage: point.page - 1).lastIndex { !$0.isFootnote })
    }

    func extent(of spot: Spot) -> Range<TextPoint> {
        self[spot]?.letters[safe: spot.letter] ?? TextPoint(page: spot.page)..<TextPoint(page: spot.page)
    }

    func point(of spot: Spot) -> TextPoint { extent(of: spot).lowerBound }

    func begins(_ unit: PageText.Unit, at spot: Spot) -> Bool { spot.letter == 0 && self[spot]?.begins ?? unit >= unit }

    func areInOneStrand(_ one: Spot, _ other: Spot) -> Bool {
        let isFootnote: Bool = self[one]?.isFootnote == true
        return isFootnote == self[other]?.isFootnote && (!isFootnote || one.page == other.page)
    }

    /// The first character of the unit that the spot is in.
    func start(of unit: PageText.Unit, around spot: Spot) -> Spot {
        guard unit != .letter else { return spot }
        var start: Spot = spot.wordStart
        for _ in 0..<Self.mostWordsPassed {
            guard !begins(unit, at: start), let before = word(beside: start, forwards: false) else { break }
            start = before
        }
        return start
    }

    /// The last character of the unit that the spot is in.
    func end(of unit: PageText.Unit, around spot: Spot) -> Spot {
        guard unit != .letter else { return spot }
        var end: Spot = spot
        for _ in 0..<Self.mostWordsPassed {
            guard let after = word(beside: end, forwards: true), !begins(unit, at: after) else { break }
            end = after
        }
        return lastLetter(of: end)
    }

    /// The next character of the strand, or the one before. Nil at its end.
    func letter(beside spot: Spot, forwards: Bool) -> Spot? {
        let next = Spot(page: spot.page, word: spot.word, letter: spot.letter + (forwards ? 1 : -1))
        if self[spot]?.letters.indices.contains(next.letter) == true { return next }
        return word(beside: spot, forwards: forwards).map { forwards ? $0 : lastLetter(of: $0) }
    }

    /// The start of the next sentence of any strand, or of the one before.
    func sentence(beside spot: Spot, forwards: Bool) -> Spot? {
        spots(beyond: spot, forwards: forwards).first { begins(.sentence, at: $0) }
    }

    /// What lies from one spot to another of its strand: a stretch for each page, without the footnotes between.
    func stretches(from first: Spot, through last: Spot) -> [Range<TextPoint>] {
        let (start, end) = (point(of: first), extent(of: last).upperBound)
        return stride(from: start.page, through: end.page, by: 1).compactMap { page in
            let from: TextPoint = max(start, TextPoint(page: page))
            let to: TextPoint = page == end.page ? end : endOfText(onPage: page)
            return from < to ? from..<to : nil
        }
    }

    private subscript(spot: Spot) -> PageText.Word? { words(onPage: spot.page)[safe: spot.word] }

    private func lastLetter(of spot: Spot) -> Spot {
        Spot(page: spot.page, word: spot.word, letter: (self[spot]?.letters.count ?? 1) - 1)
    }

    private func word(beside spot: Spot, forwards: Bool) -> Spot? {
        let beyond = spots(beyond: spot, forwards: forwards)
        return beyond.prefix(self[spot]?.isFootnote == true ? 1 : .max).first { areInOneStrand(spot, $0) }
    }

    private func spots(beyond spot: Spot, forwards: Bool) -> some Sequence<Spot> {
        let step: Int = forwards ? 1 : -1
        return sequence(first: spot) { [self] last in
            let next = Spot(page: last.page, word: last.word + step)
            if self[next] != nil { return next }
            let page: Int? = (1...Self.mostBlankPages).lazy.map { last.page + $0 * step }
                .first { !self.words(onPage: $0).isEmpty }
            return page.map { Spot(page: $0, word: forwards ? 0 : words(onPage: $0).count - 1) }
        }.dropFirst().prefix(Self.mostWordsPassed)
    }

    /// Where its footnotes begin, or else where it ends.
    private func endOfText(onPage page: Int) -> TextPoint {
        guard let leaf = pages[page] else { return TextPoint(page: page) }
        let footnote: PageText.Word? = words(onPage: page).first(where: \.isFootnote)
        // A footnote's number is no word, so it is the block that counts.
        let block: Int = footnote.map { pages.block(at: $0.letters[0].lowerBound) } ?? leaf.page.text.blocks.count
        return TextPoint(page: page, offset: leaf.page.text.offset(ofBlock: block))
    }

    private func words(onPage page: Int) -> [PageText.Word] {
        if let words = known[page] { return words }
        guard let paragraphs = pages[page]?.paragraphs else { return [] }
        if known.count >= Self.mostKept { known = [:] }
        let words: [PageText.Word] = paragraphs.words(
            onPage: page, after: pages[page - 1]?.paragraphs ?? [], before: pages[page + 1]?.paragraphs ?? [],
            arePagesFixed: pages.areFixed)
        known[page] = words
        return words
    }
}
