import Model
import Support

/// Cuts parts into pages of about 2,000 characters, between paragraphs where it can. No terminal has a say in it.
///
/// Saved places, bookmarks and hits name these pages, so any change to the cutting is a new extractor version.
struct Paginator {
    /// A page from 1, and a block of it from 0.
    typealias Spot = (page: Int, block: Int)

    private static let usualLength: Int = 2000
    /// A stanza, a table or a piece of code may stretch a page to this, and so may the end of a paragraph.
    private static let longestPage: Int = 2800
    private static let shortestPiece: Int = 300
    private static let pictureLength: Int = 200

    private(set) var pages: [[PageText.Block]] = []
    /// For each part, where each of its blocks begins.
    private var spots: [[Spot]] = []
    /// For a block that was cut, by its part and number: the offset at which each further page begins.
    private var cuts: [[Int]: [Int]] = [:]
    private var firstPages: [Int] = []
    private var used: Int = 0

    mutating func add(_ part: FlowPart) {
        firstPages.append(pages.count + 1)
        var found: [Spot] = []
        let lengths: [Int] = part.blocks.map(Self.length)
        for number in part.blocks.indices {
            let (block, length) = (part.blocks[number], lengths[number])
            if number == 0 || shouldBreak(before: block, length: length, nextLength: lengths[safe: number + 1] ?? 0) {
                startPage()
            }
            found.append((pages.count, pages[pages.count - 1].count))
            if used + length <= Self.longestPage || block.kind == .table || block.kind == .picture {
                append(block, length: length)
            } else {
                cuts[[spots.count, number]] = appendInPieces(block)
            }
        }
        spots.append(found)
    }

    /// A position past the end of its part means the start of the next.
    func spot(of position: FlowPart.Position, inPart part: Int) -> Spot {
        guard let blocks = spots[safe: part], let spot = blocks[safe: position.block] else {
            let next = firstPages[safe: part + 1] ?? pages.count + 1
            return next <= pages.count ? (next, 0) : (max(1, pages.count), max(0, (pages.last?.count ?? 0) - 1))
        }
        guard position.offset > 0,
            let later = cuts[[part, position.block]]?.lastIndex(where: { $0 <= position.offset })
        else { return spot }
        return (spot.page + later + 1, 0)
    }

    /// As `spot`, with the offset on the page. A position past the end of its part means that part's last block.
    func point(of position: FlowPart.Position, inPart part: Int) -> TextPoint {
        let last: Int = max(0, (spots[safe: part]?.count ?? 0) - 1)
        let position: FlowPart.Position = position.block > last ? FlowPart.Position(block: last) : position
        let spot: Spot = spot(of: position, inPart: part)
        let text: PageText = PageText(blocks: pages[safe: spot.page - 1] ?? [])
        let cut: Int = cuts[[part, position.block]]?.last { $0 <= position.offset } ?? 0
        let length: Int = text.blocks[safe: spot.block]?.text.unicodeScalars.count ?? 0
        return TextPoint(
            page: spot.page, offset: text.offset(ofBlock: spot.block) + min(position.offset - cut, max(0, length - 1)))
    }

    private static func length(of block: PageText.Block) -> Int {
        var text = block.text
        return block.kind == .picture ? pictureLength : text.withUTF8 { UnsafeRawBufferPointer($0).scalarCount } + 1
    }

    private func shouldBreak(before block: PageText.Block, length: Int, nextLength: Int) -> Bool {
        if used >= Self.longestPage - Self.shortestPiece { return true }
        // A heading goes with what follows it.
        if pages.last?.last?.kind == .heading { return false }
        let length = block.kind == .heading ? length + nextLength : length
        if block.followsClosely { return used + length > Self.longestPage && length <= Self.longestPage }
        // One that must be cut anyway may as well begin here.
        if length > Self.longestPage { return used > Self.usualLength * 3 / 4 }
        return used + length > Self.longestPage || used + length / 2 > Self.usualLength
    }

    private mutating func startPage() {
        pages.append([])
        used = 0
    }

    private mutating func append(_ block: PageText.Block, length: Int) {
        pages[pages.count - 1].append(block)
        used += length
    }

    private mutating func appendInPieces(_ block: PageText.Block) -> [Int] {
        let text = Array(block.text.unicodeScalars)
        var waiting = block.spans.sorted { $0.range.lowerBound < $1.range.lowerBound }[...]
        var reaching: [PageText.Span] = []
        var starts: [Int] = []
        var start = 0
        while true {
            let isLast = used + text.count - start <= Self.longestPage
            let end =
                isLast
                ? text.count
                : Self.cut(text, from: start, near: start + max(Self.usualLength - used, Self.shortestPiece))
            var piece = block
            piece.text = String(String.UnicodeScalarView(text[start..<end]))
            if end < text.count && text[end] != " " { piece.text.unicodeScalars.append(PageText.wordBreak) }
            while let span = waiting.first, span.range.lowerBound < end {
                reaching.append(span)
                waiting.removeFirst()
            }
            reaching.removeAll { $0.range.upperBound <= start }
            piece.spans = reaching.map { PageText.Span($0.style, $0.range.clamped(to: start..<end)).moved(by: -start) }
            if start > 0 {
                piece.continuesPrevious = true
                if piece.kind == .listItem { piece.kind = .paragraph }
            }
            append(piece, length: end - start)
            start = text[end...].firstIndex { $0 != " " } ?? text.count
            if start == text.count { return starts }
            starts.append(start)
            startPage()
        }
    }

    /// After a sentence if one ends near enough, else after a word.
    private static func cut(_ text: [Unicode.Scalar], from start: Int, near wanted: Int) -> Int {
        guard wanted < text.count else { return text.count }
        let candidates = (max(start + 1, wanted - 400)...wanted).reversed()
        return candidates.first { text[$0] == " " && ".!?”".unicodeScalars.contains(text[$0 - 1]) }
            ?? candidates.first { "。！？".unicodeScalars.contains(text[$0 - 1]) }
            ?? candidates.first { text[$0] == " " } ?? wanted
    }
}
