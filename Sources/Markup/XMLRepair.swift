import Support
import TextTools

/// Balances the tags of faulty XML. A parser would take any end tag for that of the innermost element, and so close
/// the document early or let one field swallow the next.
enum XMLRepair {
    private static let empty: Set<String> = ["br", "hr", "img", "wbr"]
    /// Those of an EPUB's lists that hold no elements.
    private static let leaves: Set<String> = ["meta", "link", "item", "itemref", "reference", "rootfile", "content"]

    /// With one element around it all.
    static func repaired(_ text: [UInt8]) -> TagWriter {
        var writer = TagWriter(settingLongValuesAside: true)
        var ends = EndTags(in: text)
        // A field has words of its own, and a list of fields has none.
        var isAfterWords = false
        writer.add(markup: ArraySlice("<document>".utf8))
        for piece in TagScanner(text) {
            switch piece.kind {
            case .start where isAfterWords && ends.isProse(piece), .text:
                writer.add(text: piece.bytes)
                isAfterWords = isAfterWords || !piece.bytes.allSatisfy(\.isSpace)
            case .start:
                let isInText = piece.prefix.isEmpty && HTMLText.elements.contains(piece.name)
                if let last = writer.open.last,
                    leaves.contains(last)
                        || (isAfterWords && last == piece.name)
                        || (isAfterWords && (!isInText || leaves.contains(piece.name))
                            && !ends.has(last, after: piece.bytes.startIndex))
                {
                    writer.close(downTo: writer.open.count - 1)
                }
                writer.start(piece, isEmpty: piece.isSelfClosing || empty.contains(piece.name))
                if !empty.contains(piece.name) { isAfterWords = false }
            case .end:
                guard let depth = writer.depth(of: piece.name) else { continue }
                writer.close(downTo: depth)
                isAfterWords = false
            case .characterData, .other: break
            }
        }
        writer.close(downTo: 0)
        writer.add(markup: ArraySlice("</document>".utf8))
        return writer
    }
}
