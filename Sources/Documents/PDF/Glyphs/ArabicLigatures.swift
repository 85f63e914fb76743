import Support

/// poppler spreads a ligature's letters evenly over its width, from the left, so they come out backwards.
/// Their equal widths are all that is left of it.
enum ArabicLigatures {
    private static let lam: UInt32 = 0x644
    private static let alef: UInt32 = 0x627
    private static let heh: UInt32 = 0x647
    /// What fonts join to a lam: the alefs, jeem, hah, khah, meem, heh and the yehs.
    private static let partners: Set<UInt32> = [
        0x622, 0x623, 0x625, 0x627, 0x671, 0x62C, 0x62D, 0x62E, 0x645, 0x647, 0x649, 0x64A,
    ]
    /// In heights. A wider pair is two letters of a typewriter font.
    private static let widestPair: Double = 0.9
    /// In heights. Some fonts give the two letters of the article one width, but together they are narrower than this.
    private static let widestArticle: Double = 0.43

    /// - Parameter glyphs: As they stand, from the left.
    static func turn(in glyphs: inout [Glyph]) {
        let runs = candidates(in: glyphs)
        guard !runs.isEmpty else { return }
        let inRuns = Set(runs.joined())
        let ownShapes = Set(glyphs.indices.filter { !inRuns.contains($0) }.map { shape(of: glyphs[$0]) })
        for run in runs where !glyphs[run].contains(where: { ownShapes.contains(shape(of: $0)) }) {
            if mayBeArticle(run, in: glyphs) { continue }
            for (index, value) in zip(run, glyphs[run].map(\.value).reversed()) { glyphs[index].value = value }
        }
    }

    private static func candidates(in glyphs: [Glyph]) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        for start in glyphs.indices where start >= runs.last?.upperBound ?? 0 {
            guard glyphs[start].value == lam || glyphs[start].value == alef, let next = glyphs[safe: start + 1]
            else { continue }
            let pair: [[UInt32]] = partners.contains(next.value) ? [[lam, next.value]] : []
            let box = glyphs[start].box
            let ligature = ([[alef, lam, lam, heh], [lam, lam, heh]] + pair).first { letters in
                let run = glyphs[start...].prefix(letters.count)
                return run.map(\.value) == letters && run.allSatisfy { abs($0.box.width - box.width) < 0.001 }
            }
            if let ligature, box.width * 2 < box.height * widestPair { runs.append(start..<start + ligature.count) }
        }
        return runs
    }

    private static func shape(of glyph: Glyph) -> SIMD2<Int> {
        SIMD2(Int(glyph.value), Int((glyph.box.width / max(1, glyph.box.height) * 2000).rounded()))
    }

    private static func mayBeArticle(_ run: Range<Int>, in glyphs: [Glyph]) -> Bool {
        let box = glyphs[run.lowerBound].box
        return run.count == 2 && glyphs[run.lowerBound + 1].value == alef && box.width * 2 < box.height * widestArticle
            && glyphs[safe: run.lowerBound - 1]?.isRightToLeft == true
    }
}
