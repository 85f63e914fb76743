import Support
import TextTools

/// A page as plain text, and as lines of a given width.
extension PageText {
    package struct Line: Equatable, Sendable {
        package enum Role: Sendable { case heading, prose, verbatim }

        package let text: String
        package let role: Role
    }

    /// Where the text after a term begins. A term that does not fit before it gets a line of its own.
    private static let termIndent: Int = 6
    private static let cellGap: String = "  "
    /// One long cell does not widen its column past this.
    private static let widestColumn: Int = 40

    /// For pipes, JSON and snippets: each paragraph on one line, and code and tables as they are.
    package var plain: String {
        var plain = ""
        for block in Self.aligningTables(in: body) {
            if block.text.isEmpty { continue }
            if !plain.isEmpty { plain += block.followsClosely ? "\n" : "\n\n" }
            if block.kind == .code { plain += .spaces(block.indent) }
            plain += block.visibleParts().joined(separator: " ")
        }
        return plain
    }

    /// For a screen. Only verbatim lines can be wider than `width`.
    package func lines(width: Int) -> [Line] {
        var lines: [Line] = []
        for block in Self.aligningTables(in: body) {
            if !lines.isEmpty && !block.followsClosely { lines.append(Line(text: "", role: .prose)) }
            let role: Line.Role = block.kind == .heading ? .heading : block.kind == .code ? .verbatim : .prose
            lines += Self.layOut(block, width: max(1, width)).map { Line(text: $0, role: role) }
        }
        return lines
    }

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

    private static func layOut(_ block: Block, width: Int) -> [String] {
        let parts = block.visibleParts()
        if block.kind == .code { return [.spaces(block.indent) + parts.joined(separator: " ")] }
        func wrap(_ text: String, indent: Int) -> [String] {
            text.wrapped(to: width - indent).map { .spaces(indent) + $0 }
        }
        let indent = min(block.indent, width / 8)
        guard parts.count > 1, let marker = parts.first else { return wrap(parts.joined(), indent: indent) }
        let body = parts.dropFirst().joined(separator: " ")
        let isTerm = !ListMarker.isMarker(marker.unicodeScalars)
        let hanging = indent + (isTerm ? min(termIndent, width / 8) : marker.displayWidth + 1)
        guard indent + marker.displayWidth + (isTerm ? 2 : 1) <= hanging, hanging <= width / 2 else {
            return wrap(marker, indent: indent) + wrap(body, indent: min(hanging, width / 4))
        }
        return body.wrapped(to: width - hanging).enumerated().map { position, line in
            (position == 0 ? (.spaces(indent) + marker).padded(to: hanging) : .spaces(hanging)) + line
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
