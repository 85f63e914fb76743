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
        var (width, height) = (0.0, 0.0)
        poppler.poppler_page_get_size(handle, &width, &height)
        return (width, height)
    }

    var fragments: [Fragment] {
        guard let text = poppler.poppler_page_get_text(handle) else { return [] }
        defer { poppler.g_free(text) }
        var rectangles: UnsafeMutablePointer<PopplerRectangle>?
        var count: guint = 0
        guard poppler.poppler_page_get_text_layout(handle, &rectangles, &count) != 0 else { return [] }
        defer { poppler.g_free(rectangles) }
        let glyphs = Glyph.upright(
            text: UnsafeRawBufferPointer(start: text, count: strlen(text)),
            rectangles: UnsafeBufferPointer(start: rectangles, count: Int(count)))
        return Fragment.split(glyphs)
    }

    func draw(in context: OpaquePointer?) { poppler.poppler_page_render(handle, context) }
}
