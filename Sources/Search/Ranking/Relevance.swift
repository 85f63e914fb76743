import Glibc
import Model
import Support

/// How well a text answers a search: BM25, and more where the words stand close together.
struct Relevance {
    /// BM25's usual k1 and b.
    private static let saturation: Double = 1.2
    private static let lengthEffect: Double = 0.75
    private static let functionWordWeight: Double = 0.3
    /// A word that is taken for another may have been meant after all.
    private static let correctionWorth: Double = 0.8
    /// An occurrence in another form, beside one as typed.
    private static let otherFormWorth: Double = 0.9
    /// Words further apart than this have nothing to do with each other.
    private static let passageLength: Int = 40
    /// A word this far from the last counts half as close.
    private static let halfDistance: Double = 6
    private static let closenessWorth: Double = 0.3
    /// For a passage that is the whole query, beside BM25's 1 for having each word once. It grows as the fourth power
    /// of the passage's recall, so it settles the search for a remembered sentence and hardly touches a question.
    private static let quotationWorth: Double = 1.5
    private static let outOfOrderWorth: Double = 0.6
    /// A word this far from the last counts half towards recall.
    private static let recallDistance: Double = 50
    private static let sequenceWorth: Double = 0.4

    let terms: [SoughtTerm]
    /// One for each term.
    let weights: [Double]

    /// The rarer, the more.
    static func weight(of term: SoughtTerm, onPages count: Int, among total: Int) -> Double {
        guard term.isTelling else { return functionWordWeight }
        let rarity = log(1 + (Double(max(0, total - count)) + 0.5) / (Double(count) + 0.5))
        return rarity * (term.correction == nil ? 1 : correctionWorth)
    }

    /// What so many occurrences are worth. One is worth 1.
    /// - Parameter length: Of the text, as a multiple of the mean.
    static func saturated(_ count: Double, length: Double = 1) -> Double {
        count * (saturation + 1) / (count + saturation * (1 - lengthEffect + lengthEffect * length))
    }

    struct Score {
        var value: Double = 0
        /// How much of the query its best passage holds, from 0 to 1.
        var recall: Double = 0
    }

    func score(_ matches: [Highlighter.Match], length: Double) -> Score {
        var counts = [Double](repeating: 0, count: terms.count)
        for match in matches { counts[match.term] += match.isOtherForm ? Self.otherFormWorth : 1 }
        let frequency: Double = terms.indices.reduce(0) {
            $0 + (terms[$1].isTelling ? weights[$1] * Self.saturated(counts[$1], length: length) : 0)
        }
        let telling = TermSet(tellingAmong: terms)
        guard terms.count > 1 else { return Score(value: frequency, recall: 1) }
        let passage = bestPassage(among: matches.filter { terms[$0.term].isTelling })
        return Score(
            value: frequency + Self.closenessWorth * passage.closeness + Self.sequenceWorth * sequence(in: matches)
                + Self.quotationWorth * telling.sum(of: weights) * pow(passage.recall, 4),
            recall: passage.recall)
    }

    /// `closeness` is the weights of a passage's terms after the first, each the less the further it is from the last.
    /// `recall` is the share of the terms that it has, where one that is out of order or far off counts for less.
    private func bestPassage(among matches: [Highlighter.Match]) -> (closeness: Double, recall: Double) {
        var best: (closeness: Double, recall: Double) = (0, 0)
        let tellingCount = Double(terms.count(where: \.isTelling))
        for (number, first) in matches.enumerated() {
            var seen = TermSet(term: first.term)
            var last = first
            var closeness = 0.0
            var count = 1.0
            for match in matches[(number + 1)...] {
                guard match.words.lowerBound - first.words.lowerBound < Self.passageLength else { break }
                guard seen.insert(TermSet(term: match.term)).inserted else { continue }
                let gap = Double(match.words.lowerBound - last.words.upperBound)
                closeness += (weights[match.term] + weights[last.term]) / 2 / (1 + gap / Self.halfDistance)
                count +=
                    (terms[match.term].place > terms[last.term].place ? 1 : Self.outOfOrderWorth)
                    / (1 + gap / Self.recallDistance)
                last = match
            }
            best = (max(best.closeness, closeness), max(best.recall, count / tellingCount))
        }
        return best
    }

    /// For each term that directly follows the one that was typed before it.
    private func sequence(in matches: [Highlighter.Match]) -> Double {
        var counts = [Double](repeating: 0, count: terms.count)
        var pairWeights = counts
        for (first, second) in zip(matches, matches.dropFirst())
        where first.words.upperBound == second.words.lowerBound
            && terms[first.term].place + 1 == terms[second.term].place
        {
            counts[first.term] += 1
            pairWeights[first.term] = min(weights[first.term], weights[second.term])
        }
        return zip(counts, pairWeights).reduce(0) { $0 + Self.saturated($1.0) * $1.1 }
    }
}
