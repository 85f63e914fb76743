import Model
import Reading
import Support
import TextTools

/// A page for a front end that breaks its own lines.
struct FlowedPage {
    let number: Int
    var label: String
    /// Those that begin on it, each whole.
    var blocks: [FlowedBlock] = []
    /// The page with whose blocks its first words are.
    var holder: Int
    /// The offset of each of its blocks, margins included, since links and contents count in those.
    var starts: [Int] = []
    /// The offset of its first block that is no margin.
    var top: Int = 0
    var matches: [Range<TextPoint>] = []
    var failure: Failure?
}

/// Joins the paragraphs that page breaks cut. A page depends only on its neighbours, so it is the same however it is
/// reached, and a paragraph stays with the page on which it begins.
final class Reflow {
    private struct Leaf {
        let page: Page
        let paragraphs: [PageText.Paragraph]
    }

    private let book: OpenBook
    private let highlighter: Highlighter?
    private var leaves: [Int: Result<Leaf, Failure>] = [:]
    private var cuts: [Int: PageJoin?] = [:]
    private var shownBlocks: [Int: [FlowedBlock]] = [:]

    init(_ book: OpenBook, marking sought: [Query.Text]) {
        self.book = book
        highlighter = sought.nonEmpty.map { Highlighter($0) }
    }

    /// Without its text, for a front end that shows the real page. One that cannot be read says why.
    func barePage(_ number: Int) throws -> FlowedPage {
        var flowed: FlowedPage = FlowedPage(number: number, label: String(number), holder: number)
        guard let own = try leaf(number) else {
            if case .failure(let failure)? = leaves[number] { flowed.failure = failure }
            return flowed
        }
        flowed.label = own.page.label
        flowed.starts = own.page.text.blocks.dropLast().reduce(into: [0]) {
            $0.append(($0.last ?? 0) + $1.text.unicodeScalars.count + 1)
        }
        flowed.top = zip(own.page.text.blocks, flowed.starts).first { $0.0.kind != .margin }?.1 ?? 0
        return flowed
    }

    /// One that cannot be read says why, and does not stop the others.
    func page(_ number: Int) throws -> FlowedPage {
        var flowed: FlowedPage = try barePage(number)
        guard try leaf(number) != nil else { return flowed }
        if try join(before: number) != nil {
            flowed.holder -= 1
            while try isRunThrough(flowed.holder) { flowed.holder -= 1 }
        }
        flowed.matches = try matches(onPage: number)
        if try !isRunThrough(number) {
            flowed.blocks = Array(try wholeBlocks(of: number).dropFirst(flowed.holder < number ? 1 : 0))
        }
        return flowed
    }

    /// The first match in the page's paragraph that has most of the words.
    func bestMatch(onPage number: Int) throws -> TextPoint? {
        guard let highlighter, let own = try leaf(number) else { return nil }
        let counts: [Int] = own.page.text.body.map { Set(highlighter.matches(in: $0.text).map(\.term)).count }
        var best: [PageText.Paragraph] =
            counts.max().flatMap(counts.firstIndex).flatMap { own.paragraphs[safe: $0] }.map { [$0] } ?? []
        return try best.markMatches(of: highlighter).first?.lowerBound ?? matches(onPage: number).first?.lowerBound
    }

    private func wholeBlocks(of number: Int) throws -> [FlowedBlock] {
        var blocks: [FlowedBlock] = try blocks(of: number)
        guard let cut = try join(before: number + 1)?.paragraph, blocks.indices.contains(cut) else { return blocks }
        for index in blocks.indices.dropFirst(cut + 1) { blocks[index].isFootnote = true }
        var next: Int = number + 1
        while let join = try join(before: next), let rest = try self.blocks(of: next).first {
            blocks[cut].append(rest, as: join)
            guard try isRunThrough(next) else { break }
            next += 1
        }
        return blocks
    }

    private func blocks(of number: Int) throws -> [FlowedBlock] {
        if let known = shownBlocks[number] { return known }
        let blocks: [FlowedBlock] = try FlowedBlock.all(of: book.pageWithSpans(number))
        shownBlocks[number] = blocks
        return blocks
    }

    /// Those that begin on the page. A phrase may run on over the break.
    func matches(onPage number: Int) throws -> [Range<TextPoint>] {
        guard let highlighter else { return [] }
        var paragraphs: [PageText.Paragraph] = try leaf(number)?.paragraphs ?? []
        if let rest = try leaf(number + 1)?.paragraphs.first {
            if let join = try cut(before: number + 1) {
                paragraphs[join.paragraph].append(rest, as: join)
            } else {
                paragraphs.append(rest)
            }
        }
        return paragraphs.markMatches(of: highlighter).filter { $0.lowerBound.page == number }.map {
            $0.lowerBound..<TextPoint(page: $0.upperBound.page, offset: $0.upperBound.offset + 1)
        }
    }

    /// Whether all that the page has is the rest of an earlier paragraph.
    private func isRunThrough(_ number: Int) throws -> Bool {
        try leaf(number)?.paragraphs.count == 1 && join(before: number) != nil
    }

    private func join(before number: Int) throws -> PageJoin? {
        try PageJoin.shown(before: number, cut: cut(before:)) { try leaf($0)?.paragraphs.count }
    }

    private func cut(before number: Int) throws -> PageJoin? {
        if let known = cuts[number] { return known }
        guard let later = try leaf(number), let earlier = try leaf(number - 1) else { return nil }
        let join: PageJoin? = PageJoin(
            from: earlier.paragraphs, to: later.paragraphs, arePagesFixed: book.format.hasFixedPages)
        cuts.updateValue(join, forKey: number)
        return join
    }

    /// Nil if it cannot be read, or there is no such page.
    private func leaf(_ number: Int) throws -> Leaf? {
        guard number >= 1, number <= book.pageCount else { return nil }
        if leaves[number] == nil {
            try Cancellation.check()
            leaves[number] = try Failure.catching { try book.page(number) }.map {
                Leaf(page: $0, paragraphs: $0.text.paragraphs(onPage: number))
            }
        }
        return try? leaves[number]?.get()
    }
}
