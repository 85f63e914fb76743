import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct RightToLeftTests {
    /// - Parameter glyphs: From the left, each with its width.
    private func text(_ glyphs: [(String, Int)]) throws -> String {
        let bench = try Bench()
        let codes = String(hex: (1...glyphs.count).flatMap { [0, UInt8($0)] })
        let pdf = RawPDF(
            pages: ["BT /U 12 Tf 200 700 Td <\(codes)> Tj ET"], glyphs: glyphs.map { (text: $0, width: $1) })
        return try bench.reader.page(1, of: DocumentSource(bench.scratch.write("raw.pdf", bytes: pdf.bytes))).text.plain
    }

    private func turned(_ text: String) -> String { String(text.reversed()) }

    @Test(
        arguments: [
            ([("في", 700)], "في"), ([("ر", 400), ("بح", 640), ("ل", 230), ("ا", 207)], "البحر"),
            ([("د", 380), ("محم", 900)], "محمد"),
            // Two letters that only happen to be of one width.
            ([("ت", 700), ("ن", 244), ("ب", 244)], "بنت"),
            // The codes of shapes.
            ([("\u{FEE1}", 400), ("\u{FEFC}", 600), ("\u{FEB3}", 700)], "سلام"),
        ] as [([(String, Int)], String)])
    func ligaturesAndShapesBecomeLettersInOrder(glyphs: [(String, Int)], read: String) throws {
        #expect(try Array(text(glyphs).unicodeScalars) == Array(read.unicodeScalars))
    }

    @Test(arguments: [
        ("םינש 25 1990 תנשב", "בשנת 1990 25 שנים"), ("בוט (ןשי) רפס", "ספר (ישן) טוב"),
        ("בוט )ןשי( רפס", "ספר (ישן) טוב"),
        ("םויה Salt Road רפסה תא יתארק", "קראתי את הספר Salt Road היום"),
        ("the sign said םימי 3 דוע and no more", "the sign said עוד 3 ימים and no more"),
    ])
    func numbersBracketsAndLatinWordsKeepTheirSense(printed: String, read: String) throws {
        #expect(try Bench().text(ofRows: printed).plain == read)
    }

    @Test func lettersThatAreDrawnFromTheRightMakeWords() throws {
        let letters = Array("ספר טוב מאוד".enumerated())
        let lines = letters.map { TestPDF.Line(String($1), x: 400 - Double($0) * 6.05, y: 100) }
        #expect(try Bench().text(of: lines.filter { $0.text != " " }).plain == "ספר טוב מאוד")
    }

    @Test(
        arguments: [
            [("ب", 500), ("\u{64E}", 0), ("ت", 300), ("ك", 400)], [("ب", 500), ("ت\u{64E}", 300), ("ك", 400)],
        ] as [[(String, Int)]])
    func aVowelSignFollowsItsLetter(glyphs: [(String, Int)]) throws {
        #expect(try text(glyphs) == "كت\u{64E}ب")
    }

    @Test func theRightColumnComesFirst() throws {
        let first = (0..<6).map { _ in "הסירות שבו אל הנמל עם ערב קר" }
        let second = (0..<6).map { _ in "הדגים נמכרו בשוק של העיר שם" }
        let plain = try Bench().text(of: column(second.map(turned)) + column(first.map(turned), x: 250)).plain
        #expect(plain.split(whereSeparator: \.isWhitespace) == (first + second).flatMap { $0.split(separator: " ") })
    }

    @Test func cellsAreReadFromTheRight() throws {
        let lines = column(["עיר", "עכו"].map(turned), x: 300) + column(["מדינה", "ישראל"].map(turned))
        #expect(try Bench().text(of: lines).blocks.map(\.text) == ["עיר\tמדינה", "עכו\tישראל"])
    }
}
