import Model
import Support
import TextStore
import TextTools

/// Says where in their books some hits are. It asks only the text store, so a search never opens a book.
final class HitPlaces {
    private let text: TextStore?
    /// By hash, since hits are often from one book.
    private var navigations: [String: NavigationLines] = [:]

    init(in text: TextStore?) { self.text = text }

    /// The hit with the printed page and the section of its snippet.
    func placed(_ hit: Searcher.Hit) throws -> Searcher.Hit {
        guard let number = hit.page, let hash = hit.item.book?.file?.hash, let page = try text?.page(number, of: hash)
        else { return hit }
        if navigations[hash] == nil { navigations[hash] = try text?.navigationLines(of: hash) }
        let navigation = navigations[hash]?.around(page: number) ?? Navigation()
        let isDivided =
            navigation.outline.contains { $0.page == number && $0.block > 0 }
            || navigation.printedPages.contains { $0.page == number && $0.block > 0 }
        let block = isDivided ? hit.sentence.flatMap { Self.block(of: $0, on: page.text) } ?? page.text.topBlock : 0
        var placed = hit
        placed.label = navigation.printedPages.last { ($0.page, $0.block) <= (number, block) }?.label ?? page.label
        placed.section = navigation.section(atPage: number, block: block)?.title
        if hit.sentence == nil {
            // It was found by an entry of the contents.
            let highlighter = Highlighter(hit.terms)
            let titles = navigation.outline.filter { $0.page == number }.map(\.title)
            placed.section =
                titles.max { highlighter.matches(in: $0).count < highlighter.matches(in: $1).count } ?? placed.section
        }
        return placed
    }

    /// The block in which most of the words around the snippet's first mark stand in the same order.
    private static func block(of snippet: Snippet, on page: PageText) -> Int? {
        guard let mark = snippet.marks.first else { return nil }
        let bytes = Array(snippet.text.utf8)
        let before = Words.of(String(decoding: bytes.prefix(mark.lowerBound), as: UTF8.self))
        let after = Words.of(String(decoding: bytes.dropFirst(mark.lowerBound), as: UTF8.self))
        let words: [(text: String, block: Int)] = page.blocks.enumerated().flatMap { number, block in
            block.kind == .margin ? [] : Words.of(block.text).map { (text: $0, block: number) }
        }
        var best: (length: Int, block: Int)?
        for (position, word) in words.enumerated() where word.text == after.first {
            let forwards = zip(words[position...], after).prefix { $0.text == $1 }.count
            let backwards = zip(words[..<position].reversed(), before.reversed()).prefix { $0.text == $1 }.count
            if forwards + backwards > best?.length ?? 0 { best = (forwards + backwards, word.block) }
        }
        return best?.block
    }
}
