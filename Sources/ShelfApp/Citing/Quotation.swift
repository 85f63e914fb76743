import Model
import Reading
import Support
import TextTools

/// Some words of a book, and where a reader of any copy would find them.
struct Quotation {
    /// Nil for a bookmark.
    var passage: String?
    /// The printed pages on which it begins and, if that is another, ends.
    var pages: [String] = []
    /// Where there are no printed pages.
    var section: String?

    init(_ note: PlacedNote) {
        passage = note.passage?.singleLine
        section = note.section
        // A device's page is of its own edition, and the reference would describe the file's.
        let devicePage: String? = note.book.files.isEmpty ? note.annotation.devicePlace.label?.nonEmpty : nil
        pages = note.anchor?.printedPages ?? [devicePage].compactMap(\.self)
    }

    /// The sentence of a search hit.
    /// - Parameter opening: Its words from the first match on.
    init(onPage number: Int, of book: OpenBook, terms: [Query.Text], opening: String?) throws {
        let page: Page = try book.page(number)
        let wanted: [String] = Words.of(opening ?? "")
        let highlighter: Highlighter = Highlighter(terms)
        var best: (score: (Int, Int), block: Int) = ((0, 0), page.text.topBlock)
        for (index, block) in page.text.blocks.enumerated() where block.kind != .margin {
            let text: String = String(block.text.unicodeScalars.filter { $0 != PageText.wordBreak })
            let (bytes, words) = (Array(text.utf8), Words.located(in: text))
            let bounds: [Int] = Sentences.starts(in: text)
            for (position, word) in words.enumerated() where word.text == wanted.first {
                let length: Int = zip(words[position...], wanted).prefix { $0.text == $1 }.count
                guard length >= best.score.0 else { continue }
                let start: Int = bounds.last { $0 <= word.range.lowerBound } ?? 0
                let end: Int = bounds.first { $0 > word.range.lowerBound } ?? bytes.count
                let sentence: String = String(decoding: bytes[start..<end], as: UTF8.self).singleLine
                let score: (Int, Int) = (length, Set(highlighter.matches(in: sentence).map(\.term)).count)
                if score > best.score { (best, passage) = ((score, index), sentence) }
            }
        }
        let navigation: Navigation = try book.navigation()
        section = navigation.section(atPage: number, block: best.block)?.title
        let printed: String? = navigation.printedPages.last { ($0.page, $0.block) <= (number, best.block) }?.label
        pages = [book.format.hasFixedPages ? page.label : printed].compactMap { $0?.nonEmpty }
    }

    /// `12–13`, or the section's title.
    var place: String? { pages.nonEmpty?.joined(separator: "–") ?? section.map { "“\($0)”" } }

    /// `p. 12`
    var labelledPlace: String? { place.map { (pages.isEmpty ? "" : pages.count == 1 ? "p. " : "pp. ") + $0 } }

    /// The passage between quotation marks, and then its source.
    func text(followedBy source: String?, escaping escape: (String) -> String = { $0 }) -> String {
        let quoted: String? = passage.map {
            "“" + escape(String($0.map { $0 == "“" ? "‘" : $0 == "”" ? "’" : $0 })) + "”"
        }
        return [quoted, source].compactMap(\.self).joined(separator: " ")
    }

    /// As pandoc's Markdown quotes and cites.
    func markdown(citing key: String) -> String {
        func escaped(_ text: String) -> String {
            text.reduce(into: "") { result, sign in
                // Two hyphens would become a dash.
                if #"\`*_[]<>$@^~&{}"#.contains(sign) || (sign == "-" && result.last == "-") { result += "\\" }
                result.append(sign)
            }
        }
        let locator: String = labelledPlace.map { ", " + escaped($0).replacing(";", with: "\\;") } ?? ""
        return text(followedBy: "[\(CitationKey.inMarkdown(key))\(locator)]", escaping: escaped)
    }
}
