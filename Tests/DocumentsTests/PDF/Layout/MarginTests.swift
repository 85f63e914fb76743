import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct MarginTests {
    private typealias Line = TestPDF.Line

    private let names: [String] = ["cod", "ling", "hake", "sprat", "dab", "eel", "bass", "shad", "ray", "pike"]

    /// A book of five pages, each with some text and the lines that `extra` gives for its position.
    private func pages(labels: [String] = [], _ extra: (Int) -> [Line]) throws -> [Page] {
        let bench = try Bench()
        let source = try bench.write(book(count: 5, labels: labels, extra))
        return try (1...5).map { try bench.reader.page($0, of: source) }
    }

    private func book(count: Int, labels: [String] = [], _ extra: (Int) -> [Line]) -> TestPDF {
        TestPDF(
            layout: (1...count).map { number in
                let text = [
                    "The boats came in with \(names[number - 1]) and lay", "at the quay until the tide turned.",
                ]
                return TestPDF.Page(lines: column(text) + extra(number), label: labels[safe: number - 1])
            })
    }

    @Test func aHeadAndANumberLeaveTheText() throws {
        let pages = try pages { [Line("Tide Tables", y: 50), Line("\($0 + 40)", x: 300, y: 750)] }
        #expect(pages.map(\.text.margins) == (41...45).map { "Tide Tables\n\($0)" })
        #expect(pages.map(\.label) == (41...45).map(String.init))
        #expect(pages[0].text.plain == "The boats came in with cod and lay at the quay until the tide turned.")
    }

    @Test(arguments: [
        "#", "- # -", "Page # of 90", "# / 90", "# | Salt Press", "Draft 2 / #", "Salt Press # / 90",
        "Tide Tables, page #",
    ])
    func aNumberIsFoundInItsUsualForms(form: String) throws {
        let pages = try pages { [Line(form.replacing("#", with: String($0 + 10)), y: 750)] }
        #expect(pages[2].text.margins == form.replacing("#", with: "13") && pages[2].label == "13")
    }

    @Test func aHeadThatChangesIsKnownByItsNumber() throws {
        let pages = try pages { [Line(names[$0], y: 50), Line("\($0 + 7)", x: 520, y: 50)] }
        #expect(pages.map(\.text.margins) == (1...5).map { "\(names[$0])   \($0 + 7)" })
    }

    @Test func leftAndRightPagesMayDiffer() throws {
        let pages = try pages { [Line($0 % 2 == 0 ? "\($0 + 20) Ana Vell" : "Tide Tables \($0 + 20)", y: 50)] }
        #expect(pages.allSatisfy { $0.text.body.count == 1 && $0.label == String($0.number + 20) })
    }

    @Test func aChapterKeepsItsTitleAndGetsItsLabel() throws {
        let pages = try pages { number in
            number == 3
                ? [Line("Tide Tables", y: 52, size: 18)]
                : [Line("Tide Tables", y: 50), Line("\(number + 30)", x: 520, y: 50)]
        }
        #expect(pages[2].text.margins.isEmpty && pages[2].text.plain.hasPrefix("Tide Tables"))
        #expect(pages[2].label == "33")
    }

    @Test func theLabelsOfTheFileComeFirst() throws {
        let pages = try pages(labels: ["i", "ii", "A-1", "A-2", "A-3"]) { number in
            [Line(["i", "ii", "A-1", "A-2", "9"][number - 1], x: 300, y: 750)]
        }
        #expect(pages.map(\.text.margins) == ["i", "ii", "A-1", "A-2", ""] && pages[4].label == "A-3")
    }

    @Test(arguments: [
        ("Chapter #", 50.0), ("# The @", 50), ("Of @", 50), ("# See the notes on @.", 750), ("# Ibid.", 750),
        ("1 Ibid.", 750), ("* Not weighed", 750), ("Figure #", 750), ("(#)", 750),
    ])
    func realTextAtTheEdgeStays(form: String, y: Double) throws {
        let pages = try pages { [Line(form.replacing("#", with: String($0)).replacing("@", with: names[$0]), y: y)] }
        #expect(pages.allSatisfy { $0.text.margins.isEmpty })
    }

    @Test func aNumberedPoemKeepsItsNumber() throws {
        let pages = try pages { [Line("\($0)", x: 300, y: 60), Line("\($0 + 8)", x: 300, y: 750)] }
        #expect(pages.map(\.text.margins) == (9...13).map(String.init))
    }

    @Test(arguments: ["# March 1912", "Harbour Song #"])
    func aTitleThatCountsUpStays(form: String) throws {
        let pages = try pages {
            [Line(form.replacing("#", with: String($0 + 13)), y: 60, size: 16), Line("\($0)", x: 300, y: 750)]
        }
        #expect(pages.map(\.text.margins) == (1...5).map(String.init))
    }

    @Test func aFormWhoseValueChangesStays() throws {
        let pages = try pages { [Line("Total due", y: 720), Line("\($0 * 311).50", x: 440, y: 720)] }
        #expect(pages[1].text.margins.isEmpty && pages[1].text.plain.contains("622.50"))
    }

    @Test func theOnlyLineOfAPageStays() throws {
        let bench = try Bench()
        let source = try bench.write(TestPDF(layout: (1...3).map { .init(lines: [Line("\($0)", y: 750)]) }))
        #expect(try bench.reader.page(2, of: source).text.plain == "2")
    }

    @Test func theHeaderOfALongTableStays() throws {
        let pages = try pages {
            [Line("Fish", y: 40), Line("Price", x: 300, y: 40), Line(names[$0], y: 72), Line("low", x: 300, y: 72)]
        }
        #expect(pages.allSatisfy { $0.text.margins.isEmpty })
    }

    @Test func aPageIsTheSameAloneAndInARange() throws {
        let bench = try Bench()
        let source = try bench.write(
            book(count: 10) { number in
                [Line(number < 5 ? "Nets" : number % 2 == 0 ? "Ropes" : "Sails", y: 50)]
                    + (number % 3 == 0 ? [] : [Line("\(number + 3)", x: 300, y: 750)])
            })
        var together: [Page] = []
        try DocumentPool(executable: Project.executable, workerCount: 2).extract([
            .init(source: source, pages: [1...10])
        ]) {
            together.append(try $1.get())
        }
        #expect(together.count == 10)
        for page in together {
            #expect(try DocumentReader(executable: Project.executable).page(page.number, of: source) == page)
        }
    }

    @Test func aPageThatHangsDoesNotCostThoseComparedWithIt() throws {
        func page(_ word: String) -> String { "BT /F 11 Tf 72 742 Td (Tide Tables) Tj 0 -60 Td (\(word)) Tj ET" }
        let scratch = try Scratch()
        let pdf = RawPDF(pages: [page("cod"), "/Endless Do", page("hake")])
        let source = DocumentSource(try scratch.write("slow.pdf", bytes: pdf.bytes))
        let text = try DocumentReader(executable: Project.executable, timeLimit: 3).page(1, of: source).text
        #expect(text.plain == "cod" && text.margins == "Tide Tables")
    }
}
