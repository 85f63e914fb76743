import CPoppler
import Model
import Support
import TestSupport
import Testing

@testable import Documents

@Suite struct PDFMarkupTests {
    private func mayHaveMarkup(_ text: String) throws -> Bool {
        var zlib = ZlibFunctions()
        try #require(shelf_load_zlib(&zlib) == nil)
        return MarkupSigns.mayBe(in: Array(text.utf8), zlib: zlib)
    }

    private func packed(_ object: String, filter: String = "") -> String {
        "endobj\n12 0 obj\n<</Length \(object.utf8.count)/Type/ObjStm\(filter)>>\nstream\n\(object)\nendstream\n"
    }

    @Test func annotationsPastTheLimitAreTold() throws {
        let notes: String = (0..<320).map { "<</Subtype/Text/Rect[72 \($0) 92 \($0 + 9)]/Contents 5 0 R>>" }.joined()
        let objects: [String] = [
            "<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2/MediaBox[0 0 595 842]>>",
            "<</Type/Page/Parent 2 0 R/Annots[\(notes)]>>", "<</Type/Page/Parent 2 0 R>>",
            "(\(String(repeating: "salt.", count: 8000)))",
        ]
        let body: String = zip(1..., objects).map { "\($0) 0 obj\n\($1)\nendobj\n" }.joined()
        let bench = try Bench()
        let file: Path = try bench.scratch.write("a.pdf", "%PDF-1.4\n\(body)trailer<</Size 6/Root 1 0 R>>\n%%EOF\n")
        let facts: DocumentFacts = try bench.reader.facts(of: DocumentSource(file))
        #expect(facts.notes.count == 320)
        #expect(facts.notices.contains("Its annotations from page 2 on were not read, since it has too many."))
    }

    @Test func linksAreNoSignOfMarkupAndWhatCannotBeReadIs() throws {
        #expect(try !mayHaveMarkup("<</Subtype /Link/ProcSet[/PDF/Text]>>" + packed("<</Subtype/Link>>")))
        #expect(try mayHaveMarkup("<</Subtype\n/Text>>") && mayHaveMarkup("<</Subtype 4 0 R>>"))
        #expect(try mayHaveMarkup(packed("<</Subtype/Squiggly>>")))
        #expect(try mayHaveMarkup(packed("scrambled", filter: "/Filter/FlateDecode")))
    }

    @Test(arguments: [
        ("D:20240102030405Z", "2024-01-02T03:04:05Z"), ("D:20240102030405-05'30'", "2024-01-02T08:34:05Z"),
        ("20240102030405Z00'00'", "2024-01-02T03:04:05Z"), ("D:202403", "2024-03-01T00:00:00Z"),
        ("2024-03-09T10:30:00Z", "2024-03-09T10:30:00Z"), ("D:20241399", nil), ("yesterday", nil), ("", nil),
        ("D:2024-03-09T10:30:00", "2024-03-09T10:30:00Z"), ("D:2024-03-09T10:30-02:00", "2024-03-09T12:30:00Z"),
    ])
    func datesAreRead(text: String, expected: String?) { #expect(Timestamp(pdfDate: text)?.iso8601 == expected) }

    @Test func eachColourIsReadBackAsItself() {
        #expect(Annotation.Colour.allCases.map { Tint($0).nearestColour } == Annotation.Colour.allCases)
    }

    @Test func textOfAnotherExtractorIsFoundAlsoWhereItsBlocksHaveChangedPlaces() throws {
        let bench = try Bench()
        let rows: [String] = [
            "The lamplighter counted eleven herons on the breakwater.", "Nobody on the quay believed him.",
        ]
        let source = try bench.write(TestPDF(layout: [TestPDF.Page(lines: column(rows))]))
        let older = PageText(blocks: [PageText.Block(.paragraph, "1 " + rows[1]), PageText.Block(.paragraph, rows[0])])
        let areas: [[PageArea]] = try bench.reader.areas(
            of: [2..<8, 35..<38, 0..<1], on: Page(number: 1, label: "1", text: older), of: source)
        let corners: [[Int]] = areas.map {
            $0.map { $0.box(onPageOf: (612, 792)) }.flatMap { [Int($0.left.rounded()), Int($0.bottom)] }
        }
        #expect(corners == [[72, 115], [72, 102], []])
    }

    @Test func aPageThatHangsCostsOnlyItsOwnAnnotations() throws {
        let scratch = try Scratch()
        let text: String = "BT /F 11 Tf 72 700 Td (Slack water) Tj ET"
        let plain = String(
            decoding: RawPDF(pages: [text, text, text, text, text + " /Endless Do"]).bytes, as: UTF8.self)
        let note: String = "/Annots [<< /Subtype /Text /Rect [9 9 29 29] /Contents (Look) >>] /MediaBox"
        let source = DocumentSource(try scratch.write("a.pdf", plain.replacing("/MediaBox", with: note)))
        let found: FileAnnotations = try DocumentReader(executable: Project.executable, timeLimit: 3).annotations(
            of: source)
        #expect(found.all.map(\.page) == [1, 2, 3, 4])
        #expect(found.notices == ["Any annotations on page 5 were not read, since it is damaged."])
    }
}
