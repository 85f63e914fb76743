import Support
import TextTools

/// Rewrites what libxml2's HTML parser would print, drop or nest without end: it knows only HTML 4, and takes any `<`
/// before a letter for a tag.
struct HTMLRepair {
    private static let empty: Set<String> = HTMLText.empty.union(["br", "hr", "img", "keygen"])
    private static let inline: Set<String> = HTMLText.names(
        "a b i u s em strong span font sub sup small big cite code tt strike nobr")
    private static let ruby: Set<String> = ["rb", "rt", "rp"]
    /// The start tags that end an element whose own end tag may be left out.
    private static let enders: [String: Set<String>] = [
        "p": HTMLText.blocks.subtracting(["br"]).union(["ul", "ol", "dl", "table", "td", "th"]), "li": ["li"],
        "dt": ["dt", "dd"], "dd": ["dt", "dd"], "td": ["td", "th", "tr"], "th": ["td", "th", "tr"], "tr": ["tr"],
        "rb": ruby, "rt": ruby, "rp": ruby,
    ]
    /// These hide what follows. Without one of their end tags further on, they are only being talked about.
    private static let hiding: [String: [String]] = [
        "select": ["select", "option"], "template": ["template"], "script": ["script", "head"],
        "style": ["style", "head"], "rt": ["ruby"], "rp": ["ruby"],
    ]
    /// More than this, one inside the other, were left open by mistake.
    private static let mostInline: Int = 40

    private(set) var writer: TagWriter = TagWriter(settingLongValuesAside: true)
    private var ends: EndTags

    init(_ text: [UInt8]) {
        ends = EndTags(in: text)
        var scanner = TagScanner(text)
        while let piece = scanner.next() {
            switch piece.kind {
            case .characterData, .other: break
            case .text: writer.add(text: piece.bytes)
            case _ where Self.isOfOffice(prefix: piece.prefix): break
            case .start where isProse(piece): writer.add(text: piece.bytes)
            case .start:
                start(piece)
                guard !piece.isSelfClosing, piece.name == "script" || piece.name == "style" else { continue }
                let content = scanner.skipContent(of: piece.name)
                if piece.name == "style" { writer.add(markup: content) }
            case .end:
                if let depth = writer.depth(of: piece.name) { writer.forget(downTo: depth) }
                writer.add(markup: piece.bytes)
            }
        }
    }

    /// Word's own elements, such as `o:p` and `st1:address`, mean nothing of what HTML's of the same names do.
    static func isOfOffice(prefix: some Collection<UInt8>) -> Bool {
        guard let first = prefix.first else { return false }
        if prefix.count == 1 { return "ovw".utf8.contains(first.lowercased) }
        return prefix.count == 3 && prefix.starts(with: "st".utf8) && prefix.dropFirst(2).allSatisfy(\.isDigit)
    }

    private mutating func isProse(_ tag: TagScanner.Piece) -> Bool {
        guard let closers = Self.hiding[tag.name] else { return ends.isProse(tag) }
        return !tag.isSelfClosing && !closers.contains { ends.has($0, after: tag.bytes.startIndex) }
    }

    private mutating func start(_ tag: TagScanner.Piece) {
        while true {
            let depth = writer.open.lastIndex { !Self.inline.contains($0) }.map { $0 + 1 } ?? 0
            guard let block = writer.open[safe: depth - 1], Self.enders[block]?.contains(tag.name) == true else {
                if writer.open.count - depth >= Self.mostInline { writer.close(downTo: depth) }
                break
            }
            // The parser ends a paragraph at the next only if nothing inside it is open, and knows nothing of ruby.
            writer.close(downTo: block == "p" || Self.ruby.contains(block) ? depth - 1 : depth)
            writer.forget(downTo: depth - 1)
        }
        writer.start(tag, keepingNames: true, isEmpty: tag.isSelfClosing || Self.empty.contains(tag.name))
    }
}
