import CPoppler
import Glibc
import Support
import TextTools

/// One page of an open PDF.
final class PopplerPage {
    private static let longestLabel: Int = 40
    private static let mostLinks: Int = 2000

    /// For messages: "page 3 of book.pdf".
    let name: String
    let poppler: Poppler
    let handle: OpaquePointer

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

    var fragments: [Fragment] { lines { [] }.fragments }

    /// In poppler's own order, and not sanitized.
    var plainLines: [String] {
        var area: PopplerRectangle = whole
        return poppler.take(poppler.poppler_page_get_text_for_area(handle, &area))?.lines.map(String.init) ?? []
    }

    /// With the page around them, unless their positions are made up.
    /// - Parameter ligatures: Gives those that the file's fonts name.
    func lines(ligatures: () -> Set<[UInt32]>) -> (fragments: [Fragment], area: Box?) {
        var glyphs = select(whole)
        if let vertical = VerticalText(glyphs), glyphs.quarterTurns == 0 { return (vertical.fragments, nil) }
        guard Self.mayBePartial(glyphs) else { return (Fragment.split(glyphs), Box(whole)) }
        glyphs = fullestSelection(after: glyphs).glyphs
        // On a page that is both upside down and right to left, only a selection by lines gets everything.
        let lines = selectLines(whole)
        let printedCount = lines.joined().unicodeScalars.count { $0 != " " }
        if printedCount * 2 > glyphs.count(where: { $0.value > 0x20 }) * 3 { return (Fragment.stack(lines), nil) }
        let area = Box(whole).turnedBack(by: glyphs.quarterTurns)
        glyphs.turnUpright()
        glyphs = RightToLeftPage(glyphs).glyphs(ligatures: ligatures)
        let isRightToLeft = glyphs.count(where: \.isRightToLeft) > glyphs.count(where: \.isCased)
        return (Fragment.split(glyphs, isRightToLeft: isRightToLeft), area)
    }

    /// Its characters where `lines` has them, and where they are drawn.
    func printed(ligatures: () -> Set<[UInt32]>) -> PrintedText {
        func printed(_ glyphs: [Glyph], turnedBy turns: Int) -> [PrintedGlyph] {
            glyphs.map {
                PrintedGlyph(value: $0.value, box: $0.box, shown: $0.box.turned(by: turns), quarterTurns: turns)
            }
        }
        var glyphs = select(whole)
        if let vertical = VerticalText(glyphs), glyphs.quarterTurns == 0 {
            let all = printed(vertical.columns, turnedBy: 1) + printed(vertical.rest, turnedBy: 0)
            return PrintedText(glyphs: all, size: size)
        }
        guard Self.mayBePartial(glyphs) else { return PrintedText(glyphs: printed(glyphs, turnedBy: 0), size: size) }
        glyphs = fullestSelection(after: glyphs).glyphs
        let turns = glyphs.quarterTurns
        glyphs.turnUpright()
        glyphs = RightToLeftPage(glyphs).glyphs(ligatures: ligatures)
        return PrintedText(glyphs: printed(glyphs, turnedBy: turns), size: size)
    }

    /// Its characters where `lines` has them, and where each of the links over them leads.
    func markedGlyphs(in document: OpaquePointer) -> (glyphs: [MarkedGlyph], destinations: [PageLink.Destination]) {
        let first = select(whole)
        var (glyphs, area) = Self.mayBePartial(first) ? fullestSelection(after: first) : (first, whole)
        var marks = [MarkedGlyph.Marks](repeating: MarkedGlyph.Marks(), count: glyphs.count)
        let attributes = poppler.poppler_page_get_text_attributes_for_area(handle, &area)
        defer { poppler.poppler_page_free_text_attributes(attributes) }
        var fonts: [String: MarkedGlyph.Marks] = [:]
        for run in Self.elements(of: attributes, as: PopplerTextAttributes.self) where run.start_index <= run.end_index
        {
            let font = run.font_name.map { String(cString: $0) } ?? ""
            let style = fonts[font] ?? MarkedGlyph.Marks(font: font)
            fonts[font] = style
            for index in (Int(run.start_index)..<Int(run.end_index) + 1).clamped(to: marks.indices) {
                marks[index] = style
            }
        }

        let mappings = poppler.poppler_page_get_link_mapping(handle)
        defer { poppler.poppler_page_free_link_mapping(mappings) }
        let height = size.height
        let links = Self.elements(of: mappings, as: PopplerLinkMapping.self).prefix(Self.mostLinks).compactMap {
            PageLink($0, pageHeight: height, in: document, poppler: poppler)
        }
        // A link that runs over two lines is two annotations.
        let destinations = links.map(\.destination).uniqued()
        for link in links {
            let number = destinations.firstIndex(of: link.destination)
            for index in glyphs.indices where link.covers(glyphs[index].box) { marks[index].link = number }
        }
        glyphs.turnUpright()
        return (zip(glyphs, marks).map { MarkedGlyph(glyph: $0, marks: $1) }, destinations)
    }

    private var whole: PopplerRectangle {
        let (width, height) = size
        return PopplerRectangle(x1: 0, y1: 0, x2: width, y2: height)
    }

    /// Poppler gives text as a mouse would select it. A drag from the top left misses some on a page that is turned
    /// or runs from right to left, so there every corner is tried.
    private static func mayBePartial(_ glyphs: [Glyph]) -> Bool {
        glyphs.isEmpty || glyphs.quarterTurns != 0 || glyphs.contains(where: \.isRightToLeft)
    }

    private func fullestSelection(after first: [Glyph]) -> (glyphs: [Glyph], area: PopplerRectangle) {
        let (width, height) = size
        var best = (glyphs: first, area: whole)
        for (x, y) in [(width, 0), (0, height), (width, height)] {
            let area = PopplerRectangle(x1: x, y1: y, x2: width - x, y2: height - y)
            let other = select(area)
            if other.count > best.glyphs.count { best = (other, area) }
        }
        return best
    }

    static func elements<Element>(of list: UnsafeMutablePointer<GList>?, as type: Element.Type) -> [Element] {
        guard let list else { return [] }
        return sequence(first: list) { $0.pointee.next }.compactMap { $0.pointee.data?.load(as: type) }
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
