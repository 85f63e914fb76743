import Support
import TextTools

/// Text on one line with no wide gap in it. Distances in the layout code are multiples of a fragment's height.
struct Fragment {
    /// Sanitized, trimmed and not empty.
    var text: String
    /// Its top and bottom are those of its average character, and it is at least one point high.
    var box: Box
    var glyphCount: Int
    /// Of its smallest letter, which a word in a font with taller boxes does not change.
    var letterHeight: Double
    /// The room that the line above would have needed to take its first word.
    var firstWordWidth: Double
    /// The width of every character, in a font that has only one.
    var pitch: Double?
    /// It is outside the flow of the text, as what runs up the margin is, and comes after it.
    var standsApart: Bool = false

    /// - Parameter isRightToLeft: Whether most of the page is.
    static func split(_ glyphs: [Glyph], isRightToLeft: Bool = false) -> [Fragment] {
        var glyphs = glyphs
        Radicals.replace(in: &glyphs)
        LetterSpacing.close(in: &glyphs)
        WordMarks.settle(in: &glyphs)
        var fragments: [Fragment] = []
        var provenPitches: Set<Int> = []
        var builder = FragmentBuilder(isPageRightToLeft: isRightToLeft)
        func finish() {
            if builder.provesFixedPitch { provenPitches.insert(Int(builder.pitch * 20)) }
            if let fragment = builder.finish() { fragments.append(fragment) }
        }
        for glyph in glyphs {
            if glyph.value == 0x0A || builder.ends(before: glyph) { finish() }
            if glyph.value != 0x0A { builder.add(glyph) }
        }
        finish()
        // Digits are of one width in any font, so a pitch counts only if some text on the page has proved it.
        for index in fragments.indices {
            guard let step = fragments[index].pitch.map({ Int($0 * 20) }) else { continue }
            fragments[index].settlePitch(isProven: (step - 1...step + 1).contains(where: provenPitches.contains))
        }
        Initials.join(in: &fragments)
        Ruby.setApart(in: &fragments)
        return fragments
    }

    /// For lines whose positions are not known.
    static func stack(_ lines: [String]) -> [Fragment] {
        let isRightToLeft = lines.joined().isMostlyRightToLeft
        return lines.enumerated().map { row, text in
            let top = Double(row) * 12
            let count = text.unicodeScalars.count
            let box = Box(left: 0, top: top, right: Double(count) * 5, bottom: top + 10)
            return Fragment(
                text: text, box: isRightToLeft ? box.mirrored : box, glyphCount: count, letterHeight: 10,
                firstWordWidth: 30)
        }
    }

    /// Some typewriter fonts declare boxes far taller than their letters.
    private mutating func settlePitch(isProven: Bool) {
        guard isProven, let pitch else {
            self.pitch = nil
            return
        }
        letterHeight = min(letterHeight, pitch * 1.8)
        box.top = max(box.top, box.bottom - pitch * 1.9)
    }
}
