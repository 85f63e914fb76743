import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct DocumentFormatsTests {
    @Test func textThatTheReleaseExtractedIsStillCurrent() {
        #expect(DocumentFormats.canRead(.pdf) && DocumentFormats.extractorVersion(for: .pdf) == 3)
    }

    @Test(arguments: ["book.pdf", "BOOK.PDF", "download", "paper.1234"])
    func aPDFIsKnownForOneWhateverItsName(name: String) throws {
        let bench = try Bench()
        let facts = try bench.reader.facts(of: bench.write(numberedPages(2), as: name))
        #expect(facts.format == .pdf && facts.pageCount == 2)
    }

    @Test func aLockedFileHasItsFormat() throws {
        let bench = try Bench()
        var pdf = numberedPages(1)
        pdf.isLocked = true
        #expect(try bench.reader.facts(of: bench.write(pdf)).format == .pdf)
    }

    @Test func aFormatWithNoEngineIsRefusedEvenForAFileThatIsOpen() throws {
        let bench = try Bench()
        let format = FileFormat("rtf")
        let source = try bench.write(numberedPages(1))
        #expect(!DocumentFormats.canRead(format) && DocumentFormats.extractorVersion(for: format) == nil)
        #expect(try bench.reader.pageCount(of: source) == 1)
        let refusal = try failure { try bench.reader.pageCount(of: DocumentSource(source.path, format: format)) }
        #expect(refusal.kind == .invalid && refusal.reason == "Shelf does not read RTF files")
    }
}
