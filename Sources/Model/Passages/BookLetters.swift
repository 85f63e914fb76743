import Support
import TextTools

/// The letters of a book's pages in one run, and the way from each back to its page. Margins are left out.
final class BookLetters {
    let letters: Letters
    private(set) lazy var index: SeedIndex = SeedIndex(letters.bytes)
    private let pages: [Page]
    /// For each page, where its letters begin.
    private let starts: [Int]

    /// - Parameter skipsFootnotes: Leave out what looks like one, so that the text runs on over the page's end.
    init(_ pages: [Page], skipsFootnotes: Bool = false) {
        var letters = Letters()
        var starts: [Int] = []
        for page in pages {
            starts.append(letters.count)
            let blocks: [PageText.Block] = page.text.blocks
            let body: [Int] = blocks.indices.filter { blocks[$0].kind != .margin }
            let notes = body.dropFirst().suffix(skipsFootnotes ? PageJoin.mostFootnotes : 0).reversed().prefix {
                PageJoin.mayBeFootnote(blocks[$0].kind, beginning: Array(blocks[$0].text.prefix(4)))
            }
            var offset: Int = 0
            for block in blocks[..<(notes.last ?? blocks.count)] {
                let text: String = block.text
                offset =
                    (block.kind == .margin ? offset + text.unicodeScalars.count : letters.append(text, at: offset)) + 1
            }
        }
        self.pages = pages
        self.letters = letters
        self.starts = starts
    }

    func point(ofLetter index: Int) -> TextPoint {
        TextPoint(page: pages[position(ofLetter: index)].number, offset: Int(letters.offsets[index]))
    }

    /// One for each page, from its first letter to just after its last.
    func stretches(of range: Range<Int>) -> [Range<TextPoint>] {
        guard !range.isEmpty else { return [] }
        return (position(ofLetter: range.lowerBound)...position(ofLetter: range.upperBound - 1)).compactMap { page in
            let part: Range<Int> = range.clamped(to: starts[page]..<(starts[safe: page + 1] ?? letters.count))
            guard !part.isEmpty else { return nil }
            let last: TextPoint = point(ofLetter: part.upperBound - 1)
            return point(ofLetter: part.lowerBound)..<TextPoint(page: last.page, offset: last.offset + 1)
        }
    }

    /// How far into the pages, from 0 to 1.
    func fraction(atLetter index: Int) -> Double {
        let page: Int = position(ofLetter: index)
        let length: Int = (starts[safe: page + 1] ?? letters.count) - starts[page]
        return (Double(page) + Double(index - starts[page]) / Double(max(1, length))) / Double(pages.count)
    }

    func isWholeWords(_ range: Range<Int>) -> Bool {
        letters.gap(before: range.lowerBound) != .none && letters.gap(before: range.upperBound) != .none
    }

    /// Of its page among `pages`.
    private func position(ofLetter index: Int) -> Int {
        var range: Range<Int> = starts.indices
        while range.count > 1 {
            let middle: Int = range.lowerBound + range.count / 2
            range = starts[middle] <= index ? middle..<range.upperBound : range.lowerBound..<middle
        }
        return range.lowerBound
    }
}
