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
            .djvu: DjVuEngine.self,
            .cbz: ComicEngine.self,
        ]
    }

    package static func canRead(_ format: FileFormat) -> Bool { engine(for: format) != nil }

    /// Stored text that an earlier version extracted is outdated. Nil for a format with no engine.
    package static func extractorVersion(for format: FileFormat) -> Int? { engine(for: format)?.extractorVersion }

    /// What to open a file as. Its content decides, and failing that its name. A name that no engine knows, such as
    /// `paper.1234` or `download`, may hide a PDF.
    package static func format(toOpen path: Path) -> FileFormat {
        let named = FileFormat(of: path)
        // Reading a named pipe would wait for ever.
        let start = path.status?.kind == .file ? (try? path.readStart(count: FileFormat.startSize)) ?? [] : []
        if let shown = FileFormat(start: start) {
            // One container holds both of Amazon's formats, and often both at once.
            return Set([named, shown]) == [.mobi, .azw3] ? named : shown
        }
        if FileFormat.isZip(start) && ![.epub, .fb2, .cbz].contains(named) { return FileFormat.ofZip(start) }
        return canRead(named) ? named : .pdf
    }

    static func engine(for format: FileFormat) -> (any DocumentEngine.Type)? { engines[format] }
}
