import Model
import Support
import TextTools

/// A DjVu document in one file, read by djvulibre.
final class DjVuEngine: DocumentEngine {
    static let extractorVersion: Int = 1
    private static let longestLabel: Int = 40
    private static let longestHeading: Int = 300

    let pageCount: Int
    private let source: DocumentSource
    private let file: DjVuFile
    private lazy var names: [DjVuFile.PageNames] = file.pageNames
    private lazy var sheets: Sheets = Sheets(pageCount: pageCount)

    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        self.source = source
        file = try DjVuFile(source)
        pageCount = file.pageCount
    }

    /// Keys are those of BibTeX or of a PDF's information, in either case.
    func facts(readingPages: Bool) -> DocumentFacts {
        let pairs =
            Self.metadata(in: file.annotations).nonEmpty
            ?? (readingPages ? Self.metadata(in: file.annotations(ofPage: 1)) : [])
        let fields = Dictionary(pairs) { first, _ in first }
        var metadata = BookMetadata()
        metadata.title = (fields["title"] ?? fields["booktitle"]).flatMap(Titles.fromMetadata) ?? ""
        metadata.authors = fields["author"].map { [$0] } ?? []
        metadata.language = fields["language"] ?? ""
        metadata.identifiers = ["isbn", "doi"].compactMap { fields[$0] }
        metadata.publisher = fields["publisher"] ?? ""
        metadata.date = fields["year"] ?? ""
        metadata.description = fields["abstract"] ?? fields["subject"] ?? ""
        metadata.subjects = fields["keywords"].map { [$0] } ?? []
        metadata.series = fields["series"] ?? ""
        metadata.seriesIndex = fields["volume"] ?? fields["number"] ?? ""
        return metadata.facts(of: source, pageCount: pageCount)
    }

    var outline: [OutlineEntry] {
        // A link names a page by its id, else by its title, else by its number, else by its file.
        let spellings: [[String]] = [
            names.map(\.id), names.map(\.title), names.indices.map { String($0 + 1) }, names.map(\.fileName),
        ]
        let pages = Dictionary(spellings.flatMap { zip($0.map { "#" + $0 }, 1...) }.filter { $0.0 != "#" }) {
            first, _ in
            first
        }
        func entries(_ bookmarks: ArraySlice<DjVuExpression>, depth: Int) -> [OutlineEntry] {
            bookmarks.flatMap { bookmark -> [OutlineEntry] in
                let parts = bookmark.elements
                guard let title = parts.first?.text?.singleLine(atMost: Self.longestHeading) else { return [] }
                let entry = OutlineEntry(title: title, page: parts[safe: 1]?.text.flatMap { pages[$0] }, depth: depth)
                return [entry] + entries(parts.dropFirst(2), depth: depth + 1)
            }
        }
        return entries(file.outline.elements.dropFirst(), depth: 0)
    }

    func page(_ number: Int, glance: Glance) throws(Failure) -> Page {
        try sheets.layOut(number, glance: glance, load: sheet).page
    }

    func map(ofPage number: Int, glance: Glance) throws(Failure) -> PageMap? {
        let (page, layout, _) = try sheets.layOut(number, keepingPlaces: true, glance: glance, load: sheet)
        return PageMap(page.text, places: layout.places, printed: try file.printedText(ofPage: number))
    }

    func picture(ofPage number: Int, scale: PictureScale) throws(Failure) -> (any PagePicture)? {
        let size = try scale.size(ofPage: file.size(ofPage: number), action: "draw page \(number) of \(source.path)")
        return try file.picture(ofPage: number, size: size)
    }

    private func sheet(_ number: Int) throws(Failure) -> Sheet {
        Sheet(layer: try file.text(ofPage: number), label: label(ofPage: number))
    }

    /// A page that was given no title has its file's name for one.
    private func label(ofPage number: Int) -> String? {
        guard let page = names[safe: number - 1], page.title != page.id, page.title != page.fileName,
            !page.title.lowercased().hasSuffix(".djvu")
        else { return nil }
        return page.title.singleLine(atMost: Self.longestLabel).nonEmpty
    }

    private static func metadata(in annotations: DjVuExpression) -> [(String, String)] {
        annotations.elements.filter { $0.name == "metadata" }.flatMap(\.elements).compactMap { field in
            guard let key = field.name, let value = field.elements[safe: 1]?.text?.nonEmpty else { return nil }
            return (key.lowercased(), value)
        }
    }
}
