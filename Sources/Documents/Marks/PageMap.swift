import Model
import Support
import TextTools

/// Where each character of a page's text is drawn.
///
/// The layout says which lines made each block, and within a block the characters are paired in order. So of two
/// equal phrases each gets its own place.
struct PageMap {
    /// A character of the text, as a `Locator` counts, and one of the glyphs that print it.
    private struct Link {
        let offset: Int
        let glyph: Int
    }

    /// In heights of a line. A note's mark stands above it, and the edges of a scan's lines have been moved.
    private static let slack: Double = 0.2
    /// An area that grows thicker than its thickest glyph by this much is on a slanting line, and is ended.
    private static let mostSlant: Double = 1.4
    /// A glyph that is thicker than its neighbour by this much, such as an initial, has an area of its own.
    private static let mostStep: Double = 1.8

    private(set) var text: PageText
    private let printed: PrintedText
    /// By offset.
    private var links: [Link] = []
    /// For each glyph that is linked, its line, and its position among all such glyphs when each line is read along.
    private var slots: [Int: (line: Int, position: Int)] = [:]

    /// - Parameter places: For each block, where its lines stand. The last blocks, which are margins, have none.
    init(_ text: PageText, places: [[Box]], printed: PrintedText) {
        self.text = text
        self.printed = printed
        let glyphs: [PrintedGlyph] = printed.glyphs
        let fromTop: [Int] = glyphs.indices.filter { glyphs[$0].value > 0x20 }
            .sorted { glyphs[$0].box.middle < glyphs[$1].box.middle }
        let isRightToLeft: Bool = glyphs.count(where: \.isRightToLeft) * 2 > fromTop.count
        var lines: [[Int]] = []
        var homeless: [(value: UInt32, origin: Int)] = []
        var offset: Int = 0
        for (block, places) in zip(text.blocks, places) {
            let characters = zip(block.text.unicodeScalars, offset...).map { (value: $0.value, origin: $1) }
            offset += characters.count + 1
            var own: [[Int]] = places.map { Self.line(at: $0, among: fromTop, of: glyphs) }
            if let initial = initial(of: block, among: own, at: places) {
                own = [initial] + own.map { $0.filter { !initial.contains($0) } }
            }
            let read: [Int] = own.flatMap { line in
                line.map { glyphs[$0] }.readingOrder(isRightToLeft: isRightToLeft).map { line[$0] }
            }
            let bare = BareSigns(characters)
            let found: [Link] = pairs(of: bare, with: read.uniqued())
            guard found.count * 2 > bare.signs.count else {
                homeless += characters
                continue
            }
            links += found
            let taken = Set(found.map(\.glyph))
            lines += own.map { $0.filter(taken.contains) }
        }
        if !homeless.isEmpty {
            // Such as what runs up the margin, whose box is not that of its glyphs.
            let taken = Set(lines.joined())
            let rest: [Int] = glyphs.indices.filter { !taken.contains($0) }
            let found: [Link] = pairs(of: BareSigns(homeless), with: rest)
            let linked = Set(found.map(\.glyph))
            links = (links + found).sorted { $0.offset < $1.offset }
            lines += rest.split { glyphs[$0].value == 0x0A }.map { $0.filter(linked.contains) }
        }
        for (line, members) in lines.enumerated() {
            for glyph in members where slots[glyph] == nil { slots[glyph] = (line, slots.count) }
        }
    }

    /// The same for the text that an older extractor gave, or another run of the recogniser.
    func translated(to other: PageText) -> PageMap {
        guard other.searchable != text.searchable else { return self }
        func bare(_ text: PageText) -> BareSigns {
            BareSigns(zip(text.blocks.map(\.text).joined(separator: "\n").unicodeScalars, 0...).map { ($0.value, $1) })
        }
        let byOffset: [Int: [Link]] = Dictionary(grouping: links, by: \.offset)
        var map: PageMap = self
        map.text = other
        map.links = bare(other).pairs(with: bare(text)).flatMap { pair in
            (byOffset[pair.other] ?? []).map { Link(offset: pair.own, glyph: $0.glyph) }
        }
        return map
    }

    /// One for each line that the stretch touches, or more where directions mix.
    func areas(of stretch: Range<Int>) -> [PageArea] {
        let chosen = links.filter { stretch.contains($0.offset) }.map(\.glyph).uniqued()
            .compactMap { number in slots[number].map { (glyph: printed.glyphs[number], slot: $0) } }
            .sorted { $0.slot.position < $1.slot.position }
        var runs: [(box: Box, thickness: Double, quarterTurns: Int)] = []
        for (number, (glyph, slot)) in chosen.enumerated() {
            if let last = chosen[safe: number - 1], let run = runs.last, last.slot == (slot.line, slot.position - 1) {
                let box: Box = run.box.union(glyph.shown)
                let thickness: Double = max(run.thickness, glyph.thickness)
                if thickness <= min(run.thickness, glyph.thickness) * Self.mostStep,
                    box.turnedBack(by: run.quarterTurns).height <= thickness * Self.mostSlant
                {
                    runs[runs.count - 1] = (box, thickness, run.quarterTurns)
                    continue
                }
            }
            runs.append((glyph.shown, glyph.thickness, glyph.quarterTurns))
        }
        return runs.compactMap { PageArea($0.box, quarterTurns: $0.quarterTurns, onPageOf: printed.size) }
    }

    /// The stretches whose glyphs have their centres in these boxes, in order.
    func stretches(under boxes: [Box]) -> [Range<Int>] {
        guard let first = boxes.first else { return [] }
        let hull: Box = boxes.reduce(first) { $0.union($1) }
        var stretches: [Range<Int>] = []
        var isOpen: Bool = false
        for link in links {
            let shown: Box = printed.glyphs[link.glyph].shown
            let isUnder: Bool = hull.holdsCentre(of: shown) && boxes.contains { $0.holdsCentre(of: shown) }
            if isUnder, let last = stretches.last, isOpen || last.contains(link.offset) {
                stretches[stretches.count - 1] = last.lowerBound..<link.offset + 1
            } else if isUnder {
                stretches.append(link.offset..<link.offset + 1)
            }
            isOpen = isUnder
        }
        return stretches
    }

    /// Where the line that is nearest to the top left of a box begins.
    func offset(beside box: Box) -> Int {
        func distance(to link: Link) -> Double {
            let shown: Box = printed.glyphs[link.glyph].shown
            // A note in the margin is far from its line, but level with it.
            return abs(shown.centre - box.left) + abs(shown.top - box.top) * 4
        }
        guard let nearest = links.min(by: { distance(to: $0) < distance(to: $1) }) else { return 0 }
        return links.first { slots[$0.glyph]?.line == slots[nearest.glyph]?.line }?.offset ?? 0
    }

    private func pairs(of bare: BareSigns, with glyphs: [Int]) -> [Link] {
        bare.pairs(with: BareSigns(glyphs.map { (printed.glyphs[$0].value, $0) })).map {
            Link(offset: $0.own, glyph: $0.other)
        }
    }

    /// A dropped first letter stands beside a later line of its block.
    private func initial(of block: PageText.Block, among lines: [[Int]], at places: [Box]) -> [Int]? {
        let opening: [UInt32] = block.text.unicodeScalars.prefix(2).map(\.value)
        let large: [[Int]] = zip(lines, places).map { line, place in
            line.prefix(2).prefix { printed.glyphs[$0].box.height > place.height * Self.mostSlant }.map(\.self)
        }
        return large.first { !$0.isEmpty && opening.starts(with: $0.map { printed.glyphs[$0].value }) }
    }

    /// From the left.
    private static func line(at place: Box, among fromTop: [Int], of glyphs: [PrintedGlyph]) -> [Int] {
        let slack: Double = place.height * Self.slack
        var rest: ArraySlice<Int> = fromTop[...]
        var span: Int = rest.count
        while span > 1 {
            span = (span + 1) / 2
            if let probe = rest.dropFirst(span).first, glyphs[probe].box.middle < place.top - slack {
                rest = rest.dropFirst(span)
            }
        }
        return rest.prefix { glyphs[$0].box.middle <= place.bottom + slack }.filter {
            let box: Box = glyphs[$0].box
            return box.middle >= place.top - slack && box.right > place.left - slack && box.left < place.right + slack
        }.sorted { (glyphs[$0].box.left, $0) < (glyphs[$1].box.left, $1) }
    }
}
