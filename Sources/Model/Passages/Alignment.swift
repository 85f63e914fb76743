import Support
import TextTools

/// How a passage lies on a stretch of text that is nearly the same: another edition's, another format's or a scan's.
struct Alignment {
    /// A difference ends where this many letters agree again.
    private static let agreement: Int = 8
    /// Of both sides of one difference together.
    private static let longestDifference: Int = 120
    private static let mostTried: Int = 8
    private static let commonestSeed: Int = 64

    /// Of the text's letters.
    private(set) var range: Range<Int> = 0..<0
    /// Letters of the passage that the text has.
    private(set) var shared: Int = 0
    /// Letters that one side adds, such as a footnote's sign or a page reference, or that misspell a word.
    private(set) var added: Int = 0
    /// Letters where each side says something else.
    private(set) var replaced: Int = 0

    private let passage: Letters
    private let text: Letters

    /// 1 if they are the same.
    var likeness: Double { Double(shared) / Double(max(1, shared + added + replaced)) }

    /// At the few places that have most in common with it, the best first.
    static func all(of passage: Letters, in book: BookLetters) -> [Alignment] {
        let seeds: [(sought: Int, text: Int)] = book.index.sharedSeeds(with: passage.bytes, atMost: commonestSeed)
        let runs: [[(sought: Int, text: Int)]] = Dictionary(grouping: seeds) { $0.text - $0.sought }.values.sorted {
            ($1.count, $0[0].text) < ($0.count, $1[0].text)
        }
        var found: [Alignment] = []
        for run in runs where found.count < mostTried && !found.contains(where: { $0.range.contains(run[0].text) }) {
            found.append(Alignment(passage, on: book.letters, through: run[0]))
        }
        var distinct: [Alignment] = []
        for alignment in found.sorted(by: { $0.likeness > $1.likeness })
        where !distinct.contains(where: { $0.range.overlaps(alignment.range) }) {
            distinct.append(alignment)
        }
        return distinct
    }

    private init(_ passage: Letters, on text: Letters, through seed: (sought: Int, text: Int)) {
        self.passage = passage
        self.text = text
        var end: Int = walk(from: seed.sought, seed.text, by: 1)
        var start: Int = walk(from: seed.sought - 1, seed.text - 1, by: -1) + 1
        while text.gap(before: start) == .none { start -= 1 }
        while text.gap(before: end) == .none { end += 1 }
        range = start..<end
    }

    /// Follows both to the passage's end, and returns the first letter of the text that is no part of it.
    private mutating func walk(from passageStart: Int, _ textStart: Int, by step: Int) -> Int {
        var own: Int = passageStart
        var other: Int = textStart
        while passage.bytes.indices.contains(own) {
            if text.bytes[safe: other] == passage.bytes[own] {
                shared += 1
                own += step
                other += step
                continue
            }
            let rest: Int = step > 0 ? passage.count - own : own + 1
            guard added + replaced < passage.count, let skipped = difference(at: own, other, by: step, rest: rest)
            else {
                // The passage goes on with something of its own only if the text's clause is over.
                if text.gap(before: step > 0 ? other : other + 1) >= .punctuation {
                    added += rest
                } else {
                    replaced += rest
                }
                return other
            }
            let ownPart: Range<Int> = step > 0 ? own..<own + skipped.own : own + 1 - skipped.own..<own + 1
            let otherPart: Range<Int> = step > 0 ? other..<other + skipped.other : other + 1 - skipped.other..<other + 1
            let size: Int = max(skipped.own, skipped.other)
            if changesMeaning(ownPart, otherPart) { replaced += size } else { added += size }
            own += skipped.own * step
            other += skipped.other * step
        }
        return other
    }

    /// The fewest letters to pass over on each side, after which the two agree again.
    private func difference(at own: Int, _ other: Int, by step: Int, rest: Int) -> (own: Int, other: Int)? {
        for total in 1...Self.longestDifference {
            for skipped in 0...min(total, rest) {
                let length: Int = min(Self.agreement, rest - skipped)
                // The few letters at the passage's end could agree by chance with something far off.
                guard length == Self.agreement || (length >= 3 && total <= 2 * length) else { continue }
                let left: Int = own + skipped * step
                let right: Int = other + (total - skipped) * step
                var agreed: Int = 0
                while agreed < length, text.bytes[safe: right + agreed * step] == passage.bytes[left + agreed * step] {
                    agreed += 1
                }
                if agreed == length { return (skipped, total - skipped) }
            }
        }
        return nil
    }

    private func changesMeaning(_ own: Range<Int>, _ other: Range<Int>) -> Bool {
        if own.isEmpty || other.isEmpty { return passage.lengthensNumber(own) || text.lengthensNumber(other) }
        let isSlip: Bool = max(own.count, other.count) <= 2 && text.length(ofWordAt: other.lowerBound) >= 5
        return !isSlip || passage.bytes[own].contains(where: \.isDigit) && text.bytes[other].contains(where: \.isDigit)
    }
}

extension Letters {
    /// Whether these letters are digits of a number that has others.
    fileprivate func lengthensNumber(_ range: Range<Int>) -> Bool {
        !range.isEmpty && bytes[range].allSatisfy(\.isDigit)
            && [range.lowerBound, range.upperBound].contains {
                gap(before: $0) == .none && bytes[safe: $0 - 1]?.isDigit == true && bytes[safe: $0]?.isDigit == true
            }
    }

    fileprivate func length(ofWordAt index: Int) -> Int {
        var word: Range<Int> = index..<index + 1
        while gap(before: word.lowerBound) == .none { word = word.lowerBound - 1..<word.upperBound }
        while gap(before: word.upperBound) == .none { word = word.lowerBound..<word.upperBound + 1 }
        return word.count
    }
}
