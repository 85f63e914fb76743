import Model
import Support
import TextTools

/// A whole book that has no fixed pages, cut into them, with its links, contents and printed pages resolved.
struct FlowBook {
    /// A place as the book names it.
    struct Target {
        let part: Int
        /// Nil for the part's start, which also stands in for an anchor that is not there.
        var anchor: String?
    }

    struct Entry {
        let title: String
        let target: Target?
        var depth: Int = 0
    }

    private static let mostEntries: Int = 100_000
    private static let longestTitle: Int = 300
    private static let longestLabel: Int = 40

    private(set) var navigation: Navigation = Navigation()
    /// What of it was left out, as whole sentences.
    private(set) var notices: [String] = []
    private var paginator: Paginator = Paginator()
    private let anchors: [[String: FlowPart.Position]]
    /// The part that each page is in.
    private var partOfPage: [Int] = []
    private let resolve: (String, Int) -> Target?

    /// - Parameters:
    ///   - contents: If there are none, the headings serve.
    ///   - printedPages: If there are none, the marks in the text serve.
    ///   - resolve: Gives the place that an address in some part leads to, if it is in this book.
    init(
        parts: [FlowPart], contents: [Entry] = [], printedPages: [Entry] = [],
        resolve: @escaping (_ address: String, _ part: Int) -> Target?
    ) {
        self.resolve = resolve
        anchors = parts.map { Dictionary($0.anchors) { first, _ in first } }
        for (number, part) in parts.enumerated() {
            paginator.add(part)
            partOfPage += repeatElement(number, count: paginator.pages.count - partOfPage.count)
        }
        let hasContents: Bool = contents.contains { $0.target != nil }
        navigation = Navigation(
            outline: hasContents ? outline(of: contents) : outline(ofHeadingsIn: parts),
            printedPages: self.printedPages(printedPages, in: parts))
        let entryCount: Int = hasContents ? contents.count : parts.reduce(0) { $0 + $1.headings.count }
        let markCount: Int =
            printedPages.contains { $0.target != nil }
            ? printedPages.count { $0.target != nil } : parts.reduce(0) { $0 + $1.printedPages.count }
        for (count, noun) in [(entryCount, "entries of its contents"), (markCount, "of its printed pages")]
        where count > Self.mostEntries {
            notices.append("Only the first \(Self.mostEntries.grouped) \(noun) are listed.")
        }
    }

    /// A book of one part, whose links are `#anchor`.
    init(_ part: FlowPart) {
        self.init(parts: [part]) { address, _ in
            address.hasPrefix("#") ? Target(part: 0, anchor: String(address.dropFirst())) : nil
        }
    }

    /// A book with no text has one blank page.
    var pageCount: Int { max(1, paginator.pages.count) }

    func page(_ number: Int) -> Page {
        var blocks = paginator.pages[safe: number - 1] ?? []
        for index in blocks.indices where !blocks[index].spans.isEmpty {
            blocks[index].spans = blocks[index].spans.compactMap { resolved($0, inPart: partOfPage[number - 1]) }
        }
        return Page(number: number, label: label(ofPage: number), text: PageText(blocks: blocks))
    }

    /// The text of each block, without the work of resolving links.
    func lines(ofPage number: Int) -> [String] { paginator.pages[safe: number - 1]?.map(\.text) ?? [] }

    /// A part with no text has the page on which the next begins.
    func firstPage(ofPart part: Int) -> Int { spot(of: Target(part: part)).page }

    func part(ofPage number: Int) -> Int? { partOfPage[safe: number - 1] }

    func point(of position: FlowPart.Position, inPart part: Int) -> TextPoint {
        paginator.point(of: position, inPart: part)
    }

    /// Whether a position is at or before a point.
    func isReached(_ position: FlowPart.Position, inPart part: Int, at point: TextPoint) -> Bool {
        let page: Int = paginator.spot(of: position, inPart: part).page
        return page == point.page ? self.point(of: position, inPart: part) <= point : page < point.page
    }

    /// The printed page at its top, or else the first that begins on it.
    private func label(ofPage number: Int) -> String {
        let printed = navigation.printedPages
        var earlier = 0..<printed.count
        while let middle = earlier.nonEmpty.map({ $0.lowerBound + $0.count / 2 }) {
            let isBefore = (printed[middle].page, printed[middle].block) <= (number, 0)
            earlier = isBefore ? middle + 1..<earlier.upperBound : earlier.lowerBound..<middle
        }
        let inForce = printed[safe: earlier.lowerBound - 1] ?? printed.first.flatMap { $0.page == number ? $0 : nil }
        return inForce?.label ?? String(number)
    }

    private func resolved(_ span: PageText.Span, inPart part: Int) -> PageText.Span? {
        guard case .link(.address(let address)) = span.style else { return span }
        guard let spot = resolve(address, part).map(spot(of:)) else {
            let leadsOut = !Address(reference: address).scheme.isEmpty
            return leadsOut && address.utf8.count <= Item.addressLimit ? span : nil
        }
        return PageText.Span(.link(.page(spot.page, block: spot.block)), span.range)
    }

    private func spot(of target: Target) -> Paginator.Spot {
        let named = target.anchor.flatMap {
            anchors[safe: target.part]?[$0] ?? anchors[safe: target.part]?[$0.percentDecoded]
        }
        return paginator.spot(of: named ?? FlowPart.Position(block: 0), inPart: target.part)
    }

    private func outline(of contents: [Entry]) -> [OutlineEntry] {
        contents.prefix(Self.mostEntries).map { entry in
            let spot = entry.target.map(spot(of:))
            return OutlineEntry(
                title: entry.title.singleLine.singleLine(atMost: Self.longestTitle).nonEmpty ?? "Untitled",
                page: spot?.page,
                block: spot?.block ?? 0, depth: min(entry.depth, SizeLimit.nesting - 1))
        }
    }

    private func outline(ofHeadingsIn parts: [FlowPart]) -> [OutlineEntry] {
        var levels: [Int] = []
        var entries: [OutlineEntry] = []
        for (number, part) in parts.enumerated() {
            for (level, block) in part.headings.prefix(Self.mostEntries - entries.count) {
                while levels.last ?? .min >= level { levels.removeLast() }
                let spot = paginator.spot(of: FlowPart.Position(block: block), inPart: number)
                let title = part.blocks[safe: block]?.text.singleLine(atMost: Self.longestTitle) ?? ""
                entries.append(OutlineEntry(title: title, page: spot.page, block: spot.block, depth: levels.count))
                levels.append(level)
            }
        }
        return entries
    }

    private func printedPages(_ listed: [Entry], in parts: [FlowPart]) -> [PrintedPage] {
        var marks: [(label: String, spot: Paginator.Spot)] = listed.compactMap { entry in
            entry.target.map { (entry.title, spot(of: $0)) }
        }
        if marks.isEmpty {
            marks = parts.enumerated().flatMap { number, part in
                part.printedPages.map { ($0.label, paginator.spot(of: $0.position, inPart: number)) }
            }
        }
        return marks.prefix(Self.mostEntries).sorted { $0.spot < $1.spot }.compactMap { label, spot in
            label.singleLine.singleLine(atMost: Self.longestLabel).nonEmpty.map {
                PrintedPage(label: $0, page: spot.page, block: spot.block)
            }
        }
    }
}
