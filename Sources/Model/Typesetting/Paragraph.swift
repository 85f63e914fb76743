import Support
import TextTools

extension PageText {
    /// A block as glyphs, before it is broken into lines. It may run on over later pages.
    package struct Paragraph: Sendable {
        private static let pictureSign: String = "▣ "

        package let followsClosely: Bool
        let kind: Block.Kind
        let indent: Int
        let continuesPrevious: Bool
        var glyphs: [Glyph] = []
        var endsInWordBreak: Bool

        init(_ block: Block, at start: TextPoint) {
            kind = block.kind
            indent = block.indent
            followsClosely = block.followsClosely
            continuesPrevious = block.continuesPrevious
            endsInWordBreak = block.text.unicodeScalars.last == PageText.wordBreak
            // For each scalar, how many glyphs begin before it.
            var counts: [Int] = []
            counts.reserveCapacity(block.text.utf8.count + 1)
            glyphs.reserveCapacity(block.text.count)
            for character in block.text {
                let point = TextPoint(page: start.page, offset: start.offset + counts.count)
                let before = glyphs.count
                if character.unicodeScalars.first != PageText.wordBreak {
                    glyphs.append(Glyph(character, at: point, look: kind == .code ? .code : []))
                }
                counts.append(before)
                counts += repeatElement(glyphs.count, count: character.unicodeScalars.count - 1)
            }
            counts.append(glyphs.count)
            for span in block.spans {
                let range = span.range.clamped(to: 0..<counts.count - 1)
                apply(span.style, to: counts[range.lowerBound]..<counts[range.upperBound])
            }
            if kind == .picture { labelPicture(block.resource, at: start) }
        }

        /// Shelf's own words, which stand for a page that has none.
        package init(notice: String, forPage page: Int) {
            self.init(Block(.paragraph, notice.singleLine), at: TextPoint(page: page))
            for index in glyphs.indices { glyphs[index].look = .aside }
        }

        package var isHeading: Bool { kind == .heading }
        package var isBlank: Bool { glyphs.allSatisfy { $0.isInvisible || $0.character.isWhitespace } }
        var text: String { String(glyphs.map(\.character)) }

        private mutating func apply(_ style: Span.Style, to range: Range<Int>) {
            guard !range.isEmpty, let first = glyphs[range.lowerBound].point,
                let last = glyphs[range.upperBound - 1].point
            else { return }
            for index in range {
                switch style {
                case .emphasis: glyphs[index].look.insert(.emphasis)
                case .strong: glyphs[index].look.insert(.strong)
                case .code: glyphs[index].look.insert(.code)
                case .lineBreak: glyphs[index].endsLine = glyphs[index].isSpace
                case .link(let target): glyphs[index].link = Link(destination: .text(target), extent: first...last)
                }
            }
        }

        private mutating func labelPicture(_ resource: String?, at start: TextPoint) {
            let label: String = Self.pictureSign + (glyphs.isEmpty ? "Picture" : "")
            glyphs.insert(contentsOf: [Glyph].aside(label, at: start), at: 0)
            let link = Link(destination: .picture(resource), extent: start...(glyphs.last?.point ?? start))
            for index in glyphs.indices where glyphs[index].link == nil {
                glyphs[index].link = link
                glyphs[index].look.insert(.emphasis)
            }
        }
    }

    /// Its blocks without the margins.
    package func paragraphs(onPage page: Int) -> [Paragraph] {
        var offset = 0
        return blocks.compactMap { block in
            defer { offset += block.text.unicodeScalars.count + 1 }
            return block.kind == .margin ? nil : Paragraph(block, at: TextPoint(page: page, offset: offset))
        }
    }
}

extension [PageText.Paragraph] {
    /// Gives what is found the look of a match, and returns where each is. A phrase may run over a paragraph's end.
    @discardableResult
    package mutating func markMatches(of highlighter: Highlighter) -> [ClosedRange<TextPoint>] {
        var ranges = highlighter.ranges(in: map(\.text).joined(separator: "\n"))[...]
        var found: [Int: ClosedRange<TextPoint>] = [:]
        var byte = 0
        for number in indices where !ranges.isEmpty {
            for index in self[number].glyphs.indices {
                let glyph = self[number].glyphs[index]
                ranges = ranges.drop { $0.upperBound <= byte }
                byte += glyph.character.utf8.count
                guard let range = ranges.first, range.lowerBound < byte, let point = glyph.point,
                    !glyph.look.contains(.aside)
                else { continue }
                self[number].glyphs[index].look.insert(.match)
                let start = found[range.lowerBound]?.lowerBound ?? point
                found[range.lowerBound] = start...Swift.max(start, point)
            }
            byte += 1
        }
        return found.values.sorted { $0.lowerBound < $1.lowerBound }
    }
}
