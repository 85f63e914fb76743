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
    private static let longestLigature: Int = 8
    /// With so many letters on a page, a width that no lone letter has is telling.
    private static let fewestLettersToCompare: Int = 200

    /// The letters that must be reversed.
    /// - Parameters:
    ///   - glyphs: As they stand, from the left.
    ///   - named: Gives the ligatures that the file's fonts name. It is called only if the page may have one.
    static func runs(in glyphs: [Glyph], named: () -> Set<[UInt32]>) -> [Range<Int>] {
        let even = evenRuns(in: glyphs)
        guard !even.isEmpty else { return [] }
        let known = named()
        let loneWidths = Set(
            Set(glyphs.indices).subtracting(even.joined()).filter { glyphs[$0].isRightToLeft }
                .map { shape(of: glyphs[$0]).y })
        let canCompare = loneWidths.count >= 12 && glyphs.count(where: \.isRightToLeft) >= fewestLettersToCompare
        var runs = candidates(in: glyphs)
        let withLam = Set(runs.joined())
        for run in even where !run.contains(where: withLam.contains) {
            let listed = parts(of: run, among: known, in: glyphs)
            // Browsers name a ligature only where it is drawn, which poppler does not pass on.
            let isUnlisted =
                listed.isEmpty && canCompare && run.count <= 3
                && !loneWidths.contains(shape(of: glyphs[run.lowerBound]).y)
                && glyphs[run].allSatisfy { $0.value >= 0x621 && $0.value < 0x700 }
            runs += isUnlisted ? [run] : listed
        }
        let inRuns = Set(runs.joined())
        let ownShapes = Set(glyphs.indices.filter { !inRuns.contains($0) }.map { shape(of: glyphs[$0]) })
        return runs.filter { run in
            !glyphs[run].contains { ownShapes.contains(shape(of: $0)) } && !mayBeArticle(run, in: glyphs)
        }
    }

    /// Two or more letters of just the same width.
    private static func evenRuns(in glyphs: [Glyph]) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        var start = 0
        while start < glyphs.count {
            let first = glyphs[start]
            let length = glyphs[start...].prefix { $0.isRightToLeft && abs($0.box.width - first.box.width) < 0.001 }
                .count
            if length >= 2 { runs.append(start..<start + length) }
            start += max(1, length)
        }
        return runs
    }

    /// The run as one ligature, or as several of one width. Empty if any letter is left over.
    private static func parts(of run: Range<Int>, among known: Set<[UInt32]>, in glyphs: [Glyph]) -> [Range<Int>] {
        var parts: [Range<Int>] = []
        var rest = run
        while !rest.isEmpty {
            let found = (2...longestLigature).reversed().map { rest.prefix($0) }.first { part in
                known.contains(glyphs[part].map(\.value))
            }
            // No font joins an alef to the letter after it. Such a map has its letters in drawing order already.
            guard let found, glyphs[found.lowerBound].value != alef else { return [] }
            parts.append(found)
            rest = rest.dropFirst(found.count)
        }
        return parts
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
