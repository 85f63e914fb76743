import TextTools

extension Collection<PageText.Glyph> {
    var isRightToLeft: Bool {
        contains { !$0.character.isASCII }
            && Direction.isRightToLeft(lazy.filter { !$0.look.contains(.aside) }.map(\.character))
    }

    /// With their levels, and the places where a line may begin. Both depend on the whole paragraph.
    func prepared(isRightToLeft: Bool) -> [PageText.Glyph] {
        let text: [Character] = map { $0.character == "\t" ? " " : $0.character }
        let levels = Direction.levels(of: text, isRightToLeft: isRightToLeft)
        let breaks = Boundaries.ofLines(in: text)
        return enumerated().map { index, source in
            var glyph = source.character == "\t" ? PageText.Glyph(" ", at: source.point) : source
            glyph.level = levels[index]
            guard index > 0, !glyph.isSpace else { return glyph }
            // Unicode's rules would cut `--force` and `a/b`, and keep `/usr` with the word before.
            switch text[index - 1] {
            case " ": glyph.canBeginLine = breaks[index] || !"!?;:»".contains(glyph.character)
            case _ where glyph.look.contains(.code): glyph.canBeginLine = breaks[index] && glyph.width == 2
            case "-":
                glyph.canBeginLine = breaks[index] && index > 2 && text[index - 3..<index - 1].allSatisfy(\.isLetter)
            case let before: glyph.canBeginLine = breaks[index] && (!before.isASCII || glyph.width == 2)
            }
            return glyph
        }
    }
}

extension [PageText.Glyph] {
    /// Prepared glyphs as lines. A word is cut only if it is wider than a line.
    /// - Parameters:
    ///   - hanging: By how much the lines after the first are narrower.
    ///   - markRoom: What a line in which a page begins leaves free.
    func wrapped(to width: Int, hanging: Int = 0, markRoom: Int = 0) -> [[PageText.Glyph]] {
        var lines: [[PageText.Glyph]] = []
        var rest = drop(while: \.isSpace)
        while !rest.isEmpty {
            let end = rest.lineEnd(width: lines.isEmpty ? width : width - hanging, markRoom: markRoom)
            var line = rest[..<end]
            while line.last?.isSpace == true { line.removeLast() }
            lines.append(Array(line))
            rest = rest[end...].drop(while: \.isSpace)
        }
        return lines
    }

    /// The width of the widest piece that cannot be broken.
    var widestWord: Int {
        var widest = 0
        var current = 0
        for glyph in self {
            if glyph.canBeginLine || glyph.isSpace { current = 0 }
            if !glyph.isSpace { current += glyph.width }
            widest = Swift.max(widest, current)
        }
        return widest
    }
}

extension ArraySlice<PageText.Glyph> {
    fileprivate func lineEnd(width: Int, markRoom: Int) -> Int {
        var used = 0
        var lastBreak: Int?
        for index in indices {
            let glyph = self[index]
            used += glyph.width + (glyph.beginsPage ? markRoom : 0)
            if index == startIndex { continue }
            if glyph.endsLine { return index }
            if glyph.canBeginLine { lastBreak = index }
            if used > width && !glyph.isSpace { return lastBreak ?? index }
        }
        return endIndex
    }
}
