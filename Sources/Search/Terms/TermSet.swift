/// Some of a search's terms, by their places in its list. Those past the last bit count for nothing.
struct TermSet: OptionSet {
    static let capacity: Int = 32

    let rawValue: UInt32

    init(rawValue: UInt32) { self.rawValue = rawValue }
    init(term number: Int) { rawValue = 1 << number }
    init(tellingAmong terms: [SoughtTerm]) {
        self = terms.indices.reduce([]) { terms[$1].isTelling ? $0.union(TermSet(term: $1)) : $0 }
    }

    func sum(of weights: [Double]) -> Double {
        var sum = 0.0
        var rest = rawValue
        while rest != 0 {
            sum += weights[rest.trailingZeroBitCount]
            rest &= rest - 1
        }
        return sum
    }
}
