import Support
import TextTools

/// How the first paragraph of a page goes on from one on the page before.
package struct PageJoin: Equatable, Sendable {
    package enum Seam: Sendable { case space, nothing, droppingHyphen }

    static let mostFootnotes: Int = 8
    /// A book may be one paragraph. Breaking that every so many pages keeps a jump quick.
    private static let mostPagesJoined: Int = 16
    /// What a break cuts ends with a full line, so something shorter is a label or a caption.
    private static let narrowestLine: Int = 30
    private static let fewestWords: Int = 4
    /// Before a capital, only this much is surely running text.
    private static let narrowestBeforeCapital: Int = 120

    /// Which paragraph of the earlier page was cut. Footnotes may stand under it.
    package let paragraph: Int
    package let seam: Seam

    /// The join that a reader shows before a page.
    /// - Parameter cut: What the break before any page has cut.
    package static func shown(
        before page: Int, cut: (Int) throws -> PageJoin?, paragraphCount: (Int) throws -> Int?
    ) rethrows -> PageJoin? {
        guard let join = try cut(page) else { return nil }
        guard join.paragraph == 0, try cut(page - 1) != nil else { return join }
        // The paragraph runs right through the page before.
        return try paragraphCount(page - 1) == 1 && page % mostPagesJoined != 0 ? join : nil
    }

    /// Nil if the break falls between paragraphs.
    /// - Parameter arePagesFixed: Such pages do not say what was cut, so the text is judged.
    package init?(from earlier: [PageText.Paragraph], to later: [PageText.Paragraph], arePagesFixed: Bool) {
        guard let last = earlier.last, let rest = later.first, !rest.isBlank else { return nil }
        if rest.continuesPrevious && !last.isBlank {
            paragraph = earlier.count - 1
            seam = last.endsInWordBreak ? .nothing : .space
            return
        }
        guard arePagesFixed, rest.kind == .paragraph else { return nil }
        let notes = earlier.reversed().prefix(Self.mostFootnotes).prefix {
            Self.mayBeFootnote($0.kind, beginning: $0.glyphs.prefix(4).map(\.character))
        }.count
        for index in [earlier.count - 1 - notes, earlier.count - 1].uniqued() where index >= 0 {
            guard [.paragraph, .quotation, .listItem].contains(earlier[index].kind),
                let found = Self.seam(between: earlier[index].text, and: rest.text, among: earlier + later)
            else { continue }
            paragraph = index
            seam = found
            return
        }
        return nil
    }

    static func mayBeFootnote(_ kind: PageText.Block.Kind, beginning start: [Character]) -> Bool {
        let sign = start.prefix { $0.isNumber || "*∗†‡".contains($0) }
        // The number of a list's item has a stop or a bracket after it.
        return [.paragraph, .listItem].contains(kind) && !sign.isEmpty
            && start[safe: sign.count].map { $0.isWhitespace || $0.isLetter } == true
    }

    private static func seam(between head: String, and tail: String, among all: [PageText.Paragraph]) -> Seam? {
        guard let last = head.last, let first = tail.first(where: { !"(“‘\"«".contains($0) }) else { return nil }
        if "-‐".contains(last), head.dropLast().last?.isLetter == true, first.isLetter || first.isNumber {
            let start = String(head.dropLast().reversed().prefix(while: \.isLetter).reversed())
            let compound = start + "-" + tail.prefix(while: \.isLetter)
            let isCompound =
                !first.isLetter || first.isUppercase != head.dropLast().last?.isUppercase
                || all.contains { $0.text.contains(compound) }
            return isCompound ? .nothing : .droppingHyphen
        }
        let ending = head.last { !")]”’\"'»」』）".contains($0) } ?? last
        guard !".!?:…。！？：؟".contains(ending), first.isLetter,
            head.displayWidth >= narrowestLine || head.split(separator: " ").count >= fewestWords
        else { return nil }
        if first.isUppercase {
            guard head.displayWidth >= narrowestBeforeCapital, last.isLowercase || ",;".contains(last),
                tail.displayWidth >= narrowestLine || tail.last?.isPunctuation == true
            else { return nil }
        }
        return last == "—" || first.unicodeScalars.first?.isWrittenWithoutSpaces == true ? .nothing : .space
    }
}

extension PageText.Paragraph {
    package mutating func append(_ rest: PageText.Paragraph, as join: PageJoin) {
        switch join.seam {
        case .space:
            var space = PageText.Glyph(" ", at: glyphs.last?.point)
            space.look = glyphs.last?.look.intersection(.code) ?? []
            glyphs.append(space)
        case .droppingHyphen: _ = glyphs.popLast()
        case .nothing: break
        }
        let start = glyphs.count
        glyphs += rest.glyphs
        if let first = glyphs[start...].firstIndex(where: { !$0.isSpace }) { glyphs[first].beginsPage = true }
        endsInWordBreak = rest.endsInWordBreak
    }
}
