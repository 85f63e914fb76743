import CPoppler
import Model
import Support
import TestSupport
import Testing

@testable import Documents

/// A rewritten copy must give what poppler gives for the file as it is.
///
/// A worker that is asked for one page at a time rewrites nothing, and neither do poppler's own programs.
@Suite struct PlainPopplerTests {
    /// The sample books always, and other people's files where they are at hand.
    private static let files: [Path] = [Project.sampleData, Project.publicFiles, Project.corpus]
        .compactMap { $0 }.flatMap(pdfs).sorted { $0.text < $1.text }
    /// These manuals have cross-references that point at the wrong objects.
    private static let needingRepair = ["dottyguide.pdf", "leftyguide.pdf"]
    /// Of a longer book, this many pages are drawn, evenly spread.
    private static let mostPagesDrawn = 120

    private let bench: Bench
    private let runner: ShelfProgram
    private var zlib = ZlibFunctions()

    init() throws {
        bench = try Bench()
        runner = try ShelfProgram()
        try #require(shelf_load_zlib(&zlib) == nil)
    }

    @Test func thereAreFilesToCompare() {
        for folder in [Project.sampleData, Project.publicFiles, Project.corpus].compactMap({ $0 }) {
            #expect(Self.pdfs(in: folder).count >= 6, "\(folder)")
        }
    }

    @Test(arguments: files)
    func theTextOfARealFileIsTheSame(file: Path) throws { try compareText(of: file) }

    @Test(arguments: files)
    func thePixelsOfARealFileAreTheSame(file: Path) throws { try comparePixels(of: file) }

    @Test func aPackedFileWithItsOwnEncodingIsTheSame() throws {
        let file = try bench.scratch.write("packed.pdf", bytes: PackedPDF(pageCount: 20).bytes)
        try compareText(of: file)
        try comparePixels(of: file)
    }

    @Test func aWorkerDrawsALatePageTheSameWithAndWithoutItsShortcut() throws {
        let source = DocumentSource(try bench.scratch.write("long.pdf", bytes: PackedPDF(pageCount: 500).bytes))
        let withShortcut = try picture(ofPage: 450, in: source)
        // Only the first page that is asked of an open file takes the shortcut.
        #expect(try picture(ofPage: 449, in: source) != withShortcut)
        #expect(try picture(ofPage: 450, in: source) == withShortcut)
    }

    private func compareText(of file: Path) throws {
        guard var copy = try copy(of: file) else { return }
        copy.reduceToText()
        let rewritten = try write(copy, as: "text.pdf")

        // Compared apart from the expectation, which would print both books.
        let hasSameWords = try words(in: file) == words(in: rewritten)
        #expect(hasSameWords)

        let other = DocumentReader(executable: Project.executable)
        for number in try 1...bench.reader.pageCount(of: DocumentSource(file)) {
            let plain = try bench.reader.page(number, of: DocumentSource(file))
            let page = try other.page(number, of: DocumentSource(rewritten))
            try #require(page.label == plain.label && Array(page.text.stored.utf8) == Array(plain.text.stored.utf8))
        }
    }

    private func comparePixels(of file: Path) throws {
        guard let whole = try copy(of: file) else { return }
        let count = try bench.reader.pageCount(of: DocumentSource(file))
        var compared = 0
        for number in stride(from: count, through: 1, by: -((count - 1) / Self.mostPagesDrawn + 1)) {
            var copy = whole
            guard copy.dropPages(before: number) else { continue }
            let rewritten = try write(copy, as: "shortcut.pdf")
            let hasSamePixels = try pixels(ofPage: number, in: file) == pixels(ofPage: 1, in: rewritten)
            try #require(hasSamePixels, "page \(number)")
            compared += 1
        }
        // Only a tree with more than 64 pages on one branch is left alone.
        #expect(compared > 0 || count > 64)
    }

    /// Nil for a file that is locked, needs repair or has hybrid cross-references. No other may escape its comparison.
    private func copy(of file: Path) throws -> PDFCopy? {
        let bytes = try file.read(limit: .book)
        let isLeftAlone =
            try bench.reader.facts(of: DocumentSource(file)).isLocked || bytes.contains(run: "/XRefStm")
            || Self.needingRepair.contains(file.name)
        let copy = PDFCopy(bytes, zlib: zlib)
        let isRefused = copy == nil
        #expect(isRefused == isLeftAlone)
        return copy
    }

    private func write(_ copy: PDFCopy, as name: String) throws -> Path {
        var copy = copy
        copy.finish()
        return try bench.scratch.write(name, bytes: copy.bytes)
    }

    /// Every word and where it stands. The metadata before them is left out, since a copy has none.
    private func words(in file: Path) throws -> ArraySlice<UInt8> {
        let listing = try poppler("pdftotext", "-bbox", file.text)
        let start = listing.ends(of: "<body>").first
        return listing.dropFirst(try #require(start))
    }

    /// Drawn by cairo, as in the worker.
    private func pixels(ofPage number: Int, in file: Path) throws -> [UInt8] {
        try poppler(
            "pdftocairo", "-png", "-singlefile", "-r", "50", "-f", "\(number)", "-l", "\(number)", file.text,
            adding: ".png")
    }

    private func picture(ofPage number: Int, in source: DocumentSource) throws -> [UInt8] {
        try bench.reader.render(page: number, of: source, dpi: 72, to: bench.scratch["page.png"])
        return try bench.scratch["page.png"].read(limit: .book)
    }

    /// The file that one of poppler's programs writes.
    /// - Parameter suffix: What the program adds to the name that it is given.
    private func poppler(_ arguments: String..., adding suffix: String = "") throws -> [UInt8] {
        let output = bench.scratch["output" + suffix]
        try output.remove()
        let result = try runner.run(arguments + [bench.scratch["output"].text], program: Path("/usr/bin/env"))
        try #require(result.status == 0, "\(result.errors)")
        return try output.read(limit: .book)
    }

    private static func pdfs(in folder: Path) -> [Path] {
        ((try? folder.children()) ?? []).flatMap { $0.isFolder ? pdfs(in: $0) : $0.fileExtension == "pdf" ? [$0] : [] }
    }
}
