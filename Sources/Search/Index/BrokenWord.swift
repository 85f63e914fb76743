import Model
import Support
import TextStore
import TextTools

/// The start of a word that is hyphenated at the foot of a page.
struct BrokenWord {
    /// Footnotes may stand under it, and a caption or an unrecognised running head over its end.
    private static let lastLines: Int = 12
    private static let firstLines: Int = 4

    let head: String

    init?(ending page: PageText) {
        var hasHyphen: Bool = false
        page.stored.forEachLine { hasHyphen = hasHyphen || $0.last == UInt8(ascii: "-") }
        guard hasHyphen else { return nil }
        self.init(endingText: page.searchable)
    }

    init?(endingText searchable: String) {
        var text = searchable
        let ending: String? = text.withUTF8 { bytes in
            var end = bytes.count
            var linesLeft = Self.lastLines
            while end > 0 && linesLeft > 0 {
                let start = bytes[..<end].lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
                if end - start > 3 && bytes[end - 1] == UInt8(ascii: "-")
                    && bytes[start] != PageText.Block.Kind.code.rawValue
                    && bytes[start] != PageText.Block.Kind.table.rawValue
                {
                    return String(decoding: bytes[start..<end - 1].suffix(80), as: UTF8.self)
                }
                if end > start { linesLeft -= 1 }
                end = start - 1
            }
            return nil
        }
        guard let ending else { return nil }
        head = String(ending.reversed().prefix(while: \.isLetter).reversed())
        if head.isEmpty { return nil }
    }

    /// What the whole word may be, the likeliest first.
    func completions(on next: PageText) -> [String] {
        next.body.prefix(Self.firstLines).map { String($0.text.prefix(40).prefix(while: \.isLetter)) }
            .filter { $0.count > 1 && $0.first?.isUppercase == head.last?.isUppercase }.map { head + $0 }
    }
}

extension PageIndex {
    /// The page as plain text, with the rest of a word that runs over to the next.
    func wholeText(ofPage id: Int) throws -> String? {
        guard let page = try text.text(ofPage: id) else { return nil }
        guard let broken = BrokenWord(ending: page), let next = try text.text(ofPage: id + 1),
            let whole = broken.completions(on: next).first
        else { return page.plain }
        return page.plain.lines.map { line in
            line.hasSuffix(broken.head + "-") ? String(line.dropLast(broken.head.count + 1)) + whole : String(line)
        }.joined(separator: "\n")
    }
}
