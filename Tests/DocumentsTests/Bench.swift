import Documents
import Model
import Support
import TestSupport
import Testing

/// A scratch folder and a reader.
struct Bench {
    let scratch: Scratch
    let reader: DocumentReader = DocumentReader(executable: Project.executable)

    init() throws { scratch = try Scratch() }

    func write(_ pdf: TestPDF, as name: String = "book.pdf") throws -> DocumentSource {
        DocumentSource(try scratch.write(name, bytes: pdf.bytes))
    }

    func text(of lines: [TestPDF.Line], rotation: Int = 0) throws -> PageText {
        var page = TestPDF.Page(lines: lines)
        page.rotation = rotation
        return try reader.page(1, of: write(TestPDF(layout: [page]), as: "\(String.randomHex(bytes: 4)).pdf")).text
    }

    func text(ofRows rows: String...) throws -> PageText { try text(of: column(rows)) }
}

func column(_ rows: [String], x: Double = 72, y: Double = 100, font: TestPDF.Font = .helvetica) -> [TestPDF.Line] {
    rows.enumerated().map { TestPDF.Line($1, x: x, y: y + Double($0) * 13, font: font) }
}

func numberedPages(_ count: Int) -> TestPDF { TestPDF(pages: (1...count).map { "Leaf \($0)" }) }

func failure<Value>(of work: () throws -> Value) throws -> Failure {
    try #require(throws: Failure.self) { _ = try work() }
}
