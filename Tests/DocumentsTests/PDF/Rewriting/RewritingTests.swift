import CPoppler
import Model
import Support
import TestSupport
import Testing

@testable import Documents

@Suite struct RewritingTests {
    private var zlib: ZlibFunctions = ZlibFunctions()

    init() throws { try #require(shelf_load_zlib(&zlib) == nil) }

    private func write(_ copy: inout PDFCopy, on bench: Bench) throws -> DocumentSource {
        copy.finish()
        return DocumentSource(try bench.scratch.write("copy.pdf", bytes: copy.bytes))
    }

    private func extract(_ pages: ClosedRange<Int>, of source: DocumentSource) throws -> [String] {
        var texts: [String] = []
        try DocumentPool(executable: Project.executable, workerCount: 1)
            .extract([DocumentPool.Job(source: source, pages: [pages])]) { texts.append(try $1.get().text.plain) }
        return texts
    }

    @Test func aCopyForTextKeepsEncodingsAndLosesOutlinesAndProfiles() throws {
        let bench = try Bench()
        var copy = try #require(PDFCopy(PackedPDF(pageCount: 40).bytes, zlib: zlib))
        copy.reduceToText()
        let font = copy.stream(2)
        let profile = copy.stream(3)
        #expect(font?.data.contains(run: PackedPDF.outlines) == false && profile?.data == [])
        let packed = copy.references.places.indices.filter {
            if case .packed = copy.references.places[$0] { true } else { false }
        }
        #expect(packed == [4], "only the font")
        #expect(try bench.reader.page(7, of: write(&copy, on: bench)).text.plain == "Beaf 7")
    }

    @Test func aCopyForTextHasItsContentsInflated() throws {
        var copy = try #require(PDFCopy(PackedPDF(pageCount: 40).bytes, zlib: zlib))
        copy.reduceToText()
        let contents = copy.objects(after: "/Contents").compactMap { copy.stream($0) }
        #expect(contents.count == 40)
        #expect(contents.allSatisfy { $0.dictionary["Filter"] == nil && $0.data.contains(run: "(Leaf ") })
    }

    @Test func manyPagesAtOnceReadAsTheyDoOneByOne() throws {
        let bench = try Bench()
        let source = DocumentSource(try bench.scratch.write("packed.pdf", bytes: PackedPDF(pageCount: 40).bytes))
        #expect(try extract(1...40, of: source) == (1...40).map { try bench.reader.page($0, of: source).text.plain })
    }

    @Test func theNewestVersionOfAnObjectIsRead() throws {
        let bench = try Bench()
        let original = PackedPDF(pageCount: 40).bytes
        var scanner = PDFScanner(original, at: original.ends(of: "startxref").last ?? 0)
        let previous = scanner.takeInteger() ?? 0
        let font = "4 0 obj\n<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>\nendobj\n"
        let offset = String(String(10_000_000_000 + original.count).dropFirst())
        let update =
            "\(font)xref\n4 1\n\(offset) 00000 n \ntrailer\n<</Size 200/Root 1 0 R/Prev \(previous)>>\n"
            + "startxref\n\(original.count + font.utf8.count)\n%%EOF\n"
        #expect(PDFCopy(original + update.utf8, zlib: zlib) != nil)
        let source = DocumentSource(try bench.scratch.write("updated.pdf", bytes: original + update.utf8))
        #expect(try extract(1...40, of: source) == (1...40).map { "Leaf \($0)" })
    }

    @Test func lockedAndDamagedFilesAreLeftToPoppler() throws {
        var locked = numberedPages(40)
        locked.isLocked = true
        var shifted = numberedPages(40).bytes
        #expect(PDFCopy(shifted, zlib: zlib) != nil)
        shifted.insert(contentsOf: "% a line that moves every object\n".utf8, at: 9)
        #expect(PDFCopy(locked.bytes, zlib: zlib) == nil && PDFCopy(shifted, zlib: zlib) == nil)
        let bench = try Bench()
        let source = DocumentSource(try bench.scratch.write("shifted.pdf", bytes: shifted))
        #expect(try extract(1...40, of: source) == (1...40).map { "Leaf \($0)" })
    }

    @Test(arguments: [true, false])
    func aDamagedByteIsRefusedOrReadAsPopplerReadsIt(isPacked: Bool) throws {
        let original = isPacked ? PackedPDF(pageCount: 2).bytes : numberedPages(2).bytes
        let bench = try Bench()
        func texts(of bytes: [UInt8], as name: String) throws -> [PageText?] {
            let source = DocumentSource(try bench.scratch.write(name, bytes: bytes))
            defer { try? source.path.remove() }
            return [1, 2].map { try? bench.reader.page($0, of: source).text }
        }
        var accepted = 0
        for offset in original.indices {
            var file = original
            file[offset] = Array("9([0".utf8)[offset % 4]
            guard var copy = PDFCopy(file, zlib: zlib) else { continue }
            accepted += 1
            var shortened = copy
            _ = shortened.dropPages(before: 2)
            shortened.finish()
            copy.reduceToText()
            copy.finish()
            let areSound = [copy, shortened].allSatisfy { PDFCopy($0.bytes, zlib: zlib) != nil }
            #expect(areSound, "offset \(offset)")
            guard offset.isMultiple(of: 7) else { continue }
            // Where the copy has no page, the worker turns to the original.
            let pairs = try zip(texts(of: copy.bytes, as: "copy\(offset).pdf"), texts(of: file, as: "\(offset).pdf"))
            for (rewritten, plain) in pairs where rewritten != nil { #expect(rewritten == plain, "offset \(offset)") }
        }
        #expect(accepted > original.count / 2 && accepted < original.count)
    }

    @Test(arguments: [1, 7, 8, 23, 40])
    func droppingPagesPutsTheWantedOneFirst(number: Int) throws {
        let bench = try Bench()
        var copy = try #require(PDFCopy(PackedPDF(pageCount: 40).bytes, zlib: zlib))
        let isDone = copy.dropPages(before: number)
        #expect(isDone)
        #expect(try bench.reader.page(1, of: write(&copy, on: bench)).text.plain == "Beaf \(number)")
    }

    @Test func aLatePageIsDrawnTheSameWhetherOrNotTheTreeCanBeTrusted() throws {
        let bench = try Bench()
        let pictures = try [0, 1].map { miscount in
            let bytes = PackedPDF(pageCount: 500, miscount: miscount).bytes
            var copy = try #require(PDFCopy(bytes, zlib: zlib))
            let isDone = copy.dropPages(before: 450)
            #expect(isDone == (miscount == 0))
            let source = DocumentSource(try bench.scratch.write("\(miscount).pdf", bytes: bytes))
            try bench.reader.render(page: 450, of: source, dpi: 72, to: bench.scratch["page.png"])
            return try bench.scratch["page.png"].read(limit: .book)
        }
        #expect(pictures[0] == pictures[1])
    }
}
