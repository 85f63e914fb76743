import Support

/// A kind of file, by its usual extension. Shelf keeps files of any format, and reads those that have an engine.
package struct FileFormat: Hashable, CustomStringConvertible, Sendable {
    package static let pdf: FileFormat = FileFormat("pdf")
    package static let epub: FileFormat = FileFormat("epub")
    package static let mobi: FileFormat = FileFormat("mobi")
    package static let azw3: FileFormat = FileFormat("azw3")
    package static let fb2: FileFormat = FileFormat("fb2")
    package static let djvu: FileFormat = FileFormat("djvu")
    package static let cbz: FileFormat = FileFormat("cbz")
    package static let text: FileFormat = FileFormat("txt")
    package static let markdown: FileFormat = FileFormat("md")
    package static let html: FileFormat = FileFormat("html")
    package static let unknown: FileFormat = FileFormat("")

    /// A book that arrives with several files takes the first of these for its main one.
    package static let readable: [FileFormat] = [pdf, epub, mobi, azw3, fb2, djvu, cbz, text, markdown, html]

    private static let otherExtensions: [String: FileFormat] = [
        "kepub": epub, "azw": mobi, "prc": mobi, "fbz": fb2, "djv": djvu, "markdown": markdown, "htm": html,
        "xhtml": html,
    ]

    /// In lower case.
    package let name: String

    package init(_ name: String) { self.name = name.lowercased() }

    /// By the file's name. One with no extension is taken for a PDF.
    package init(of path: Path) {
        let ending = path.fileExtension
        let isZippedFB2 = ending == "zip" && Path(path.stem).fileExtension == Self.fb2.name
        self = isZippedFB2 ? .fb2 : Self.otherExtensions[ending] ?? ending.nonEmpty.map { FileFormat($0) } ?? .pdf
    }

    /// Whether its pages are the file's own, and can be drawn. Any other format is cut into pages by Shelf.
    package var hasFixedPages: Bool { self == .pdf || self == .djvu || self == .cbz }

    /// Most files of these formats are not books, so they are taken only on request.
    package var isDocument: Bool { self == .text || self == .markdown || self == .html }

    /// `a PDF`, `an EPUB`.
    package var withArticle: String {
        isDocument || !Self.readable.contains(self)
            ? "a file in \(self)" : ([.epub, .azw3, .fb2].contains(self) ? "an " : "a ") + description
    }

    package var description: String { self == .djvu ? "DjVu" : self == .markdown ? "Markdown" : name.uppercased() }
}
