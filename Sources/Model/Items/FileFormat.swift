import Support

/// A kind of file, by its usual extension. Shelf keeps files of any format, and reads those that have an engine.
package struct FileFormat: Hashable, CustomStringConvertible, Sendable {
    package static let pdf: FileFormat = FileFormat("pdf")

    /// In lower case.
    package let name: String

    package init(_ name: String) { self.name = name.lowercased() }

    /// By the file's name. One with no extension is taken for a PDF.
    package init(of path: Path) { name = path.fileExtension.nonEmpty ?? Self.pdf.name }

    package var description: String { name.uppercased() }
}
