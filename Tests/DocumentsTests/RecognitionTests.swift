import Documents
import Glibc
import Model
import Support
import TestSupport
import Testing

@Suite struct RecognitionTests {
    private let bench: Bench
    private let prose: [String] = [
        "The keeper of the light wrote every evening in the heavy old har-",
        "bour log, and gave the height of the tide by the steps of the quay,",
        "as his father had done before him.",
    ]

    init() throws { bench = try Bench() }

    private func recognise(_ page: TestPDF.Page, with recognition: Recognition? = nil) throws -> PageText {
        let job = DocumentPool.RecognitionJob(
            source: try bench.write(TestPDF(layout: [page])), pages: [1],
            recognition: try recognition ?? Recognition(program: Tesseract().program, languages: "eng"))
        var results: [Result<PageText, Failure>] = []
        try DocumentPool(executable: Project.executable, timeLimit: 300).recognise([job]) { results.append($2) }
        return try #require(results.first).get()
    }

    @Test(arguments: [0, 90]) func aPictureOfTextBecomesBlocks(rotation: Int) throws {
        var page = try TestScan.page(showing: [TestPDF.Line("Spring Tides", y: 70, size: 20)] + column(prose))
        page.rotation = rotation
        let blocks = try recognise(page).blocks
        #expect(blocks.map(\.kind) == [.heading, .paragraph])
        #expect(blocks.last?.text == prose.joined(separator: " ").replacing("- ", with: "\u{AD}"))
    }

    @Test func aCaptionBesideProseMakesNoTableOfIt() throws {
        let rows = Array(repeating: "and the tide came over the steps of the quay", count: 7)
        let page = try TestScan.page(showing: column(rows, x: 300) + [TestPDF.Line("The Old Light", y: 152)])
        let blocks = try recognise(page).blocks
        #expect(blocks.map(\.text) == [rows.joined(separator: " "), "The Old Light"])
    }

    @Test func aPageThatTakesTooLongIsGivenUp() throws {
        let program = try bench.scratch.write("tesseract", "#!/bin/sh\nexec sleep 600\n")
        chmod(program.text, 0o755)
        let recognition = Recognition(program: program, languages: "eng", timeLimit: 1)
        let refusal = try failure { try recognise(TestPDF.Page("Low water"), with: recognition) }
        #expect(refusal.reason == "tesseract was stopped after 1 second")
    }

    @Test(arguments: [
        ("de", "deu"), ("deu", "deu"), ("German", "deu"), ("Deutsch", "deu"), ("ger", "deu"), ("de-AT", "deu"),
        ("français", "fra"), ("zh-Hant-TW", "chi_tra"), ("zh-CN", "chi_sim"), ("chi-sim", "chi_sim"), ("nb", "nor"),
        ("ja", "jpn"), ("la", "lat"), ("Ancient Greek", "grc"), ("Elvish", nil), ("", nil), ("../eng", nil),
    ])
    func aLanguageIsKnownByItsCodesAndNames(name: String, code: String?) {
        #expect(ScanLanguage(named: name)?.code == code)
    }
}
