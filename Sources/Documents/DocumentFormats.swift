import Model
import Support

/// Which formats Shelf can read, and with what.
package enum DocumentFormats {
    private static var engines: [FileFormat: any DocumentEngine.Type] {
        [
            .pdf: PDFEngine.self,
            .epub: EPUBEngine.self,
            .mobi: MOBIEngine.self,
            .azw3: MOBIEngine.self,
            .fb2: FB2Engine.self,
            .text: TextEngine.self,
            .markdown: MarkdownEngine.self,
            .html: HTMLEngine.self,
        ]
    }

    package static func canRead(_ format: FileFormat) -> Bool { engine(for: format) != nil }

    /// Stored text that an earlier version extracted is outdated. Nil for a format with no engine.
    package static func extractorVersion(for format: FileFormat) -> Int? { engine(for: format)?.extractorVersion }

    /// What to open a file as. A name that no engine knows, such as `paper.1234` or `download`, may hide a PDF.
    package static func format(toOpen path: Path) -> FileFormat {
        let named = FileFormat(of: path)
        return canRead(named) ? named : .pdf
    }

    static func engine(for format: FileFormat) -> (any DocumentEngine.Type)? { engines[format] }
}
