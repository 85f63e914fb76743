import Model
import Support
import TextStore
import TextTools

/// All that the index takes from a page's text. Working it out needs no database, so another thread can do it.
struct PageWords: Sendable {
    private static let pagesPerErrand: Int = 32

    let id: Int
    let words: String
    let margins: String
    let headings: [String]
    let edges: [PageIndex.Edge]
    let isList: Bool
    let endsInBrokenWord: Bool

    init(ofPage id: Int, _ page: PageText, noting newWords: NewWords) {
        let searchable = page.searchable
        self.id = id
        words = Self.words(of: searchable, noting: newWords)
        margins = Words.joined(page.margins)
        var headings: [String] = []
        searchable.forEachLine { line in
            if line[0] == PageText.Block.Kind.heading.rawValue {
                headings.append(String(decoding: line.dropFirst(), as: UTF8.self))
            }
        }
        self.headings = headings
        edges = PageIndex.edges(of: searchable)
        isList = page.isListOfPages(at: PageID.number(of: id))
        endsInBrokenWord = BrokenWord(endingText: searchable) != nil
    }

    /// Hands them over in order, and works out the next few meanwhile.
    static func forEach(
        of pages: [(id: Int, text: PageText)], noting newWords: NewWords, _ body: (PageWords) throws -> Void
    ) throws {
        let prepare: @Sendable (ArraySlice<(id: Int, text: PageText)>) -> [PageWords] = { pages in
            pages.map { PageWords(ofPage: $0.id, $0.text, noting: newWords) }
        }
        var ready = prepare(pages.prefix(pagesPerErrand / 4))
        var rest = pages.dropFirst(ready.count)
        while !ready.isEmpty {
            let next = rest.prefix(pagesPerErrand)
            rest = rest.dropFirst(next.count)
            let errand = next.isEmpty ? nil : try Errand { prepare(next) }
            try ready.forEach(body)
            ready = try errand?.finish() ?? []
        }
    }

    /// The page's words. Where a hyphen at a line's end was taken to be real, the joined spelling follows too, so
    /// that the word is found whether or not that guess was right.
    private static func words(of text: String, noting newWords: NewWords) -> String {
        var words = newWords.joined(text)
        var text = text
        let keptHyphen = Array("-\(PageText.wordBreak)".utf8)
        text.withUTF8 { bytes in
            for offset in bytes.indices.dropLast(2)
            where bytes[offset + 2] == 0xAD && bytes[offset...].starts(with: keptHyphen) {
                let before = Words.of(String(decoding: bytes[..<offset].suffix(60), as: UTF8.self)).last ?? ""
                let after = Words.of(String(decoding: bytes[offset...].prefix(60), as: UTF8.self)).first ?? ""
                words += before + after + " "
            }
        }
        return words
    }
}
