import TextTools

extension Address {
    /// The whole address that a reference without a scheme stands for, on the page at `base`.
    package func resolved(against base: Address) -> String {
        var whole: [UInt8] = Array(path.utf8)
        if authority == nil && whole.first != Self.slash {
            let folder: [UInt8] =
                base.path.utf8.lastIndex(of: Self.slash).map { Array(base.path.utf8[...$0]) } ?? [Self.slash]
            whole = whole.isEmpty ? Array(base.path.utf8) : folder + whole
        }
        let server: String = (authority ?? base.authority).map { "//\($0)" } ?? ""
        // Only what no address may hold is escaped, so that nothing is escaped twice.
        let rest: String = (Self.withoutDots(whole) + ending.utf8).percentEncoded { $0 > 0x20 && $0 < 0x7F }
        return "\(base.scheme):\(server)\(rest)"
    }

    private static let slash: UInt8 = UInt8(ascii: "/")

    private static func withoutDots(_ path: [UInt8]) -> [UInt8] {
        let segments = path.split(separator: slash, omittingEmptySubsequences: false).dropFirst()
        var kept: [ArraySlice<UInt8>] = []
        for (index, segment) in zip(segments.indices, segments) {
            let isDots: Bool = (1...2).contains(segment.count) && segment.allSatisfy { $0.equals(".") }
            if isDots && segment.count == 2 { _ = kept.popLast() }
            if !isDots { kept.append(segment) } else if index == segments.endIndex - 1 { kept.append([]) }
        }
        return [slash] + kept.joined(separator: [slash])
    }
}
