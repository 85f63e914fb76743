import Model
import Support
import TextTools

/// Characters reduced to what the layout leaves alike: no spaces, case or accents, and ligatures spelled out.
struct BareSigns {
    /// How many characters the layout may have added or dropped at one place.
    private static let longestSkip: Int = 24
    /// So many must agree after a skip, and twice as many after a jump.
    private static let proofLength: Int = 3
    private static let hyphen: UInt32 = 0x2D
    private static let dot: UInt32 = 0x2E

    private(set) var signs: [UInt32] = []
    /// For each sign, the number that its character came with.
    private(set) var origins: [Int] = []

    init(_ characters: some Sequence<(value: UInt32, origin: Int)>) {
        for (value, origin) in characters {
            // A real hyphen at the end of a line is stored with the sign of the break after it.
            if value == PageText.wordBreak.value && signs.last == Self.hyphen { continue }
            for sign in Self.signs(of: value) {
                // A leader is stored as three dots.
                if sign == Self.dot && signs.suffix(3).count(where: { $0 == Self.dot }) == 3 { continue }
                signs.append(sign)
                origins.append(origin)
            }
        }
    }

    /// The origins of the characters that are the same in both, in this one's order. Parts may have changed places.
    func pairs(with other: BareSigns) -> [(own: Int, other: Int)] {
        var pairs: [(own: Int, other: Int)] = []
        var isUsed = [Bool](repeating: false, count: other.signs.count)
        var seeds: [ArraySlice<UInt32>: [Int]]?
        var own: Int = 0
        var their: Int = 0
        var isInStep: Bool = true
        func pair(_ own: Int, _ their: Int) {
            pairs.append((origins[own], other.origins[their]))
            isUsed[their] = true
        }
        func firstUnused(like seed: ArraySlice<UInt32>) -> Int? {
            if seeds == nil { seeds = other.seeds }
            while let start = seeds?[seed]?.last, isUsed[start] { seeds?[seed]?.removeLast() }
            return seeds?[seed]?.last
        }
        while own < signs.count {
            if isInStep && other.signs[safe: their] == signs[own] && !isUsed[their] {
                pair(own, their)
                own += 1
                their += 1
                continue
            }
            let skip: (own: Int, other: Int)? = skip(from: own, and: their, in: other, used: isUsed)
            // Words that stand elsewhere have moved, and were not added.
            if skip?.own ?? .max > Self.proofLength, let start = firstUnused(like: seed(at: own)) {
                their = start
                isInStep = true
            } else if let skip, skip.own <= Self.proofLength || isInStep && skip.own == skip.other {
                // What stands between the same neighbours is the same, however it is spelled.
                if isInStep && skip.own == skip.other {
                    for step in 0..<skip.own where !isUsed[their + step] { pair(own + step, their + step) }
                }
                own += skip.own
                their += skip.other
                isInStep = true
            } else {
                own += 1
                isInStep = false
            }
        }
        return pairs
    }

    /// Where each run of signs begins, the first place last.
    private var seeds: [ArraySlice<UInt32>: [Int]] {
        Dictionary(grouping: signs.indices.reversed(), by: seed)
    }

    private func seed(at start: Int) -> ArraySlice<UInt32> { signs[start...].prefix(Self.proofLength * 2) }

    /// To the nearest point from which the two agree again, or at which both end.
    private func skip(from own: Int, and their: Int, in other: BareSigns, used: [Bool]) -> (own: Int, other: Int)? {
        for total in 0...Self.longestSkip {
            for step in 0...total {
                let here: Int = own + step
                let there: Int = their + total - step
                guard here <= signs.count, there <= other.signs.count else { continue }
                if here == signs.count && there == other.signs.count { return (step, total - step) }
                guard here < signs.count, there < other.signs.count, signs[here] == other.signs[there], !used[there],
                    other.signs[there...].starts(with: signs[here...].prefix(Self.proofLength))
                else { continue }
                return (step, total - step)
            }
        }
        return nil
    }

    private static func signs(of value: UInt32) -> [UInt32] {
        switch value {
        case ...0x20, 0xA0: return []
        case 0x41...0x5A: return [value | 0x20]
        // Brackets are mirrored in a line that runs from the right.
        case 0x29: return [0x28]
        case 0x5D: return [0x5B]
        case 0xAC, 0xAD, 0x2010, 0x2011, 0x2E17: return [hyphen]
        case ..<0x80: return [value]
        default:
            guard let scalar = Unicode.Scalar(value) else { return [] }
            return String(scalar).folded.unicodeScalars.filter { !$0.properties.isWhitespace }.map(\.value)
        }
    }
}
