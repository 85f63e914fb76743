import Support
import TextTools

/// The places in a book where a quote may stand. It would rather give none than a wrong one.
struct QuoteSearch {
    /// In letters. Anything shorter turns up by chance.
    private static let distinctive: Int = 32
    private static let longPassage: Int = 100
    /// So many letters on one side, or half as many on each, show that it is the same place.
    private static let convincingContext: Int = 20
    private static let leastLikeness: Double = 0.8
    private static let leastLikenessInContext: Double = 0.6
    /// By which a near match must beat the next.
    private static let lead: Double = 0.15

    private let quote: Locator.Quote
    private let passage: Letters
    private let before: [UInt8]
    private let after: [UInt8]

    init(_ quote: Locator.Quote) {
        self.quote = quote
        passage = Letters(quote.passage)
        before = Letters(quote.before).bytes
        after = Letters(quote.after).bytes
    }

    private var hasContext: Bool { !before.isEmpty || !after.isEmpty }

    /// Whether another place had the same words and all the same context, so that only its position tells it apart.
    var hadTwin: Bool { quote.rivalAgreement ?? -1 >= before.count + after.count }

    /// The most letters of its context that any of some places with the same words shares. Nil if there is none.
    func bestAgreement(in book: BookLetters, among isCounted: (Range<Int>) -> Bool) -> Int? {
        book.index.occurrences(of: passage.bytes).map { $0..<$0 + passage.count }.filter(isCounted).map {
            let (leading, trailing) = sharedContext(around: $0, in: book)
            return leading + trailing
        }.max()
    }

    /// Those that fit it best, where it has the same letters. For a passage without any they are empty, and stand
    /// before the next letter.
    /// - Parameter isOnOwnPage: Whether a place is on the fixed page where the quote was made.
    func exact(in book: BookLetters, isOnOwnPage: (Range<Int>) -> Bool = { _ in false }) -> [Range<Int>] {
        func places(leading: ArraySlice<UInt8>, trailing: ArraySlice<UInt8>) -> [Range<Int>] {
            book.index.occurrences(of: Array(leading + passage.bytes + trailing)).map {
                $0 + leading.count..<$0 + leading.count + passage.count
            }
        }
        if hasContext, let whole = places(leading: before[...], trailing: after[...]).nonEmpty { return whole }
        let all: [Range<Int>] =
            passage.count > 0
            ? places(leading: [], trailing: []) : places(leading: before.suffix(8), trailing: after.prefix(8))
        let words: [Range<Int>] = passage.count >= Self.distinctive ? all : all.filter(book.isWholeWords)
        guard hasContext else { return words }
        let agreeing: [(place: Range<Int>, score: Int)] = all.compactMap { place in
            agreement(around: place, in: book).map { (place, $0) }
        }
        if let best = agreeing.map(\.score).max() { return agreeing.filter { $0.score == best }.map(\.place) }
        // Its neighbours have changed, so it must speak for itself.
        let isTelling: Bool = !quote.isRepeated && passage.count >= Self.distinctive && words.count == 1
        return isTelling ? words : quote.isRepeated ? [] : words.filter(isOnOwnPage)
    }

    /// Those where the text is nearly the same, and much more so than anywhere else.
    func near(in book: BookLetters) -> [Range<Int>] {
        guard passage.count >= (hasContext ? SeedIndex.seedLength * 2 : Self.distinctive) else { return [] }
        let all: [Alignment] = Alignment.all(of: passage, in: book)
        let fitting: [Alignment] = all.filter {
            hasContext
                ? $0.likeness >= Self.leastLikenessInContext && agreement(around: $0.range, in: book) != nil
                : Self.convincesAlone($0)
        }
        guard let best = fitting.first,
            !(hasContext ? fitting : all).contains(where: {
                $0.range != best.range && $0.likeness > best.likeness - Self.lead
            })
        else { return [] }
        return [best.range]
    }

    /// Another word in a short passage makes it another passage. A long one can bear a few.
    private static func convincesAlone(_ alignment: Alignment) -> Bool {
        let bearable: Int = max(0, alignment.shared - longPassage) / 20
        return alignment.likeness >= leastLikeness && alignment.shared >= distinctive && alignment.replaced <= bearable
    }

    /// How many letters of the context are there. Nil if too few to go by.
    private func agreement(around place: Range<Int>, in book: BookLetters) -> Int? {
        let (leading, trailing) = sharedContext(around: place, in: book)
        let isConvincing: Bool =
            max(leading, trailing) >= Self.convincingContext || min(leading, trailing) >= Self.convincingContext / 2
        return isConvincing && leading + trailing > quote.rivalAgreement ?? 0 ? leading + trailing : nil
    }

    private func sharedContext(around place: Range<Int>, in book: BookLetters) -> (leading: Int, trailing: Int) {
        let text: [UInt8] = book.letters.bytes
        return (
            zip(before.reversed(), text[..<place.lowerBound].reversed()).prefix { $0 == $1 }.count,
            zip(after, text[place.upperBound...]).prefix { $0 == $1 }.count
        )
    }
}
