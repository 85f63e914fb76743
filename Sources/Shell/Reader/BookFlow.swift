import Model
import Support
import TextTools

/// A book as one long column of lines, of which only the pages that are looked at are laid out.
///
/// A paragraph that a break cut is laid out whole, with the page on which it begins. So a page's lines depend only on
/// its neighbours, and are the same however it was reached.
final class BookFlow {
    /// It holds for one layout only.
    struct Position: Equatable, Comparable {
        let page: Int
        let line: Int

        static func < (left: Position, right: Position) -> Bool { (left.page, left.line) < (right.page, right.line) }
    }

    private struct Section {
        var lines: [PageText.Line] = []
        var matches: [ClosedRange<TextPoint>] = []
    }

    private static let mostKept: Int = 100

    let pages: BookPages
    let layout: PageLayout
    private let highlighter: Highlighter?
    private let seeksPhrase: Bool
    private var sections: [Int: Section] = [:]

    init(_ pages: BookPages, layout: PageLayout, marking sought: [Query.Text] = []) {
        self.pages = pages
        self.layout = layout
        highlighter = sought.nonEmpty.map { Highlighter($0) }
        seeksPhrase = sought.contains { $0.words.count > 1 }
    }

    /// The line that shows a point, or else the nearest text after it on its page, or else the page's last.
    func position(of point: TextPoint) -> Position {
        var after: (point: TextPoint, position: Position)?
        var last: (point: TextPoint, position: Position)?
        for page in holders(of: point.page) {
            for (number, line) in section(page).lines.enumerated() {
                for case let shown? in line.glyphs.map(\.point) where shown.page == point.page {
                    let found = (shown, Position(page: page, line: number))
                    if shown >= point && after.map({ shown < $0.point }) != false { after = found }
                    if last.map({ shown > $0.point }) != false { last = found }
                }
            }
        }
        return (after ?? last)?.position ?? Position(page: holders(of: point.page)[0], line: 0)
    }

    /// It stops at the book's ends.
    func position(_ start: Position, movedBy distance: Int) -> Position {
        var position = start
        for _ in 0..<abs(distance) {
            guard let next = distance > 0 ? self.position(after: position) : self.position(before: position) else {
                break
            }
            position = next
        }
        return position
    }

    /// Fewer at the book's end.
    func lines(from start: Position, count: Int) -> [PageText.Line] {
        sequence(first: start, next: position(after:)).prefix(count).compactMap {
            section($0.page).lines[safe: $0.line]
        }
    }

    /// Those that begin on the page, in order.
    func matches(onPage page: Int) -> [ClosedRange<TextPoint>] {
        holders(of: page).flatMap { section($0).matches }.filter { $0.lowerBound.page == page }
    }

    private func position(after position: Position) -> Position? {
        if position.line + 1 < section(position.page).lines.count {
            return Position(page: position.page, line: position.line + 1)
        }
        return (position.page..<pages.count).first { !section($0 + 1).lines.isEmpty }
            .map { Position(page: $0 + 1, line: 0) }
    }

    private func position(before position: Position) -> Position? {
        if position.line > 0 { return Position(page: position.page, line: position.line - 1) }
        return (1..<position.page).last { !section($0).lines.isEmpty }
            .map { Position(page: $0, line: section($0).lines.count - 1) }
    }

    /// The pages among whose lines the text of a page is.
    private func holders(of page: Int) -> [Int] {
        guard join(before: page) != nil else { return [page] }
        return [(1..<page).last { !section($0).lines.isEmpty } ?? 1, page]
    }

    private func section(_ page: Int) -> Section {
        if let known = sections[page] { return known }
        if sections.count >= Self.mostKept { sections = [:] }
        let isJoined = join(before: page) != nil
        var paragraphs = wholeParagraphs(beginningOn: page, isJoined: isJoined)
        var section = Section()
        if !isJoined && paragraphs.allSatisfy(\.isBlank) {
            paragraphs = [PageText.Paragraph(notice: notice(forPage: page), forPage: page)]
        }
        section.matches = mark(&paragraphs, ofPage: page)
        if let first = paragraphs.first, page > 1 {
            var gap = PageText.Line.blank
            gap.pageMark = isJoined ? nil : page
            if !isJoined && first.isHeading { section.lines.append(.blank) }
            if !isJoined || !first.followsClosely { section.lines.append(gap) }
        }
        section.lines += layout.typesetter.lines(of: paragraphs)
        sections[page] = section
        return section
    }

    /// A phrase may run over a break that cuts no paragraph, so the neighbours are searched with them.
    private func mark(_ paragraphs: inout [PageText.Paragraph], ofPage page: Int) -> [ClosedRange<TextPoint>] {
        guard let highlighter else { return [] }
        guard seeksPhrase else { return paragraphs.markMatches(of: highlighter) }
        let before = join(before: page) == nil ? pages[page - 1]?.paragraphs.suffix(1) ?? [] : []
        let after = join(before: page + 1) == nil ? pages[page + 1]?.paragraphs.prefix(1) ?? [] : []
        var all = Array(before + paragraphs + after)
        let matches = all.markMatches(of: highlighter)
        paragraphs = all.dropFirst(before.count).dropLast(after.count)
        let end = after.isEmpty ? Int.max : page + 1
        return matches.filter { (page..<end).contains($0.lowerBound.page) }
    }

    private func wholeParagraphs(beginningOn page: Int, isJoined: Bool) -> [PageText.Paragraph] {
        var paragraphs = pages[page]?.paragraphs ?? []
        if isJoined && paragraphs.count == 1 { return [] }
        if let cut = join(before: page + 1)?.paragraph, paragraphs.indices.contains(cut) {
            var next = page + 1
            while let join = join(before: next), let rest = pages[next]?.paragraphs, let first = rest.first {
                paragraphs[cut].append(first, as: join)
                if rest.count > 1 { break }
                next += 1
            }
        }
        return Array(paragraphs.dropFirst(isJoined ? 1 : 0))
    }

    private func join(before page: Int) -> PageJoin? {
        PageJoin.shown(before: page, cut: cut(before:)) { pages[$0]?.paragraphs.count }
    }

    private func cut(before page: Int) -> PageJoin? {
        guard let later = pages[page]?.paragraphs, let earlier = pages[page - 1]?.paragraphs else { return nil }
        return PageJoin(from: earlier, to: later, arePagesFixed: pages.areFixed)
    }

    private func notice(forPage page: Int) -> String {
        if let failure = pages.failures[page] {
            return failure.kind == .cancelled
                ? "Page \(page) was not read. Any key tries again." : "Could not read page \(page): \(failure.reason)."
        }
        return "Page \(page) has no text" + (pages.areFixed ? ". The key i shows it, and `ocr` reads a scan." : ".")
    }
}
