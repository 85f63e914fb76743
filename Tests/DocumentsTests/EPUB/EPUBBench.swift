import Documents
import Model
import Support
import TestSupport

extension Bench {
    func write(_ zip: TestZip) throws -> DocumentSource { try write(epubBytes: zip.bytes) }

    func write(epubBytes bytes: [UInt8]) throws -> DocumentSource {
        DocumentSource(try scratch.write("\(String.randomHex(bytes: 4))/the-book.epub", bytes: bytes))
    }

    func allPages(of source: DocumentSource) throws -> [Page] {
        try (1...reader.pageCount(of: source)).map { try reader.page($0, of: source) }
    }

    func allText(of zip: TestZip) throws -> String {
        try allPages(of: write(zip)).map(\.text.plain).joined(separator: "\n\n")
    }

    func blocks(ofChapter body: String) throws -> [PageText.Block] {
        try allPages(of: write(TestEPUB(chapters: [body]).zip)).flatMap(\.text.blocks)
    }
}

extension PageText.Block {
    func text(of span: PageText.Span) -> String {
        String(String.UnicodeScalarView(Array(text.unicodeScalars)[span.range]))
    }
}
