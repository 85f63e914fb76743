import Documents
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct LayoutTests {
    private let prose: [String] = [
        "The harbour was quiet that morning, and the boats lay still on",
        "the water while the gulls went round and round above the old",
        "market hall, waiting for the first of the day's catch to be landed", "on the quay.",
    ]

    @Test(arguments: [0, 90, 180, 270])
    func aParagraphIsOneLineOfPlainTextHoweverThePageIsTurned(rotation: Int) throws {
        let text = try Bench().text(of: column(prose) + column(prose, y: 200), rotation: rotation)
        #expect(text.plain == prose.joined(separator: " ") + "\n\n" + prose.joined(separator: " "))
    }

    @Test(arguments: [20, 50, 200])
    func proseIsRewrappedAndCodeIsNot(width: Int) throws {
        let code = ["for (i in list) {", "    print(i,   total)  # aligned", "}"]
        let lines = try Bench().text(
            of: [TestPDF.Line("Boats", y: 70, size: 18)] + column(prose) + column(code, y: 180, font: .courier)
        ).lines(width: width)
        func texts(_ role: PageText.Line.Role) -> [String] {
            lines.filter { $0.role == role }.compactMap(\.text.nonEmpty)
        }
        #expect(texts(.heading) == ["Boats"])
        #expect(texts(.prose) == prose.joined(separator: " ").wrapped(to: width))
        #expect(texts(.verbatim) == code)
    }

    @Test func anIndentedLineBeginsAParagraph() throws {
        let lines = column(prose) + column([prose[0]], x: 86, y: 152) + column(Array(prose[1...]), y: 165)
        #expect(
            try Bench().text(of: lines).blocks.map(\.text)
                == [String](repeating: prose.joined(separator: " "), count: 2))
    }

    @Test func shortLinesKeepTheirBreaks() throws {
        #expect(try Bench().text(ofRows: "Roses are red", "Kites are blue").plain == "Roses are red\nKites are blue")
    }

    @Test func aListItemHangsFromItsNumber() throws {
        let lines = column(["1. " + prose[0]]) + column([prose[3]], x: 84, y: 113) + column(["2. Home"], y: 126)
        #expect(
            try Bench().text(of: lines).lines(width: 45).map(\.text) == [
                "1. The harbour was quiet that morning, and", "   the boats lay still on on the quay.", "2. Home",
            ])
    }

    @Test func tableCellsAreSeparateWordsThatLineUp() throws {
        let lines =
            column(["Country", "Denmark", "Peru"]) + column(["Capital", "Copenhagen", "Lima"], x: 200)
            + column(["Code", "DK", "PE"], x: 330)
        #expect(
            try Bench().text(of: lines).plain
                == "Country  Capital     Code\nDenmark  Copenhagen  DK\nPeru     Lima        PE")
    }

    @Test func twoColumnsAreReadOneAfterTheOther() throws {
        let left = (1...6).map { "left column and its line number \($0) of six" }
        let right = (1...6).map { "right column and its line number \($0) of six" }
        let text = try Bench().text(of: column(right, x: 290) + column(left))
        #expect(Words.of(text.stored) == Words.of((left + right).joined(separator: " ")))
    }

    @Test(arguments: [
        ("restable-", "cerlas", "restable\u{AD}cerlas"), ("quasi-", "likelihood", "quasi-\u{AD}likelihood"),
        ("Anglo-", "Saxon", "Anglo-\u{AD}Saxon"), ("UTF-", "8", "UTF-\u{AD}8"), ("pre-", "and post", "pre- and post"),
        ("a sea-wall, a sea-", "wall", "sea-\u{AD}wall"),
    ])
    func aHyphenAtTheEndOfALineIsJudged(head: String, tail: String, stored: String) throws {
        let text = try Bench().text(ofRows: "A line that ends with " + head, tail + " here.")
        #expect(text.stored.hasSuffix(stored + " here."))
        #expect(!(text.plain + text.lines(width: 30).map(\.text).joined()).unicodeScalars.contains(PageText.wordBreak))
    }

    @Test func ligaturesAreExpandedAndAccentsComposed() throws {
        let plain = try Bench().text(ofRows: "identi\u{FB01}cation by Jo\u{308}reskog").plain
        #expect(Array(plain.utf8) == Array("identification by J\u{F6}reskog".utf8))
    }

    @Test func japaneseLinesJoinWithoutASpace() throws {
        let rows = ["これは一貫性のあるバイナリーの配布物を作るためのパッケ", "ージです。"]
        #expect(try Bench().text(of: column(rows)).plain == rows.joined())
    }

    @Test func hebrewIsInReadingOrder() throws {
        let rows = ["שלום עולם", "זה ספר טוב"]
        let plain = try Bench().text(of: column(rows.map { String($0.reversed()) })).plain
        #expect(plain == rows.joined(separator: "\n"))
    }

    @Test func dotLeadersAreShortened() throws {
        let dots = String(repeating: " .", count: 40)
        #expect(try Bench().text(ofRows: "Boats\(dots) 7", "Gulls\(dots) 12").plain == "Boats … 7\nGulls … 12")
    }

    @Test func escapeSequencesAreRemoved() throws {
        #expect(try Bench().text(ofRows: "red\u{1B}[31m kite\u{07} \u{9B}2Jend").plain == "red kite end")
    }

    @Test func aPageWithoutTextIsEmpty() throws {
        let text = try Bench().text(of: [])
        #expect(text.isEmpty && text.plain.isEmpty && text.lines(width: 80).isEmpty)
    }

    @Test func textAnywhereAtAnySizeKeepsEveryWord() throws {
        let bench = try Bench()
        var random = SeededGenerator(seed: 3)
        for _ in 0..<20 {
            let lines = (0..<80).map { (index: Int) -> TestPDF.Line in
                let across = Int.random(in: 2...4, using: &random)
                let down = Double.random(in: 40...55, using: &random)
                return TestPDF.Line(
                    "word\(index)", x: Double(index % 5 * 110 + across * 10), y: Double(index / 5 * 40) + down,
                    size: .random(in: 2...18, using: &random), font: index % 3 == 0 ? .courier : .helvetica)
            }
            #expect(Words.of(try bench.text(of: lines).stored).sorted() == lines.map(\.text).sorted())
        }
    }
}
