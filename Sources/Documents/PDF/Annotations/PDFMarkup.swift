import Model
import Support
import TextTools

/// A highlight, an underline, a strike-out or a note as a PDF has it, before its words are known.
struct PDFMarkup {
    /// In characters. Marked words with no more than these between them, such as a note's sign, are one passage.
    private static let widestGap: Int = 4
    private static let mostParts: Int = 20

    let key: String
    /// On the page as it is drawn.
    let area: Box
    /// Over the words that it marks. None for a sticky note or free text.
    let boxes: [Box]
    let tint: Tint?
    let comment: String
    let modified: Timestamp?

    /// Nil for a note that says nothing.
    /// - Parameter text: That of the map, as the page's.
    func annotation(on page: Page, text: BookText, map: PageMap) -> FileAnnotation? {
        let length: Int = max(1, page.text.offset(ofBlock: .max))
        func part(_ stretch: Range<Int>, quote: Locator.Quote?) -> FileAnnotation.Part {
            FileAnnotation.Part(stretch: stretch, depth: min(999, stretch.lowerBound * 1000 / length), quote: quote)
        }
        let marked: [FileAnnotation.Part] = Self.joined(map.stretches(under: boxes)).compactMap { stretch in
            let start = TextPoint(page: page.number, offset: stretch.lowerBound)
            let end: Int = min(stretch.upperBound, stretch.lowerBound + Annotation.lengthLimit)
            return text.quote(of: [start..<TextPoint(page: page.number, offset: end)]).map { part(stretch, quote: $0) }
        }
        var note: String = comment.tidyLines.trimmed
        // Some viewers copy the marked words into the comment.
        let words: [UInt8] = marked.flatMap { Letters($0.quote?.passage ?? "").bytes }
        if !words.isEmpty && Letters(note).bytes == words { note = "" }
        guard !boxes.isEmpty || !note.isEmpty else { return nil }
        let offset: Int = marked.isEmpty ? map.offset(beside: area) : 0
        return FileAnnotation(
            key: key, page: page.number, label: page.label,
            parts: marked.nonEmpty ?? [part(offset..<offset, quote: nil)],
            colour: tint?.nearestColour ?? .yellow, note: note, modified: modified)
    }

    private static func joined(_ stretches: [Range<Int>]) -> [Range<Int>] {
        stretches.reduce(into: []) { joined, stretch in
            guard let last = joined.last, stretch.lowerBound - last.upperBound <= widestGap || joined.count == mostParts
            else { return joined.append(stretch) }
            joined[joined.count - 1] = last.lowerBound..<max(last.upperBound, stretch.upperBound)
        }
    }
}

extension Timestamp {
    /// Reads `D:20240102030405+01'00'`, which may end after any field.
    init?(pdfDate text: String) {
        let bytes: ArraySlice<UInt8> = Array(text.utf8.prefix(40)).drop { !$0.isDigit }
        let digits: ArraySlice<UInt8> = bytes.prefix(while: \.isDigit).prefix(14)
        guard digits.count >= 4, digits.count.isMultiple(of: 2), bytes.dropFirst(4).first?.equals("-") != true else {
            self.init(parsing: text)
            return
        }
        let full: [UInt8] = Array(digits) + "00000101000000".utf8.dropFirst(digits.count)
        let fields: [String] = [0..<4, 4..<6, 6..<8, 8..<10, 10..<12, 12..<14].map {
            String(decoding: full[$0], as: UTF8.self)
        }
        let zone = String(decoding: bytes.dropFirst(digits.count).filter { !$0.equals("'") }, as: UTF8.self)
        self.init(parsing: fields[..<3].joined(separator: "-") + "T" + fields[3...].joined(separator: ":") + zone)
    }
}
