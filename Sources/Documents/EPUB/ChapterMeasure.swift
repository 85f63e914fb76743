import Markup
import Model
import TextTools

/// How much text a chapter file and each of its pages have, by which a point in the file is given its page.
struct ChapterMeasure {
    private static let unseen: [String] = ["script", "style"]

    private let body: MarkupElement
    private let bodyLength: Int
    private let pages: ClosedRange<Int>
    private let pageLengths: [Int]

    init?(_ bytes: [UInt8], name: String, pages: ClosedRange<Int>, of book: FlowBook) {
        guard let body = (try? MarkupElement(bytes, as: .xhtml, name: name))?.first("body") else { return nil }
        self.body = body
        self.pages = pages
        bodyLength = Self.length(of: body.text(without: Self.unseen))
        pageLengths = pages.map { book.page($0).text.blocks.reduce(0) { $0 + Self.length(of: $1.text) } }
    }

    /// - Parameter steps: As an EPUB CFI counts from the body.
    func page(at steps: [Int]) -> Int? {
        guard let before = body.text(before: steps, without: Self.unseen) else { return nil }
        var rest: Int = Self.length(of: before) * pageLengths.reduce(0, +) / max(1, bodyLength)
        return zip(pages, pageLengths).first { _, length in
            rest -= length
            return rest < 0
        }?.0 ?? pages.upperBound
    }

    private static func length(of text: String) -> Int { text.utf8.count { !$0.isSpace } }
}
