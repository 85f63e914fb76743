import CPoppler
import Model
import Support

/// The highlights and notes of one page, to read and to change in memory.
final class PopplerAnnotations {
    static let mostPerPage: Int = 2000
    private static let mostLines: Int = 1000
    /// In points.
    private static let noteSize: Double = 20
    private static let markTypes: [PopplerAnnotType] = [
        POPPLER_ANNOT_HIGHLIGHT, POPPLER_ANNOT_UNDERLINE, POPPLER_ANNOT_SQUIGGLY, POPPLER_ANNOT_STRIKE_OUT,
    ]

    private let page: PopplerPage
    private let number: Int
    private let poppler: Poppler
    private let list: UnsafeMutablePointer<GList>?
    /// In the file's order, without those that are hidden.
    private let mappings: [PopplerAnnotMapping]

    init(of page: PopplerPage, number: Int) {
        let poppler: Poppler = page.poppler
        self.page = page
        self.number = number
        self.poppler = poppler
        list = poppler.poppler_page_get_annot_mapping(page.handle)
        mappings = PopplerPage.elements(of: list, as: PopplerAnnotMapping.self).filter {
            let type: PopplerAnnotType = poppler.poppler_annot_get_annot_type($0.annot)
            return (Self.markTypes.contains(type) || type == POPPLER_ANNOT_TEXT || type == POPPLER_ANNOT_FREE_TEXT)
                && poppler.poppler_annot_get_flags($0.annot).rawValue & POPPLER_ANNOT_FLAG_HIDDEN.rawValue == 0
        }
    }

    deinit { poppler.poppler_page_free_annot_mapping(list) }

    var count: Int { mappings.count }

    /// The first `mostPerPage`.
    var markups: [PDFMarkup] {
        let turns: Int = quarterTurns
        var seen: [String: Int] = [:]
        return mappings.prefix(Self.mostPerPage).map { mapping in
            let type: PopplerAnnotType = poppler.poppler_annot_get_annot_type(mapping.annot)
            let isMark: Bool = Self.markTypes.contains(type)
            let whole: Box = rectangle(of: mapping.annot)
            let lines: [Box] = isMark ? quadrilaterals(of: mapping.annot).nonEmpty ?? [whole] : []
            // A note can be dragged about, so its name is the surer sign. A mark stays on its words.
            let name: String? = isMark ? nil : poppler.take(poppler.poppler_annot_get_name(mapping.annot))?.nonEmpty
            let corners: [Double] = (isMark ? lines : [whole]).flatMap {
                [$0.left, $0.bottom] + (isMark ? [$0.right] : [])
            }
            let sign: String = "\(number) \(type.rawValue) \(name ?? "\(corners.map { Int($0.rounded()) })")"
            seen[sign, default: 0] += 1
            return PDFMarkup(
                key: String(Digest.of("\(sign) \(seen[sign] ?? 0)").prefix(16)), area: shown(whole, turnedBy: turns),
                boxes: lines.map { shown($0, turnedBy: turns) }, tint: tint(of: mapping.annot),
                comment: poppler.take(poppler.poppler_annot_get_contents(mapping.annot)) ?? "",
                modified: poppler.take(poppler.poppler_annot_get_modified(mapping.annot)).flatMap(
                    Timestamp.init(pdfDate:)))
        }
    }

    func apply(_ changes: [PageMarks.Change]) {
        guard !changes.isEmpty else { return }
        let byKey = Dictionary(zip(markups.map(\.key), mappings.map(\.annot))) { first, _ in first }
        for change in changes {
            guard let annotation = byKey[change.key] else { continue }
            if let colour = change.colour { setColour(colour, of: annotation) }
            if let note = change.note { poppler.poppler_annot_set_contents(annotation, note) }
            if change.removes { poppler.poppler_page_remove_annot(page.handle, annotation) }
        }
    }

    /// Poppler takes the page as it is drawn, but with its origin at the bottom.
    func add(_ additions: [PageMarks.Addition], in document: OpaquePointer) {
        let size: (width: Double, height: Double) = page.size
        var noteTops: [Double] = []
        for addition in additions {
            let boxes: [Box] = addition.areas.map { $0.box(onPageOf: size) }
            let made: OpaquePointer?
            if addition.colour == nil {
                var top: Double = min(boxes.first?.top ?? Self.noteSize, size.height - Self.noteSize)
                for taken in noteTops.sorted() where abs(taken - top) < Self.noteSize { top = taken + Self.noteSize }
                top = max(0, min(top, size.height - Self.noteSize))
                noteTops.append(top)
                var place = PopplerRectangle(
                    x1: 4, y1: size.height - top - Self.noteSize, x2: 4 + Self.noteSize, y2: size.height - top)
                made = poppler.poppler_annot_text_new(document, &place)
            } else {
                guard let first = boxes.first else { continue }
                let hull: Box = boxes.reduce(first) { $0.union($1) }
                var place = PopplerRectangle(
                    x1: hull.left, y1: size.height - hull.bottom, x2: hull.right, y2: size.height - hull.top)
                let lines: [PopplerQuadrilateral] = zip(boxes, addition.areas).map {
                    Self.quadrilateral(of: $0, quarterTurns: $1.quarterTurns, pageHeight: size.height)
                }
                let array = poppler.g_array_new(0, 0, guint(MemoryLayout<PopplerQuadrilateral>.stride))
                defer { poppler.g_array_unref(array) }
                _ = poppler.g_array_append_vals(array, lines, guint(lines.count))
                made = poppler.poppler_annot_text_markup_new_highlight(document, &place, array)
            }
            defer { poppler.g_object_unref(UnsafeMutableRawPointer(made)) }
            setColour(addition.colour ?? .yellow, of: made)
            if !addition.note.isEmpty { poppler.poppler_annot_set_contents(made, addition.note) }
            poppler.poppler_annot_set_flags(made, POPPLER_ANNOT_FLAG_PRINT)
            poppler.poppler_page_add_annot(page.handle, made)
        }
    }

    /// Poppler does not tell a page's rotation. It shows in how it has turned the annotations' rectangles.
    private var quarterTurns: Int {
        let height: Double = page.size.height
        let errors: [Double] = (0..<4).map { turns in
            mappings.prefix(Self.mostPerPage).reduce(0) { sum, mapping in
                let ours: Box = shown(rectangle(of: mapping.annot), turnedBy: turns)
                let theirs: Box = Box(mapping.area)
                return sum + abs(ours.left - theirs.left) + abs(ours.right - theirs.right)
                    + abs(ours.top - (height - theirs.bottom)) + abs(ours.bottom - (height - theirs.top))
            }
        }
        return errors.firstIndex { $0 <= (errors.min() ?? 0) + 0.01 } ?? 0
    }

    /// - Parameter box: From the bottom left of the page before it is rotated.
    private func shown(_ box: Box, turnedBy turns: Int) -> Box {
        let size: (width: Double, height: Double) = page.size
        let upright: (width: Double, height: Double) = turns.isMultiple(of: 2) ? size : (size.height, size.width)
        return box.flipped(inPageOfHeight: upright.height).turned(by: turns, onPageOf: upright)
    }

    private func rectangle(of annotation: OpaquePointer?) -> Box {
        var rectangle = PopplerRectangle()
        poppler.poppler_annot_get_rectangle(annotation, &rectangle)
        return Box(rectangle)
    }

    private func quadrilaterals(of annotation: OpaquePointer?) -> [Box] {
        guard let array = poppler.poppler_annot_text_markup_get_quadrilaterals(annotation) else { return [] }
        defer { poppler.g_array_unref(array) }
        let start = UnsafeRawPointer(array.pointee.data)?.assumingMemoryBound(to: PopplerQuadrilateral.self)
        return UnsafeBufferPointer(start: start, count: min(Int(array.pointee.len), Self.mostLines)).map {
            Box(PopplerRectangle(x1: $0.p1.x, y1: $0.p1.y, x2: $0.p2.x, y2: $0.p2.y))
                .union(Box(PopplerRectangle(x1: $0.p3.x, y1: $0.p3.y, x2: $0.p4.x, y2: $0.p4.y)))
        }
    }

    private func tint(of annotation: OpaquePointer?) -> Tint? {
        guard let colour = poppler.poppler_annot_get_color(annotation) else { return nil }
        defer { poppler.g_free(colour) }
        let (red, green, blue) = (colour.pointee.red, colour.pointee.green, colour.pointee.blue)
        return Tint(red: UInt8(red >> 8), green: UInt8(green >> 8), blue: UInt8(blue >> 8))
    }

    private func setColour(_ colour: Annotation.Colour, of annotation: OpaquePointer?) {
        let tint = Tint(colour)
        var wide = PopplerColor(
            red: UInt16(tint.red) * 257, green: UInt16(tint.green) * 257, blue: UInt16(tint.blue) * 257)
        poppler.poppler_annot_set_color(annotation, &wide)
    }

    /// Viewers expect the top left, top right, bottom left and bottom right of the text as it is read.
    private static func quadrilateral(of box: Box, quarterTurns: Int, pageHeight: Double) -> PopplerQuadrilateral {
        let clockwise: [PopplerPoint] = [
            (box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom),
        ].map { PopplerPoint(x: $0, y: pageHeight - $1) }
        let corners: [PopplerPoint] = [0, 1, 3, 2].map { clockwise[($0 + quarterTurns) % 4] }
        return PopplerQuadrilateral(p1: corners[0], p2: corners[1], p3: corners[2], p4: corners[3])
    }
}
