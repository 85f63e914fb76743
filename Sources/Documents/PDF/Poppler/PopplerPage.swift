import CPoppler
import Glibc
import Support
import TextTools

/// One page of an open PDF.
final class PopplerPage {
    private static let longestLabel: Int = 40

    /// For messages: "page 3 of book.pdf".
    let name: String
    let poppler: Poppler
    private let handle: OpaquePointer

    init(owning handle: OpaquePointer, name: String, poppler: Poppler) {
        self.handle = handle
        self.name = name
        self.poppler = poppler
    }

    deinit { poppler.g_object_unref(UnsafeMutableRawPointer(handle)) }

    var label: String? {
        poppler.take(poppler.poppler_page_get_label(handle))?.singleLine(atMost: Self.longestLabel).nonEmpty
    }

    /// In points, after rotation.
    var size: (width: Double, height: Double) {
        var width = 0.0
        var height = 0.0
        poppler.poppler_page_get_size(handle, &width, &height)
        return (width, height)
    }

    /// Poppler gives text as a mouse would select it. A drag from the top left misses some on a page that is turned
    /// or runs from right to left, so there every corner is tried.
    var fragments: [Fragment] {
        let (width, height) = size
        let whole = PopplerRectangle(x1: 0, y1: 0, x2: width, y2: height)
        var glyphs = select(whole)
        if let vertical = VerticalText(glyphs), glyphs.quarterTurns == 0 { return vertical.fragments }
        guard glyphs.isEmpty || glyphs.quarterTurns != 0 || glyphs.contains(where: \.isRightToLeft) else {
            return Fragment.split(glyphs)
        }
        for (x, y) in [(width, 0), (0, height), (width, height)] {
            let other = select(PopplerRectangle(x1: x, y1: y, x2: width - x, y2: height - y))
            if other.count > glyphs.count { glyphs = other }
        }
        // On a page that is both upside down and right to left, only a selection by lines gets everything.
        let lines = selectLines(whole)
        if lines.joined().unicodeScalars.count * 2 > glyphs.count * 3 { return Fragment.stack(lines) }
        glyphs.turnUpright()
        glyphs.orderWordsFromLeft()
        ArabicLigatures.turn(in: &glyphs)
        return Fragment.split(glyphs)
    }

    /// Poppler has no positions for these.
    private func selectLines(_ area: PopplerRectangle) -> [String] {
        var area = area
        let text = poppler.take(poppler.poppler_page_get_selected_text(handle, POPPLER_SELECTION_LINE, &area))
        // The mark that ends a run of one direction may be all that divides two words.
        let spaced = String(String.UnicodeScalarView((text ?? "").unicodeScalars.map { $0 == "\u{202C}" ? " " : $0 }))
        return spaced.lines.compactMap { String($0).singleLine.nonEmpty }
    }

    private func select(_ area: PopplerRectangle) -> [Glyph] {
        var area = area
        guard let text = poppler.poppler_page_get_text_for_area(handle, &area) else { return [] }
        defer { poppler.g_free(text) }
        var rectangles: UnsafeMutablePointer<PopplerRectangle>?
        var count: guint = 0
        guard poppler.poppler_page_get_text_layout_for_area(handle, &area, &rectangles, &count) != 0 else { return [] }
        defer { poppler.g_free(rectangles) }
        return [Glyph](
            text: UnsafeRawBufferPointer(start: text, count: strlen(text)),
            rectangles: UnsafeBufferPointer(start: rectangles, count: Int(count)))
    }

    func draw(in context: OpaquePointer?) { poppler.poppler_page_render(handle, context) }
}
