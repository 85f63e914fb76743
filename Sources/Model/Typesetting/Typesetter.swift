import Support
import TextTools

/// Breaks paragraphs into the lines of a terminal.
package struct Typesetter: Sendable {
    private typealias Glyphs = [PageText.Glyph]

    /// Where the text after a term begins. A term that does not fit before it gets a line of its own.
    private static let termIndent: Int = 6
    private static let verseOverhang: Int = 4
    private static let foldSign: String = "↪ "
    private static let quotationBar: String = "│ "
    private static let sceneBreak: String = "* * *"

    private let width: Int
    private let room: Int
    private let margin: Int
    private let markRoom: Int

    /// - Parameters:
    ///   - width: Of prose.
    ///   - room: What code and tables may take. Only they can be wider than `width`.
    ///   - margin: The part of `room` on the left of prose. Code takes it only if that saves folding.
    ///   - markRoom: What a line in which a page begins leaves free for the mark.
    package init(width: Int, room: Int = .max, margin: Int = 0, markRoom: Int = 0) {
        self.width = max(1, width)
        self.room = max(1, room)
        self.margin = margin
        self.markRoom = markRoom
    }

    package func lines(of paragraphs: [PageText.Paragraph]) -> [PageText.Line] {
        var lines: [PageText.Line] = []
        var rest = paragraphs[...]
        while let first = rest.popFirst() {
            if !lines.isEmpty && !first.followsClosely { lines.append(.blank) }
            guard first.kind == .code || first.kind == .table else {
                lines += prose(first)
                continue
            }
            // A gap ends a table, but not a piece of code.
            let others = rest.prefix { $0.kind == first.kind && ($0.followsClosely || $0.kind == .code) }
            rest = rest.dropFirst(others.count)
            let blocks: [PageText.Paragraph] = [first] + others
            var group: [PageText.Line] =
                first.kind == .table ? TableLayout(blocks).lines(width: min(width, room), room: room) : code(blocks)
            let extent = group.map(\.width).max() ?? 0
            for index in group.indices { group[index].extent = extent }
            lines += group
        }
        return lines
    }

    private func code(_ blocks: [PageText.Paragraph]) -> [PageText.Line] {
        let room = blocks.allSatisfy { $0.indent + $0.glyphs.width <= self.room } ? room : room - margin
        var lines: [PageText.Line] = []
        for block in blocks {
            if !lines.isEmpty && !block.followsClosely { lines.append(.blank) }
            lines += folded(block, room: room)
        }
        return lines
    }

    private func folded(_ paragraph: PageText.Paragraph, room: Int) -> [PageText.Line] {
        let text = paragraph.glyphs.prepared(isRightToLeft: false)
        let indent = min(paragraph.indent, max(room / 4, room - text.width))
        let pieces = text.wrapped(to: room - indent, hanging: Self.foldSign.count).nonEmpty ?? [[]]
        return pieces.enumerated().map { number, piece in
            PageText.Line(
                Glyphs.spaces(indent) + Glyphs.aside(number == 0 ? "" : Self.foldSign) + piece, role: .verbatim)
        }
    }

    private func prose(_ paragraph: PageText.Paragraph) -> [PageText.Line] {
        let isRightToLeft = paragraph.glyphs.isRightToLeft
        let text = paragraph.glyphs.prepared(isRightToLeft: isRightToLeft)
        let indent = min(paragraph.indent, width / 4)
        let rows: [Glyphs]
        switch paragraph.kind {
        case .verse: rows = wrap(text, after: .spaces(indent), hanging: min(Self.verseOverhang, width / 8))
        case .picture: rows = wrap(text, after: .spaces(indent), hanging: min(2, width / 8))
        case .quotation where width >= 8:
            rows = wrap(text, after: Glyphs.spaces(indent - Self.quotationBar.count) + Glyphs.aside(Self.quotationBar))
        case .paragraph where text.count == Self.sceneBreak.count && paragraph.text == Self.sceneBreak:
            rows = wrap(text, after: .spaces((width - text.width) / 2))
        default:
            if let tab = paragraph.glyphs.firstIndex(where: { $0.character == "\t" }), tab > 0, tab + 1 < text.count {
                rows = item(Array(text[(tab + 1)...]), marker: Array(text[..<tab]), indent: indent)
            } else {
                rows = wrap(text, after: .spaces(indent))
            }
        }
        return rows.map {
            PageText.Line($0, role: paragraph.isHeading ? .heading : .prose, isRightToLeft: isRightToLeft)
        }
    }

    private func item(_ body: Glyphs, marker: Glyphs, indent: Int) -> [Glyphs] {
        let word = String(marker.map(\.character))
        let isTerm = !ListMarker.isMarker(word.unicodeScalars) && !ListMarker.isCount(word)
        let hanging = indent + (isTerm ? min(Self.termIndent, width / 8) : marker.width + 1)
        guard indent + marker.width + (isTerm ? 2 : 1) <= hanging, hanging <= width / 2 else {
            return wrap(marker, after: .spaces(indent)) + wrap(body, after: .spaces(min(hanging, width / 3)))
        }
        var rows = wrap(body, after: .spaces(hanging)).nonEmpty ?? [.spaces(hanging)]
        rows[0].replaceSubrange(indent..<indent + marker.width, with: marker)
        return rows
    }

    private func wrap(_ text: Glyphs, after lead: Glyphs, hanging: Int = 0) -> [Glyphs] {
        text.wrapped(to: width - lead.width, hanging: hanging, markRoom: markRoom).enumerated().map { number, piece in
            lead + Glyphs.spaces(number == 0 ? 0 : hanging) + piece
        }
    }
}
