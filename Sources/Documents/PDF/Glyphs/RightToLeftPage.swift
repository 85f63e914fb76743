import Support

/// Puts the lines of a page with Hebrew or Arabic in the order in which they stand, from the left.
///
/// Poppler gives their words from the right, and drops a space. Where a file draws letter by letter from the right,
/// each letter is such a word.
struct RightToLeftPage {
    /// A vowel sign, which is kept aside until the letters are in order.
    private struct Mark {
        let glyph: Glyph
        /// It shares one glyph with the letter before it, and so has a part of that glyph's width.
        let isInCluster: Bool
    }

    private struct Letter {
        var glyph: Glyph
        var marks: [Mark] = []

        var right: Double { marks.filter(\.isInCluster).map(\.glyph.box.right).reduce(glyph.box.right, max) }
    }

    /// What poppler takes for a word.
    private struct Piece {
        var letters: [Letter] = []
        var touchesMark: Bool = false

        /// Then it may be only a part of a word.
        var isDoubtful: Bool { letters.count == 1 || touchesMark }
    }

    /// In heights, which in Arabic fonts are far more than the size.
    private static let narrowestSpace: Double = 0.09
    /// Poppler gives some raised signs a line of their own. So many are looked up on the whole page.
    private static let mostStrayMarks: Int = 1000

    private var letters: [Letter] = []
    private var strays: [Glyph] = []

    init(_ glyphs: [Glyph]) {
        for line in glyphs.split(whereSeparator: { $0.value == 0x0A }) {
            if line.contains(where: \.isRightToLeft) { add(line) } else { letters += line.map { Letter(glyph: $0) } }
            letters.append(Letter(glyph: .lineEnd))
        }
        let unplaced = strays.prefix(Self.mostStrayMarks).filter { !attach($0, among: letters.indices) }
        strays = unplaced + strays.dropFirst(Self.mostStrayMarks)
    }

    /// With the letters of ligatures turned, and each sign to the left of its letter, so that it is read after it.
    /// - Parameter ligatures: Gives those that the file's fonts name.
    func glyphs(ligatures: () -> Set<[UInt32]>) -> [Glyph] {
        var sources = Array(letters.indices)
        for run in ArabicLigatures.runs(in: letters.map(\.glyph), named: ligatures) { sources[run].reverse() }
        var glyphs: [Glyph] = []
        for (letter, source) in zip(letters, sources) {
            var box = letter.glyph.box
            box.right = letter.right
            let marks = letters[source].marks.filter(\.isInCluster) + letter.marks.filter { !$0.isInCluster }
            glyphs += marks.reversed().map { Glyph(value: $0.glyph.value, box: box) }
            glyphs.append(Glyph(value: letters[source].glyph.value, box: box))
        }
        return glyphs + strays
    }

    private mutating func add(_ line: ArraySlice<Glyph>) {
        var pieces: [Piece] = [Piece()]
        var loose: [Glyph] = []
        var previous: Glyph = .space
        for glyph in line {
            defer { previous = glyph }
            let last = pieces.count - 1
            if glyph.isSpace {
                pieces.append(Piece())
            } else if glyph.isVowelSign {
                pieces[last].touchesMark = true
                let isInCluster =
                    glyph.box.width > 0.01 && abs(glyph.box.width - previous.box.width) < 0.001
                    && abs(glyph.box.left - previous.box.right) < 0.001
                if isInCluster, let base = pieces[last].letters.indices.last {
                    pieces[last].letters[base].marks.append(Mark(glyph: glyph, isInCluster: true))
                } else {
                    loose.append(glyph)
                }
            } else if let before = pieces[last].letters.last?.glyph.box, glyph.box.left < before.left - 0.01,
                glyph.box.right < before.right
            {
                pieces.append(Piece(letters: [Letter(glyph: glyph)]))
            } else {
                pieces[last].letters.append(Letter(glyph: glyph))
            }
        }
        let start = letters.count
        join(pieces.filter { !$0.letters.isEmpty })
        for mark in loose where !attach(mark, among: start..<letters.count) { strays.append(mark) }
    }

    private mutating func join(_ pieces: [Piece]) {
        var last: (right: Double, isDoubtful: Bool)?
        for piece in pieces.sorted(by: { $0.letters[0].glyph.box.left < $1.letters[0].glyph.box.left }) {
            let first = piece.letters[0].glyph.box
            if let last,
                !(last.isDoubtful || piece.isDoubtful) || first.left - last.right > first.height * Self.narrowestSpace
            {
                letters.append(Letter(glyph: .space))
            }
            letters += piece.letters
            last = (piece.letters.map(\.right).reduce(last?.right ?? first.right, max), piece.isDoubtful)
        }
    }

    /// To the letter that it stands over or under. Most signs are drawn to the right of their place.
    private mutating func attach(_ mark: Glyph, among range: Range<Int>) -> Bool {
        let across = mark.box.left + max(mark.box.width / 2, mark.box.height * 0.04)
        var best: (index: Int, distance: Double)?
        for index in range where letters[index].glyph.isRightToLeft {
            let box = letters[index].glyph.box
            let aside = max(0, box.left - across, across - letters[index].right)
            let above = abs(box.bottom - mark.box.bottom)
            guard aside < box.height * 0.3, above < box.height, aside + above < best?.distance ?? .infinity else {
                continue
            }
            best = (index, aside + above)
        }
        guard let best else { return false }
        letters[best.index].marks.append(Mark(glyph: mark, isInCluster: false))
        return true
    }
}

extension Glyph {
    var isVowelSign: Bool { Self.isVowelSign(value) }

    static func isVowelSign(_ value: UInt32) -> Bool {
        isRightToLeft(value) && Unicode.Scalar(value)?.properties.generalCategory == .nonspacingMark
    }
}
