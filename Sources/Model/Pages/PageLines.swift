import Support
import TextTools

/// A page as plain text, and as lines of a given width.
extension PageText {
    private static let cellGap: String = "  "
    /// One long cell does not widen its column past this.
    private static let widestColumn: Int = 40

    /// For pipes, JSON and snippets: each paragraph on one line, and code and tables as they are.
    package var plain: String {
        var plain: [UInt8] = []
        plain.reserveCapacity(stored.utf8.count)
        let body = blocks(withAttributes: false).filter { $0.kind != .margin }
        for block in body.contains(where: { $0.kind == .table }) ? Self.aligningTables(in: body) : body {
            if block.text.isEmpty { continue }
            if !plain.isEmpty { plain += repeatElement(0x0A, count: block.followsClosely ? 1 : 2) }
            if block.kind == .code { plain += String.spaces(block.indent).utf8 }
            var text = block.text
            if text.withUTF8({ $0.contains { $0 == 0x09 || $0 == 0xAD } }) {
                text = block.visibleParts().joined(separator: " ")
            }
            text.withUTF8 { plain += $0 }
        }
        return String(decoding: plain, as: UTF8.self)
    }

    /// For a screen. Only code and tables can be wider than `width`.
    package func lines(width: Int) -> [Line] { Typesetter(width: width).lines(of: paragraphs(onPage: 1)) }

    /// Turns the rows of each table into lines of code whose cells line up. A gap ends a table.
    private static func aligningTables(in blocks: [Block]) -> [Block] {
        var aligned: [Block] = []
        var rest = blocks[...]
        while let first = rest.popFirst() {
            guard first.kind == .table else {
                aligned.append(first)
                continue
            }
            let others = rest.prefix { $0.kind == .table && $0.followsClosely }
            rest = rest.dropFirst(others.count)
            let rows = [first] + others
            aligned += zip(rows, align(rows.map { $0.visibleParts(keepingEmpty: true) })).map { row, text in
                Block(.code, text, indent: first.indent, followsClosely: row.followsClosely)
            }
        }
        return aligned
    }

    private static func align(_ rows: [[String]]) -> [String] {
        var widths = [Int](repeating: 0, count: rows.map(\.count).max() ?? 0)
        for row in rows {
            for (column, cell) in row.enumerated() {
                widths[column] = max(widths[column], min(cell.displayWidth, widestColumn))
            }
        }
        return rows.map { row in
            (zip(row.dropLast(), widths).map { $0.padded(to: $1) } + row.suffix(1)).joined(separator: cellGap)
        }
    }
}

extension PageText.Block {
    /// The text without word breaks, split at the tabs of a list item or a row.
    fileprivate func visibleParts(keepingEmpty: Bool = false) -> [String] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.utf8.count)
        for byte in text.utf8 {
            if byte == 0xAD && bytes.last == 0xC2 { bytes.removeLast() } else { bytes.append(byte) }
        }
        return bytes.split(separator: 0x09, omittingEmptySubsequences: !keepingEmpty)
            .map { String(decoding: $0, as: UTF8.self) }
    }
}
