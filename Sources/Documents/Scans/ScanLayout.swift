import Model
import Support
import TextTools

extension Sheet {
    /// - Parameters:
    ///   - lines: Each with its words in reading order.
    ///   - area: The whole page, in the measure of the words.
    init(scanned lines: [[PlacedWord]], in area: Box, label: String? = nil) {
        let layout = ScanLayout(lines, in: area)
        self.init(layout.fragments, area: layout.scaledArea, label: label)
    }
}

/// Makes the words of a scan as regular as those of a PDF, so that one layout serves both. Boxes round ink are askew,
/// differ in height from letter to letter, and never quite line up.
struct ScanLayout {
    /// What the text of the body is scaled to, in points.
    private static let bodySize: Double = 11
    /// A size within this share of the body's is the body's.
    private static let sameSize: ClosedRange<Double> = 0.88...1.17
    /// In font sizes. A wider gap is no space between words.
    private static let widestSpace: Double = 1.4
    /// In points. Edges that are closer are one.
    private static let edgeTolerance: Double = 3
    private static let steepestSlope: Double = 0.2
    private static let fewestGlyphsOfProse: Int = 25
    private static let mostGlyphsOfSpeck: Int = 4
    private static let mostLinesOfCaption: Int = 3

    private(set) var lines: [[PlacedWord]]
    /// The same when they were upright, but not yet straight.
    private(set) var slantingLines: [[PlacedWord]] = []
    /// How far the page was turned clockwise.
    private(set) var quarterTurns: Int = 0
    private var area: Box

    init(_ lines: [[PlacedWord]], in area: Box) {
        self.area = area
        self.lines = lines.filter { !$0.isEmpty }
        turnUpright()
        slantingLines = self.lines
        straighten()
    }

    /// Long lines are measured best. Many of them may be footnotes, which are smaller than the body.
    private var body: (size: Double, advance: Double) {
        let measured = lines.filter { $0.glyphCount >= 20 }.nonEmpty ?? lines
        return (measured.map(\.fontSize).upperQuartile ?? 1, measured.map(\.advance).upperQuartile ?? 1)
    }

    /// From the measure of the words to that of the fragments.
    var scale: Double { Self.bodySize / body.size }

    /// In the measure of the fragments.
    var scaledArea: Box? {
        guard area.width > 0, area.height > 0 else { return nil }
        let scale = scale
        return Box(
            left: area.left * scale, top: area.top * scale, right: area.right * scale, bottom: area.bottom * scale)
    }

    var fragments: [Fragment] {
        let (size, advance) = body
        let blocks = Dictionary(grouping: lines) { $0.first?.block ?? 0 }
        let prose = blocks.filter { Self.isProse($0.value, size: size) }
        let asides = Set(blocks.filter { Self.isAside($0.value, beside: prose.values.joined()) }.keys)
        var fragments: [Fragment] = lines.flatMap { line in
            let block = line.first?.block ?? 0
            let own = size * Self.share(byHeight: line.fontSize / size, byWidth: line.advance / advance)
            // In prose, what stands across a gap is a speck. Taken for a cell, it would make a table of the lines
            // below. So would a picture's caption beside them.
            let runs = prose[block] != nil && block != 0 ? [line] : Self.runs(of: line, size: own)
            let baseline = line.baseline
            return runs.map {
                var fragment = Self.fragment(of: $0, on: baseline, size: own, scale: Self.bodySize / size)
                fragment.standsApart = asides.contains(block)
                return fragment
            }
        }
        Self.align(\.box.left, in: &fragments)
        Self.align(\.box.right, in: &fragments)
        Self.setSpecksApart(in: &fragments)
        return fragments.filter { !$0.standsApart || $0.text.contains { $0.isLetter || $0.isNumber } }
    }

    /// A few letters beside a line of prose, which line up with nothing, were seen in a picture.
    private static func setSpecksApart(in fragments: inout [Fragment]) {
        let long = fragments.filter { $0.glyphCount >= fewestGlyphsOfProse }.map(\.box)
        for (index, fragment) in fragments.enumerated() where fragment.glyphCount <= mostGlyphsOfSpeck {
            let scalars = fragment.text.unicodeScalars
            guard !scalars.contains(where: \.isDigit), !ListMarker.isMarker(scalars),
                long.contains(where: fragment.box.isLevel),
                fragments.count(where: { $0.box.left == fragment.box.left && $0.glyphCount <= mostGlyphsOfSpeck }) == 1
            else { continue }
            fragments[index].standsApart = true
        }
    }

    /// A few lines that are narrower than the prose which they are level with, unlike the end of a column.
    private static func isAside(_ block: [[PlacedWord]], beside prose: some Sequence<[PlacedWord]>) -> Bool {
        guard block.count <= mostLinesOfCaption else { return false }
        let longest = block.map(\.glyphCount).max() ?? 0
        let top = block.joined().map(\.box.top).min() ?? 0
        let bottom = block.joined().map(\.box.bottom).max() ?? 0
        return prose.contains { line in
            line.glyphCount * 4 > longest * 5 && line.contains { $0.box.bottom > top && $0.box.top < bottom }
        }
    }

    /// Many long lines, and hardly a wide gap.
    private static func isProse(_ block: [[PlacedWord]], size: Double) -> Bool {
        block.count { $0.glyphCount >= fewestGlyphsOfProse } >= 5
            && block.count { runs(of: $0, size: size).count > 1 } * 8 <= block.count
    }

    /// A raised figure makes a line taller, and capitals make it wider. Only another size does both.
    private static func share(byHeight height: Double, byWidth width: Double) -> Double {
        let share = min(height, width) > 1 ? min(height, width) : max(height, width) < 1 ? max(height, width) : 1
        return sameSize.contains(share) ? 1 : share.clamped(to: 0.2...10)
    }

    /// Split at gaps that are too wide for spaces.
    private static func runs(of line: [PlacedWord], size: Double) -> [[PlacedWord]] {
        line.reduce(into: []) { runs, word in
            let gap = runs.last?.last.map { max(word.box.left - $0.box.right, $0.box.left - word.box.right) }
            if gap ?? .infinity > size * widestSpace { runs.append([]) }
            runs[runs.count - 1].append(word)
        }
    }

    private static func fragment(of words: [PlacedWord], on baseline: Double, size: Double, scale: Double) -> Fragment {
        let sides = words.map(\.box).sides
        let box = Box(
            left: sides.left * scale, top: (baseline - size * PlacedWord.ascent) * scale, right: sides.right * scale,
            bottom: (baseline + size * PlacedWord.descent) * scale)
        let firstWord = words.first?.text.unicodeScalars.prefix { $0 != " " }.count ?? 0
        return Fragment(
            text: text(of: words), box: box, glyphCount: words.glyphCount, letterHeight: box.height,
            firstWordWidth: min(words.first?.box.width ?? 0, Double(firstWord) * size * 0.6) * scale)
    }

    private static func text(of words: [PlacedWord]) -> String {
        var text = ""
        for word in words { text += (text.isEmpty || text.joinsWithoutSpace(to: word.text) ? "" : " ") + word.text }
        // Recognisers have their own signs for the hyphen that ends a line.
        if let last = text.unicodeScalars.last, ["¬", "⸗", "‐", PageText.wordBreak].contains(last) {
            text.unicodeScalars.removeLast()
            text += "-"
        }
        return text.shorteningLeaders
    }

    private static func align(_ edge: WritableKeyPath<Fragment, Double>, in fragments: inout [Fragment]) {
        let places = fragments.map { $0[keyPath: edge] }
        var rest = places.indices.sorted { places[$0] < places[$1] }[...]
        while let first = rest.first {
            var count = 1
            // A chain of near neighbours is one edge, unless it wanders.
            while let next = rest.dropFirst(count).first, places[next] - places[first] < edgeTolerance * 2,
                places[next] - places[rest[rest.startIndex + count - 1]] < edgeTolerance / 2
            {
                count += 1
            }
            let middle = places[rest[rest.startIndex + count / 2]]
            for index in rest.prefix(count) { fragments[index][keyPath: edge] = middle }
            rest = rest.dropFirst(count)
        }
    }

    private mutating func turnUpright() {
        let marks: [Glyph] = lines.flatMap { line in
            line.map { Glyph(value: $0.text.unicodeScalars.first?.value ?? 0, box: $0.box) } + [Glyph.lineEnd]
        }
        let turns = marks.quarterTurns
        quarterTurns = turns
        area = area.turnedBack(by: turns)
        for row in lines.indices {
            for column in lines[row].indices { lines[row][column].box = lines[row][column].box.turnedBack(by: turns) }
        }
    }

    private mutating func straighten() {
        guard let slope = lines.compactMap(\.slope).median, abs(slope) < Self.steepestSlope else { return }
        for row in lines.indices {
            for column in lines[row].indices {
                let box = lines[row][column].box
                let across = box.middle * slope
                let down = -(box.left + box.right) / 2 * slope
                lines[row][column].box = Box(
                    left: box.left + across, top: box.top + down, right: box.right + across, bottom: box.bottom + down)
            }
        }
    }
}
