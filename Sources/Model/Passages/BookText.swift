import Support
import TextTools

/// Some consecutive pages of a book, character by character, as a `Locator` counts.
package final class BookText {
    /// In scalars, on each side of a passage.
    private static let contextLength: Int = 48

    package let format: FileFormat
    let pages: [Page]
    private let navigation: Navigation
    private var flatPages: [Int: [Unicode.Scalar]] = [:]

    package init(_ pages: [Page], of format: FileFormat, navigation: Navigation = Navigation()) {
        self.pages = pages
        self.format = format
        self.navigation = navigation
    }

    /// With no stretches it is a bookmark's.
    package func anchor(at start: TextPoint, covering stretches: [Range<TextPoint>] = []) -> Anchor {
        let last: TextPoint? = stretches.last.map {
            TextPoint(page: $0.upperBound.page, offset: $0.upperBound.offset - 1)
        }
        let top: Int = page(start.page)?.text.topBlock ?? 0
        return Anchor(
            format: format, start: start, stretches: stretches,
            printedPages: printedPage(at: start).map { [$0, last.flatMap(printedPage) ?? $0].uniqued() } ?? [],
            section: navigation.section(atPage: start.page, block: max(block(at: start), top))?.title)
    }

    /// With a line for each paragraph.
    package func text(in stretches: [Range<TextPoint>]) -> String {
        var text: String = ""
        var last: TextPoint?
        for stretch in byPage(stretches) {
            let start: TextPoint = stretch.lowerBound
            if let last {
                switch last.page == start.page ? nil : seam(after: last, before: start.page) {
                case nil: text += "\n"
                case .space?: text += " "
                case .droppingHyphen?: _ = text.popLast()
                case .nothing?: break
                }
            }
            text += Self.tidied(scalars(ofPage: start.page)[start.offset..<stretch.upperBound.offset])
            last = stretch.upperBound
        }
        return text.trimmed
    }

    /// Nil if there is nothing to see in them.
    package func quote(of stretches: [Range<TextPoint>], rivalAgreement: Int? = nil) -> Locator.Quote? {
        let parts: [Range<TextPoint>] = byPage(stretches)
        guard let start = parts.first?.lowerBound, let end = parts.last?.upperBound else { return nil }
        let before: [Unicode.Scalar] =
            scalars(ofPage: start.page - 1) + scalars(ofPage: start.page).prefix(start.offset)
        let after = Array(scalars(ofPage: end.page).dropFirst(end.offset)) + scalars(ofPage: end.page + 1)
        return Locator.Quote(
            before: String(Self.tidied(before[...]).unicodeScalars.suffix(Self.contextLength)),
            passage: text(in: parts),
            after: String(Self.tidied(after[...]).unicodeScalars.prefix(Self.contextLength)),
            rivalAgreement: rivalAgreement)
    }

    /// A few whole words of the page on either side, to show with a passage.
    package func excerpt(around stretches: [Range<TextPoint>], reach: Int) -> (before: String, after: String) {
        guard let start = stretches.first?.lowerBound, let end = stretches.last?.upperBound else { return ("", "") }
        func flat(_ scalars: ArraySlice<Unicode.Scalar>) -> [Unicode.Scalar] {
            scalars.filter { $0 != PageText.wordBreak }.map { $0.properties.isWhitespace ? " " : $0 }
        }
        let before: [Unicode.Scalar] = flat(scalars(ofPage: start.page).prefix(start.offset))
        let after: [Unicode.Scalar] = flat(scalars(ofPage: end.page).dropFirst(end.offset))
        var lead = before.suffix(reach)
        var tail = after.prefix(reach)
        if before.count > reach { lead = ["…"] + (lead.firstIndex(of: " ").map { lead[($0 + 1)...] } ?? lead) }
        if after.count > reach { tail = (tail.lastIndex(of: " ").map { tail[..<$0] } ?? tail) + ["…"] }
        return (String(String.UnicodeScalarView(lead)), String(String.UnicodeScalarView(tail)))
    }

    /// Cut at the ends of pages, and trimmed to what can be seen.
    package func byPage(_ stretches: [Range<TextPoint>]) -> [Range<TextPoint>] {
        guard let first = pages.first?.number, let last = pages.last?.number else { return [] }
        return stretches.flatMap { stretch -> [Range<TextPoint>] in
            let start: TextPoint = stretch.lowerBound
            let end: TextPoint = stretch.upperBound
            return stride(from: max(first, start.page), through: min(last, end.page), by: 1).compactMap { page in
                let part = scalars(ofPage: page).prefix(page == end.page ? max(0, end.offset) : .max)
                    .dropFirst(page == start.page ? max(0, start.offset) : 0)
                guard let from = part.firstIndex(where: Self.isSeen), let to = part.lastIndex(where: Self.isSeen) else {
                    return nil
                }
                return TextPoint(page: page, offset: from)..<TextPoint(page: page, offset: to + 1)
            }
        }
    }

    /// Stretches that end at letters, with the signs that the passage has before its first and after its last.
    func widened(_ stretches: [Range<TextPoint>], toFit passage: String) -> [Range<TextPoint>] {
        let letters = Letters(passage)
        let own = Array(passage.unicodeScalars)
        let leading: [Unicode.Scalar] = own.prefix(Int(letters.offsets.first ?? 0)).filter(Self.isSeen).reversed()
        let trailing: [Unicode.Scalar] = own.dropFirst(Int(letters.offsets.last ?? 0) + 1).filter(Self.isSeen)
        return stretches.enumerated().map { number, stretch in
            let page: Int = stretch.lowerBound.page
            let all: [Unicode.Scalar] = scalars(ofPage: page)
            var end: Int = stretch.upperBound.offset
            while all[safe: end]?.properties.isGraphemeExtend == true { end += 1 }
            let start: Int = stretch.lowerBound.offset
            let back: Int = Self.reach(of: number == 0 ? leading : nil, along: all[..<start].reversed())
            let on: Int = Self.reach(of: number == stretches.count - 1 ? trailing : nil, along: all[end...])
            return TextPoint(page: page, offset: start - back)..<TextPoint(page: page, offset: end + on)
        }
    }

    /// Where a passage without letters stands between two points.
    func stretch(ofSigns passage: String, in gap: Range<TextPoint>) -> Range<TextPoint>? {
        let signs: [Unicode.Scalar] = passage.unicodeScalars.filter(Self.isSeen)
        for part in byPage([gap]) {
            let page: Int = part.lowerBound.page
            let all = scalars(ofPage: page)[part.lowerBound.offset..<part.upperBound.offset]
            guard let start = all.firstIndex(where: { Self.isSeen($0) && Self.reach(of: signs, along: [$0]) > 0 })
            else {
                continue
            }
            let end: Int = start + Self.reach(of: signs, along: all[start...])
            return TextPoint(page: page, offset: start)..<TextPoint(page: page, offset: end)
        }
        return nil
    }

    /// How far the text has these signs. With nil, how far its paragraph goes on without a letter.
    private static func reach(of signs: [Unicode.Scalar]?, along text: some Collection<Unicode.Scalar>) -> Int {
        var rest: ArraySlice<Unicode.Scalar>? = signs?[...]
        var reach: Int = 0
        for (number, scalar) in text.enumerated() {
            if scalar == "\n" || rest?.isEmpty == true { break }
            guard isSeen(scalar) else { continue }
            let fits: Bool =
                rest?.popFirst().map {
                    String($0).folded == String(scalar).folded
                        || ($0.properties.isQuotationMark && scalar.properties.isQuotationMark)
                } ?? (Letters(String(scalar)).count == 0)
            guard fits else { break }
            reach = number + 1
        }
        return reach
    }

    /// Nil if the page begins with a new paragraph.
    private func seam(after end: TextPoint, before next: Int) -> PageJoin.Seam? {
        guard next == end.page + 1, let earlier = page(end.page), let later = page(next) else { return nil }
        let paragraphs: [PageText.Paragraph] = earlier.text.paragraphs(onPage: end.page)
        guard
            let join = PageJoin(
                from: paragraphs, to: later.text.paragraphs(onPage: next), arePagesFixed: format.hasFixedPages),
            paragraphs.lastIndex(where: { $0.glyphs.first?.point ?? end < end }) == join.paragraph
        else { return nil }
        return join.seam
    }

    private func printedPage(at point: TextPoint) -> String? {
        guard !format.hasFixedPages else { return page(point.page)?.label.nonEmpty }
        let block: Int = block(at: point)
        return navigation.printedPages.last { ($0.page, $0.block) <= (point.page, block) }?.label.nonEmpty
    }

    private func block(at point: TextPoint) -> Int {
        scalars(ofPage: point.page).prefix(max(0, point.offset)).count { $0 == "\n" }
    }

    private func page(_ number: Int) -> Page? { pages[safe: number - (pages.first?.number ?? 1)] }

    /// A line feed ends each block, and a margin is all `wordBreak`, which is never seen.
    private func scalars(ofPage number: Int) -> [Unicode.Scalar] {
        if let known = flatPages[number] { return known }
        var all: [Unicode.Scalar] = []
        for block in page(number)?.text.blocks ?? [] {
            if block.kind == .margin {
                all += repeatElement(PageText.wordBreak, count: block.text.unicodeScalars.count)
            } else {
                all += block.text.unicodeScalars
            }
            all.append("\n")
        }
        flatPages[number] = all
        return all
    }

    private static func isSeen(_ scalar: Unicode.Scalar) -> Bool {
        scalar.isASCII ? scalar.value > 0x20 : scalar != PageText.wordBreak && !scalar.properties.isWhitespace
    }

    private static func tidied(_ scalars: ArraySlice<Unicode.Scalar>) -> String {
        scalars.filter { $0 != PageText.wordBreak }.split(separator: "\n").map {
            String(String.UnicodeScalarView($0.map { $0 == "\t" ? " " : $0 }))
        }.joined(separator: "\n")
    }
}
