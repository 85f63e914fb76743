import Documents
import Support
import TestSupport
import Testing

@Suite struct TitleTests {
    private func title(metadata: String? = nil, _ lines: [TestPDF.Line], name: String = "my_file.pdf") throws -> String
    {
        let bench = try Bench()
        return try bench.reader.facts(
            of: bench.write(TestPDF(title: metadata, layout: [.init(lines: lines)]), as: name)
        ).title
    }

    private let body: [TestPDF.Line] = column(["The first line of ordinary text,", "and the second."], y: 300)

    @Test(arguments: [
        nil, "", " ", "full.dvi", "Microsoft Word - Notes 2012.doc", "Microsoft Word - Notes", "Chart17.xls",
        "penguin.pdf", "Untitled", "untitled-1", "C:\\Users\\ana\\draft", "Slide 1",
    ])
    func aMissingOrJunkTitleGivesWayToTheLargestText(metadata: String?) throws {
        let heading = [TestPDF.Line("A Field Guide", y: 100, size: 24), TestPDF.Line("to Kites", y: 128, size: 24)]
        #expect(try title(metadata: metadata, heading + body) == "A Field Guide to Kites")
    }

    @Test(arguments: ["1984", "Node.js", "Microsoft Word for Poets", "夜曲", "R", "AC/DC"])
    func anOddButRealTitleIsKept(metadata: String) throws {
        #expect(try title(metadata: metadata, body) == metadata)
    }

    @Test(arguments: ["Contents", "Chapter 1", "Example 1:", "1 Introduction"])
    func aHeadingIsNotATitle(heading: String) throws {
        #expect(try title([TestPDF.Line(heading, y: 100, size: 24)] + body) == "My file")
    }

    @Test(arguments: [
        ("the-art-of-war.pdf", "The art of war"), ("Jean-Paul_Sartre.PDF", "Jean-Paul Sartre"),
        ("report-2024-03.pdf", "Report 2024-03"), ("iOS notes.pdf", "iOS notes"), ("_.pdf", "Untitled"),
    ])
    func withNothingProminentTheFileNameIsTidied(name: String, expected: String) throws {
        #expect(try title(body, name: name) == expected)
    }

    @Test func controlCharactersAreRemoved() throws {
        #expect(try title(metadata: "Red\u{1B}[31m\nKite\u{07}", body) == "Red Kite")
    }

    @Test(arguments: [nil, "Unknown", "Administrator", "[FAMILY Given]", "-"])
    func aJunkAuthorIsLeftEmpty(author: String?) throws {
        let bench = try Bench()
        #expect(try bench.reader.facts(of: bench.write(TestPDF(author: author, pages: ["x"]))).authors == "")
    }
}
