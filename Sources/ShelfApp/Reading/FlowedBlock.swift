import Model
import Support
import TextTools

/// A block as runs of text that each look one way, and know where in the book they stand.
struct FlowedBlock {
    struct Run {
        struct Dress: Equatable {
            var look: PageText.Look = []
            var link: PageText.Span.Target?
            var endsLine: Bool = false
        }

        var text: String.UnicodeScalarView
        let start: TextPoint
        /// The offset after it. That counts a hyphen which a join has dropped, and not a space which one has added.
        var end: Int
        var dress: Dress = Dress()
    }

    /// Following any other kind of address could run a script or a program.
    private static let schemes: [String] = ["http://", "https://", "mailto:"]

    let source: PageText.Block
    /// Among the blocks of its page, margins included.
    let number: Int
    let start: TextPoint
    /// A row's cells, or an item's marker and the rest, or else all of it.
    private(set) var parts: [[Run]] = [[]]
    /// It stands under a paragraph that goes on overleaf.
    var isFootnote: Bool = false

    /// Without the margins.
    static func all(of page: Page) -> [FlowedBlock] {
        var offset: Int = 0
        return page.text.blocks.enumerated().compactMap { number, block in
            defer { offset += block.text.unicodeScalars.count + 1 }
            let start: TextPoint = TextPoint(page: page.number, offset: offset)
            return block.kind == .margin ? nil : FlowedBlock(block, number: number, at: start)
        }
    }

    private init(_ block: PageText.Block, number: Int, at start: TextPoint) {
        source = block
        self.number = number
        self.start = start
        for (index, (scalar, dress)) in zip(block.text.unicodeScalars, Self.dresses(of: block)).enumerated()
        where scalar != PageText.wordBreak {
            let (offset, part) = (start.offset + index, parts.count - 1)
            if scalar == "\t" && (block.kind == .table || (block.kind == .listItem && part == 0)) {
                parts.append([])
            } else if let last = parts[part].indices.last, parts[part][last].end == offset,
                parts[part][last].dress == dress, !dress.endsLine
            {
                parts[part][last].text.append(scalar)
                parts[part][last].end += 1
            } else {
                let point: TextPoint = TextPoint(page: start.page, offset: offset)
                parts[part].append(
                    Run(text: String(scalar).unicodeScalars, start: point, end: offset + 1, dress: dress))
            }
        }
    }

    /// Whether it is an item that begins with a term, and not with a bullet or a number.
    var hasTerm: Bool {
        guard source.kind == .listItem, parts.count > 1 else { return false }
        let marker: String = parts[0].map { String($0.text) }.joined()
        return !ListMarker.isMarker(marker.unicodeScalars) && !ListMarker.isCount(marker)
    }

    mutating func append(_ rest: FlowedBlock, as join: PageJoin) {
        let part: Int = parts.count - 1
        if let last = parts[part].indices.last {
            let end: TextPoint = TextPoint(page: parts[part][last].start.page, offset: parts[part][last].end)
            switch join.seam {
            case .space: parts[part].append(Run(text: " ".unicodeScalars, start: end, end: end.offset))
            case .droppingHyphen: _ = parts[part][last].text.popLast()
            case .nothing: break
            }
        }
        parts[part] += rest.parts[0]
        parts += rest.parts.dropFirst()
    }

    /// One for each scalar.
    private static func dresses(of block: PageText.Block) -> [Run.Dress] {
        var dresses: [Run.Dress] = Array(repeating: Run.Dress(), count: block.text.unicodeScalars.count)
        for span in block.spans {
            if case .link(.address(let address)) = span.style, !schemes.contains(where: address.lowercased().hasPrefix)
            {
                continue
            }
            for index in span.range.clamped(to: dresses.indices) {
                switch span.style {
                case .emphasis: dresses[index].look.insert(.emphasis)
                case .strong: dresses[index].look.insert(.strong)
                case .code: dresses[index].look.insert(.code)
                case .lineBreak: dresses[index].endsLine = true
                case .link(let target): dresses[index].link = target
                }
            }
        }
        return dresses
    }
}
