import Model
import Support

extension FlowPart {
    /// A row that holds more is there to arrange the page, and reads better as the paragraphs that it has.
    private static let longestRow: Int = 3000

    /// Makes the last blocks into one row of a table, unless they are no real row.
    /// - Parameter starts: The first block of each cell.
    mutating func joinRow(cellsAt starts: [Int], followsClosely: Bool) {
        guard starts.count > 1, let first = starts.first, first < blocks.count else { return }
        var size = 0
        for block in blocks[first...] {
            size += block.text.utf8.count
            if size > Self.longestRow || [.picture, .table, .heading].contains(block.kind) { return }
        }
        var row = PageText.Block(.table, "", followsClosely: followsClosely)
        var length = 0
        for (start, end) in zip(starts, starts.dropFirst() + [blocks.count]) {
            for (number, block) in blocks[min(start, end)..<end].enumerated() {
                if number > 0 {
                    row.spans.append(PageText.Span(.lineBreak, length..<length + 1))
                    row.text += " "
                    length += 1
                }
                row.spans += block.spans.map { $0.moved(by: length) }
                row.text += block.kind == .listItem ? block.text.replacing("\t", with: " ") : block.text
                length += block.text.unicodeScalars.count
            }
            row.text += "\t"
            length += 1
        }
        row.text.unicodeScalars.removeLast()
        blocks.replaceSubrange(first..., with: [row])
        for index in anchors.indices.reversed() {
            guard anchors[index].position.block > first else { break }
            anchors[index].position = Position(block: first)
        }
        for index in printedPages.indices.reversed() {
            guard printedPages[index].position.block > first else { break }
            printedPages[index].position = Position(block: first)
        }
    }
}
