import Support
import TextTools

/// A page's text, with enough of its structure to lay it out again at any width.
package struct PageText: Equatable, Sendable {
    package struct Block: Equatable, Sendable {
        /// The raw value begins the block's line in `stored`.
        package enum Kind: UInt8, CaseIterable, Sendable {
            case heading = 0x3D  // =
            case paragraph = 0x3A  // :
            /// Its text is a bullet, number or term, then a tab, then the rest.
            case listItem = 0x2A  // *
            /// One line of code or of a table.
            case verbatim = 0x7C  // |
        }

        package var kind: Kind
        package var indent: Int
        /// One line, which does not begin with a space.
        package var text: String
        /// No blank line comes before it.
        package var followsClosely: Bool

        package init(_ kind: Kind, _ text: String, indent: Int = 0, followsClosely: Bool = false) {
            self.kind = kind
            self.indent = indent
            self.text = text
            self.followsClosely = followsClosely
        }
    }

    package struct Line: Equatable, Sendable {
        package enum Role: Sendable { case heading, prose, verbatim }

        package let text: String
        package let role: Role
    }

    /// Stands in `stored` where a word was broken at the end of a line.
    package static let wordBreak: Unicode.Scalar = "\u{AD}"
    /// Where the text after a term begins. A term that does not fit before it gets a line of its own.
    private static let termIndent: Int = 6

    /// A line for each block: the sign of its kind, a space for each column of indent, and its text.
    /// None of the structure is a letter or a digit, so the words of `stored` are the words of the page.
    package let stored: String

    package init(stored: String) { self.stored = stored }

    package init(blocks: [Block]) {
        var bytes: [UInt8] = []
        for block in blocks {
            if !bytes.isEmpty { bytes += repeatElement(0x0A, count: block.followsClosely ? 1 : 2) }
            bytes.append(block.kind.rawValue)
            bytes += repeatElement(0x20, count: max(0, block.indent))
            bytes += block.text.utf8
        }
        stored = String(decoding: bytes, as: UTF8.self)
    }

    /// What the word index reads: the page's words, with `wordBreak` where one was broken.
    package var searchable: String { stored }

    package var isEmpty: Bool { stored.isEmpty }

    package var blocks: [Block] {
        var blocks: [Block] = []
        var followsClosely = false
        for line in stored.sanitized.utf8.split(separator: 0x0A, omittingEmptySubsequences: false) {
            defer { followsClosely = !line.isEmpty }
            guard let sign = line.first else { continue }
            let kind = Block.Kind(rawValue: sign)
            let body = line.dropFirst(kind == nil ? 0 : 1)
            let indent = body.prefix { $0 == 0x20 }.count
            let text = String(decoding: body.dropFirst(indent), as: UTF8.self)
            blocks.append(Block(kind ?? .paragraph, text, indent: indent, followsClosely: followsClosely))
        }
        return blocks
    }

    /// For pipes, JSON and snippets: each paragraph on one line, and code and tables as they are.
    package var plain: String {
        var plain = ""
        for block in blocks {
            if !plain.isEmpty { plain += block.followsClosely ? "\n" : "\n\n" }
            if block.kind == .verbatim { plain += .spaces(block.indent) }
            plain += block.visibleParts.joined(separator: " ")
        }
        return plain
    }

    /// For a screen. Only verbatim lines can be wider than `width`.
    package func lines(width: Int) -> [Line] {
        var lines: [Line] = []
        for block in blocks {
            if !lines.isEmpty && !block.followsClosely { lines.append(Line(text: "", role: .prose)) }
            let role: Line.Role = block.kind == .heading ? .heading : block.kind == .verbatim ? .verbatim : .prose
            lines += Self.layOut(block, width: max(1, width)).map { Line(text: $0, role: role) }
        }
        return lines
    }

    private static func layOut(_ block: Block, width: Int) -> [String] {
        let parts = block.visibleParts
        if block.kind == .verbatim { return [.spaces(block.indent) + parts.joined(separator: " ")] }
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
    /// The text without word breaks, split at the tab of a list item.
    fileprivate var visibleParts: [String] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.utf8.count)
        for byte in text.utf8 {
            if byte == 0xAD && bytes.last == 0xC2 { bytes.removeLast() } else { bytes.append(byte) }
        }
        return bytes.split(separator: 0x09).map { String(decoding: $0, as: UTF8.self) }
    }
}
