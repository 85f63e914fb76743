import Support
import TextTools

/// Chooses a title and authors from a PDF's fields, its XML metadata, its first page and its name.
final class PDFFacts {
    private static let sampledPages: Int = 4

    /// What was cut from the title and authors that have been asked for.
    private(set) var notices: [String] = []
    private let path: Path
    private let xmp: XMP
    private let fragments: (Int) -> [Fragment]
    private lazy var firstPage: [Fragment] = fragments(1)
    private lazy var titlePage: TitlePage? = TitlePage(firstPage)
    private lazy var sample: String = (firstPage + (2...Self.sampledPages).flatMap(fragments)).map(\.text)
        .joined(separator: "\n")

    /// - Parameter fragments: Of a page, or none if it cannot be read.
    init(path: Path, xmp: XMP, fragments: @escaping (Int) -> [Fragment]) {
        self.path = path
        self.xmp = xmp
        self.fragments = fragments
    }

    func title(field: String) -> String {
        let given: String? =
            Titles.fromMetadata(mended(field, named: "Title")) ?? Titles.fromMetadata(mended(xmp.title, named: nil))
        guard let given else { return titlePage?.title(in: sample + "\n" + path.stem) ?? Titles.fromName(of: path) }
        noteCut(of: given, named: "title", to: Titles.longestTitle)
        return given.singleLine(atMost: Titles.longestTitle)
    }

    func authors(field: String) -> String {
        let whole: String = mended(field, named: "Author")
        let given = Titles.authors(fromMetadata: whole)
        let listed = xmp.authors.prefix(BookMetadata.mostNames).compactMap {
            Titles.authors(fromMetadata: mended($0, named: nil)).nonEmpty
        }
        // Acrobat puts only the first of several authors in the field.
        guard given.isEmpty || given == listed.first else {
            noteCut(of: whole, named: "authors", to: Titles.longestAuthors)
            return given
        }
        if xmp.authors.count > BookMetadata.mostNames { notices.append(BookMetadata.notice(ofCutList: "authors")) }
        return (listed.nonEmpty ?? titlePage.map(Byline.authors) ?? []).joined(separator: "; ")
    }

    private func noteCut(of text: String, named name: String, to most: Int) {
        if let notice = BookMetadata.notice(ofCutting: text, named: name, to: most) { notices.append(notice) }
    }

    private func mended(_ field: String, named name: String?) -> String {
        let text = String(field.unicodeScalars.prefix(2000))
        var original: [UInt8]?
        if let name, text.unicodeScalars.contains("\u{FFFD}"), let size = path.status?.size,
            let file = try? path.readStart(count: min(size, PDFCopy.largestFile))
        {
            original = RawStrings.bytes(ofField: name, readAs: text, in: file)
        }
        return MetadataText.mended(text, original: original) { sample + "\n" + path.stem }
    }
}
