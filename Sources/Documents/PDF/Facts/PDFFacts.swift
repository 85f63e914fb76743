import Support
import TextTools

/// Chooses a title and authors from a PDF's fields, its XML metadata, its first page and its name.
final class PDFFacts {
    private static let sampledPages: Int = 4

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
        Titles.fromMetadata(mended(field, named: "Title")) ?? Titles.fromMetadata(mended(xmp.title, named: nil))
            ?? titlePage?.title(in: sample + "\n" + path.stem) ?? Titles.fromName(of: path)
    }

    func authors(field: String) -> String {
        let given = Titles.authors(fromMetadata: mended(field, named: "Author"))
        let listed = xmp.authors.prefix(100).compactMap {
            Titles.authors(fromMetadata: mended($0, named: nil)).nonEmpty
        }
        // Acrobat puts only the first of several authors in the field.
        guard given.isEmpty || given == listed.first else { return given }
        return (listed.nonEmpty ?? titlePage.map(Byline.authors) ?? []).joined(separator: "; ")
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
