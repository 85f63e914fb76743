import Model
import Support
import TextTools

/// What a file of KOReader's says of its book's layout.
struct KOReaderLayout {
    /// The first version of its engine that counts every item of an EPUB's spine.
    private static let wholeSpineVersion: Int = 20_240_114
    static let pages: ClosedRange<Int> = 1...Int(Int32.max)

    let format: FileFormat
    let pageCount: Int?
    private let countsOnlyXHTML: Bool

    init(format: FileFormat, pageCount: Int?, engineVersion: Int? = nil) {
        self.format = format
        self.pageCount = pageCount.flatMap { Self.pages.contains($0) ? $0 : nil }
        countsOnlyXHTML = engineVersion ?? .max < Self.wholeSpineVersion
    }

    func chapter(at xpointer: String?) -> Spine.Reference? {
        format == .epub ? xpointer.flatMap { Spine.Reference(xpointer: $0, countsOnlyXHTML: countsOnlyXHTML) } : nil
    }

    /// - Parameters:
    ///   - marks: In reading order.
    ///   - key: What names a mark.
    func entries(for marks: [KOReaderMark], key: (KOReaderMark) -> String) -> [ImportedNotes.Entry] {
        let pages: [Int?] = marks.map { $0.page.flatMap { Self.pages.contains($0) ? $0 : nil } }
        let counts: [Int?: Int] = pages.reduce(into: [:]) { $0[$1, default: 0] += 1 }
        var seen: [Int?: Int] = [:]
        return zip(marks, pages).map { mark, page in
            let quote: Locator.Quote? = Locator.Quote(given: mark.passage)
            // Those of one page are spread over it, so that they keep their order while the book has no file.
            let share: Double = quote == nil ? 0 : Double(seen[page] ?? 0) / Double(counts[page] ?? 1)
            seen[page, default: 0] += 1
            let fraction: Double? = page.flatMap { page in
                pageCount.map { min(1, (Double(page - 1) + share) / Double($0)) }
            }
            var entry = ImportedNotes.Entry(
                key: key(mark),
                at: Locator(
                    format: format, part: format.hasFixedPages ? page ?? 0 : 0, fraction: fraction, quote: quote),
                note: mark.note, colour: mark.colour.flatMap(Annotation.Colour.nearest(to:)), added: mark.added)
            entry.changed = mark.changed
            entry.chapter = chapter(at: mark.start)
            entry.devicePlace = Annotation.DevicePlace(
                location: format == .epub ? entry.chapter?.index : page, label: mark.label, section: mark.section)
            entry.extent =
                mark.start.isEmpty
                ? page.map { ImportedNotes.Extent(page: String($0)) }
                : ImportedNotes.Extent(start: mark.start, end: mark.end.nonEmpty ?? mark.start)
            entry.line = mark.line
            return entry
        }
    }
}

extension Spine.Reference {
    /// From `/body/DocFragment[11]/body/p[3]/text().42`, or from `#_doc_fragment_10_ c37`, which counts from 0.
    package init?(xpointer: String, countsOnlyXHTML: Bool = false) {
        func number(after start: String) -> Int? {
            guard xpointer.hasPrefix(start) else { return nil }
            return Int32(xpointer.dropFirst(start.count).prefix(while: \.isNumber)).map(Int.init)
        }
        let isFirst: Bool = ["/body/DocFragment/", "/body/DocFragment."].contains(where: xpointer.hasPrefix)
        guard
            let index = isFirst
                ? 0 : number(after: "/body/DocFragment[").map({ $0 - 1 }) ?? number(after: "#_doc_fragment_"),
            index >= 0
        else { return nil }
        self.init(index: index, countsOnlyXHTML: countsOnlyXHTML)
    }
}
