import Model
import Support

/// An open list. Its spacing, and its numbers if it counts down, are known only at its end.
struct FlowList {
    private struct Item {
        let block: Int
        /// How many came before it, if its number depends on how many there are.
        let place: Int?
        let numbering: Numbering
    }

    /// After a longer item, a blank line makes the next easier to find.
    private static let longestCloseItem: Int = 120

    private let numbering: Numbering
    private let step: Int
    /// Nil while it counts down from a number that is not known yet.
    private var next: Int?
    private var count: Int = 0
    private var current: (place: Int?, numbering: Numbering)?
    private var items: [Item] = []

    init(first: Int?, numbering: Numbering?, isReversed: Bool) {
        self.numbering = numbering ?? (first == nil ? .bullets : .decimal)
        step = isReversed ? -1 : 1
        next = first ?? (isReversed ? nil : 1)
    }

    /// Returns its marker.
    mutating func beginItem(number: Int?, numbering own: Numbering?) -> String? {
        let number = number ?? next
        next = number.map { $0 &+ step }
        current = (number == nil ? count : nil, own ?? numbering)
        count += 1
        return (own ?? numbering).marker(for: number ?? 1)
    }

    /// Is told of every block that is made directly in it.
    mutating func note(block: Int) {
        guard let (place, numbering) = current else { return }
        items.append(Item(block: block, place: place, numbering: numbering))
        current = nil
    }

    /// Whether the last of the blocks is all that its latest item has, and is short.
    func endsInShortItem(_ blocks: [PageText.Block]) -> Bool {
        items.last?.block == blocks.count - 1 && blocks.last.map(Self.isShort) == true
    }

    /// Sets all its items close, or all apart.
    func finish(in blocks: inout [PageText.Block]) {
        let items = items.filter { $0.block < blocks.count }
        guard let first = items.first, let last = items.last, first.block <= last.block else { return }
        let starts = Set(items.map(\.block))
        let isClose = (first.block..<last.block).allSatisfy {
            Self.isShort(blocks[$0]) && (blocks[$0].followsClosely || starts.contains($0))
        }
        for item in items where blocks[item.block].kind != .table {
            if item.block != first.block || !isClose { blocks[item.block].followsClosely = isClose }
            if let place = item.place, let marker = item.numbering.marker(for: count - place) {
                Self.replaceMarker(of: &blocks[item.block], with: marker)
            }
        }
    }

    private static func isShort(_ block: PageText.Block) -> Bool {
        block.kind != .heading && block.text.utf8.count <= longestCloseItem
    }

    private static func replaceMarker(of block: inout PageText.Block, with marker: String) {
        guard block.kind == .listItem else { return }
        let old = block.text.unicodeScalars.prefix { $0 != "\t" }.count
        block.text = marker + String(block.text.unicodeScalars.dropFirst(old))
        block.spans = block.spans.filter { $0.range.lowerBound > old }.map { $0.moved(by: marker.count - old) }
    }
}
