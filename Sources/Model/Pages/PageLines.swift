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
        var hasTable: Bool = false
        forEachBlock { line, _ in
            hasTable = hasTable || line.kind == .table
            if !hasTable && line.kind != .margin { line.add(to: &plain) }
        }
        if hasTable {
            plain.removeAll(keepingCapacity: true)
            for var block in Self.aligningTables(in: blocks(withAttributes: false).filter { $0.kind != .margin }) {
                let (kind, indent, followsClosely) = (block.kind, block.indent, block.followsClosely)
                block.text.withUTF8 {
                    BlockLine(kind: kind, text: $0, indent: indent, followsClosely: followsClosely).add(to: &plain)
                }
            }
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
            aligned += zip(rows, align(rows.map(\.cells))).map { row, text in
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

extension PageText.BlockLine {
    /// Without word breaks, and with a space for the tab of a list item.
    fileprivate func add(to plain: inout [UInt8]) {
        if text.isEmpty { return }
        if !plain.isEmpty { plain += repeatElement(0x0A, count: followsClosely ? 1 : 2) }
        if kind == .code { plain += repeatElement(0x20, count: indent) }
        guard text.holds(0x09) || text.holds(0xAD) else {
            plain += text
            return
        }
        let start: Int = plain.count
        for part in text.split(separator: 0x09) {
            let before: Int = plain.count
            if before > start { plain.append(0x20) }
            let partStart: Int = plain.count
            plain.appendWithoutWordBreaks(part)
            if plain.count == partStart { plain.removeLast(partStart - before) }
        }
    }
}

extension PageText.Block {
    /// Of a row, without word breaks.
    fileprivate var cells: [String] {
        var bytes: [UInt8] = []
        bytes.appendWithoutWordBreaks(text.utf8)
        return bytes.split(separator: 0x09, omittingEmptySubsequences: false).map {
            String(decoding: $0, as: UTF8.self)
        }
    }
}

extension [UInt8] {
    fileprivate mutating func appendWithoutWordBreaks(_ text: some Sequence<UInt8>) {
        for byte in text {
            if byte == 0xAD && last == 0xC2 { removeLast() } else { append(byte) }
        }
    }
}
