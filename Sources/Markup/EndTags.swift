import Support
import TextTools

/// Knows which elements of a text are ever closed, and so tells a tag from words in angle brackets.
package struct EndTags {
    private let text: [UInt8]
    /// Most texts never raise the question.
    private lazy var lastOffsets: [String: Int] = {
        var offsets: [String: Int] = [:]
        for piece in TagScanner(text) where piece.kind == .end { offsets[piece.name] = piece.bytes.startIndex }
        return offsets
    }()

    package init(in text: [UInt8]) { self.text = text }

    mutating func has(_ name: String, after offset: Int) -> Bool { lastOffsets[name].map { $0 > offset } ?? false }

    /// Whether a start tag is rather something like `<illegible>`, `List<String>` or `a<b and c>d`.
    package mutating func isProse(_ tag: TagScanner.Piece) -> Bool {
        let isKnown = HTMLText.elements.contains(tag.name)
        guard !isKnown || tag.name.utf8.count == 1, !tag.isSelfClosing, !tag.bytes.contains(UInt8(ascii: "=")),
            tag.prefix.isEmpty
        else { return false }
        return isKnown ? Array(tag.attributes.prefix(2)).count == 2 : !has(tag.name, after: tag.bytes.startIndex)
    }
}
