import Documents
import Model
import Support
import TestSupport
import Testing
import TextTools

/// Words that the way of setting them would hide.
@Suite struct WordTests {
    private func text(_ content: String, glyphs: [(text: String, width: Int)] = []) throws -> PageText {
        let bench = try Bench()
        let file = try bench.scratch.write("raw.pdf", bytes: RawPDF(pages: ["BT \(content) ET"], glyphs: glyphs).bytes)
        return try bench.reader.page(1, of: DocumentSource(file)).text
    }

    private func codes(_ numbers: some Sequence<Int>) -> String {
        "<\(String(hex: numbers.flatMap { [0, UInt8($0)] }))>"
    }

    /// One line, from the left.
    private func text(ofGlyphs glyphs: [(text: String, width: Int)]) throws -> PageText {
        try text("/U 12 Tf 200 700 Td \(codes(1...glyphs.count)) Tj", glyphs: glyphs)
    }

    @Test(arguments: [("⽔と⽕と⻘い⿂", "水と火と青い魚"), ("⿊い⼾", "黒い戸"), ("⿊⻰⻋", "黑龙车")])
    func radicalsBecomeIdeographs(printed: String, read: String) throws {
        #expect(try Bench().text(ofRows: printed).plain == read)
    }

    @Test(
        arguments: [
            ([("م", 340), ("لا", 600), ("ك", 400)], "كلام"), ([("لا", 545)], "لا"),
            ([("ن", 520), ("لآ", 545), ("ا", 207)], "الآن"), ([("الله", 1000)], "الله"),
            // The article, whose two letters have one width in some fonts.
            ([("ر", 490), ("ح", 530), ("ب", 244), ("ل", 207), ("ا", 207)], "البحر"),
            ([("ر", 600), ("ح", 600), ("ب", 600), ("ل", 600), ("ا", 600)], "البحر"),
        ] as [([(String, Int)], String)])
    func arabicLigaturesAreInReadingOrder(glyphs: [(String, Int)], read: String) throws {
        #expect(try text(ofGlyphs: glyphs.map { (text: $0.0, width: $0.1) }).plain == read)
    }

    private let columns: [String] = ["朝早く漁師たちは小さな舟で沖", "へ出て網を静かに海へ下ろした", "のです。"]

    @Test(arguments: [1, 3], [12.0, 14.0])
    func placedColumnsAreReadDownFromTheRight(count: Int, step: Double) throws {
        let lines = columns.prefix(count).enumerated().flatMap { column, text in
            text.enumerated().map {
                TestPDF.Line(String($1), x: 500 - Double(column) * 20, y: 100 + Double($0) * step, size: 12)
            }
        }
        let plain = try Bench().text(of: lines + [TestPDF.Line("Nets", y: 50)]).plain
        #expect(plain == columns.prefix(count).joined() + "\n\nNets")
    }

    @Test func aVerticalFontIsReadTheSameWay() throws {
        let glyphs = columns.joined().map { (text: String($0), width: 1000) }
        let content = [1...14, 15...28, 29...32].map { codes($0) + " Tj -20 0 Td " }.joined()
        #expect(try text("/V 12 Tf 500 700 Td " + content, glyphs: glyphs).plain == columns.joined())
    }

    @Test func spacedOutLinesAreNotTakenForColumns() throws {
        let lines = columns.enumerated().flatMap { row, text in
            text.enumerated().map {
                TestPDF.Line(String($1), x: 72 + Double($0) * 14, y: 100 + Double(row) * 16, size: 12)
            }
        }
        #expect(try Words.of(Bench().text(of: lines).plain) == Words.of(columns.joined()))
    }

    @Test func rubyComesAfterTheText() throws {
        let lines = columns.enumerated().map { TestPDF.Line($1, y: 100 + Double($0) * 20, size: 12) }
        let ruby = [TestPDF.Line("りょうし", x: 108, y: 88, size: 6), TestPDF.Line("あみ", x: 108, y: 108, size: 6)]
        #expect(try Bench().text(of: lines + ruby).plain == columns.joined() + "\n\nりょうし あみ")
    }

    @Test(arguments: ["¬", "⸗", "\u{AD}"])
    func otherSignsBreakAWordToo(sign: String) throws {
        let text = try Bench().text(ofRows: "A line that ends with a break" + sign, "water in it, p¬q.")
        #expect(text.plain == "A line that ends with a breakwater in it, p¬q.")
    }

    @Test(arguments: [(0, "seawall"), (330, "sea-wall")])
    func aSoftHyphenShowsOnlyIfItWasPrinted(width: Int, shown: String) throws {
        let glyphs = "sea\u{AD}wall".unicodeScalars.map { (text: String($0), width: $0.isASCII ? 500 : width) }
        #expect(try text(ofGlyphs: glyphs).plain == shown)
    }

    @Test(arguments: [
        ("the quay", "3", "the quay ³ then"), ("in 1871", "14", "in 1871 ¹⁴ then"), ("a net.", "2", "a net.² then"),
        ("the quay", "b", "the quay b then"), ("9 km", "2", "9 km² then"), ("by 10", "6", "by 10⁶ then"),
        ("the 4", "th", "the 4th then"), ("le XIX", "e", "le XIXe then"),
    ])
    func aRaisedMarkIsNoPartOfItsWord(word: String, mark: String, read: String) throws {
        let content = "/F 11 Tf 72 700 Td (\(word)) Tj /F 7 Tf 4 Ts (\(mark)) Tj 0 Ts /F 11 Tf ( then) Tj"
        #expect(try text(content).plain == read)
    }

    @Test func aFootnoteBeginsAfterItsNumber() throws {
        #expect(try text("/F 6 Tf 72 99 Td 3 Ts (7) Tj 0 Ts /F 9 Tf (Tarred rope.) Tj").plain == "7 Tarred rope.")
    }

    @Test(arguments: [
        ("3 Tc [(TO)60(W)70(ARDS A Y)90(ARD)] TJ", "TOWARDS A YARD"), ("6 Tc (OF SALT ROADS) Tj", "OF SALT ROADS"),
        ("(C O N T E N T S) Tj", "CONTENTS"), ("(S A L T   R O A D S) Tj", "SALT ROADS"),
        ("[(said )-200(V)-170(e)-170(l)-170(l)-200( to them)] TJ", "said Vell to them"),
        ("(the vowels a e i o u are short) Tj", "the vowels a e i o u are short"), ("(A B C D E F) Tj", "A B C D E F"),
        ("(am I a fool) Tj", "am I a fool"),
    ])
    func onlyLetterSpacingIsClosed(operators: String, read: String) throws {
        #expect(try text("/F 16 Tf 72 700 Td " + operators).plain == read)
    }

    @Test(arguments: [("W", "hen", "When"), ("A", "long", "A long"), ("I", "n", "In")])
    func aDroppedInitialJoinsItsWord(initial: String, rest: String, start: String) throws {
        let rows = [
            rest + " winter the boats lay still on the water, and the",
            "gulls went round and round above the old market hall and",
            "waited for the first of the catch to be landed on the long", "quay.",
        ]
        let edges: [String: Double] = ["W": 112, "A": 101, "I": 86]
        let edge: Double = edges[initial] ?? 0
        let lines =
            [TestPDF.Line(initial, y: 126, size: 40)] + column(Array(rows[..<3]), x: edge) + column([rows[3]], y: 139)
        #expect(try Bench().text(of: lines).plain == start + rows.joined(separator: " ").dropFirst(rest.count))
    }
}
