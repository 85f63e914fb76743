import Formats
import Model
import Testing

@Suite struct OmissionTests {
    @Test(arguments: [
        "Title,Artist,Lyrics\nA,B,C\nTotal,,", "Name,URL,Bitrate\nA,http://a.example,128\nTOTAL:,1 station,128",
        "Author,Title,Pages\nB,A,9\nGrand total,1,\"1,209\"", "Id,Title,Author\n1,A,B\n,Total (1 book),",
        "Title,Channel,URL\nA,B,http://a.example\nSubtotal,,=COUNTA(C2:C2)",
        "Titel;Autor;Pages\nA;B;9\nSumme;;9;;4,50 €",
        "Book Id,Title,My Rating\n1,A,4\nTotal,,4", "Kind,Title,Pages\nbook,A,9\nTotal,,9",
    ])
    func aRowOfTotalsIsPassedOverAndNamed(text: String) throws {
        let parsed = try Format.table.read(text)
        #expect(parsed.drafts.map(\.item.title) == ["A"] && parsed.problems.isEmpty)
        #expect(parsed.notices.contains { $0.hasSuffix("line 3: left out a row of totals.") })
    }

    @Test(arguments: [
        "Title,Author\nTotal,Cy Roe", "Title,Artist,Lyrics\nTotal,311,la", "Title,Pages\nTotal Tide,90",
        "Book Id,Title,My Rating\n1,Total,4", "Title,Pages\nSum,90\nA,9",
    ])
    func anItemWithSuchATitleIsKept(text: String) throws {
        let parsed = try Format.table.read(text)
        #expect(parsed.drafts.first?.line == 2 && parsed.notices.isEmpty)
    }

    @Test func everyRowAndColumnThatIsLeftOutIsNamed() throws {
        let header = "Title,Name,Author,,Mirrors,Id,Channel"
        let parsed = try Format.table.read("My shelf\n\(header)\nA,Other,B,x,m,1,\n\(header)\nC,C,D")
        #expect(parsed.drafts.count == 2)
        #expect(
            parsed.notices == [
                "/lists/list: left out the unknown column “Id”.",
                "/lists/list: left out values of the columns “Name”, number 4 and “Mirrors”, which had no place.",
                "/lists/list, line 1: left out what stands above the header.",
                "/lists/list, line 4: left out a repeat of the header.",
            ])
    }

    @Test(arguments: [
        ("05/04/2024", "23/02/2024"), ("4/5/24", "2/23/24"), ("05.04.2024", "23.02.2024"), ("45387", "45345"),
        ("5 Apr 2024", "February 23rd 2024"), ("2024/04/05", "2024-02-23T10:00:00Z"),
    ])
    func datesAreReadAsTheTableWritesThem(one: String, other: String) throws {
        let parsed = try Format.table.read("Title,Author,Date read,Added\nA,B,\(one),\(one)\nC,D,\(other),")
        #expect(parsed.drafts.map(\.item.details["date_read"]) == ["2024-04-05", "2024-02-23"])
        #expect(parsed.drafts.first?.item.added?.day == "2024-04-05" && parsed.notices.isEmpty)
    }

    @Test func aDateThatCouldBeEitherIsNotGuessed() throws {
        let parsed = try Format.table.read("Title,Author,Date read,Added\nA,B,05/04/2024,2023-02-31")
        let item = try #require(parsed.drafts.first?.item)
        #expect(item.details["date_read"] == "05/04/2024" && item.added == nil)
        #expect(parsed.notices.map { $0.contains("its day or its month first") } == [true, false])
    }

    @Test(arguments: ["1,210", "1.210", "1\u{202F}210", "1210.0"])
    func pagesAreAWholeNumber(cell: String) throws {
        #expect(try Format.table.read("Title;Pages\nA;\(cell)").drafts.map(\.item.details) == [["pages": "1210"]])
    }

    @Test(arguments: [
        ("2,006", "9.780.000.000.026"), ("2.006E+03", "9780000000026.0"), ("２００６", "９７８００００００００２６"),
    ])
    func aYearAndAnISBNSurviveANumberFormat(year: String, isbn: String) throws {
        let parsed = try Format.table.read("Title;Published;ISBN\nA;\(year);\(isbn)")
        #expect(parsed.drafts.map(\.item.details) == [["year": "2006", "isbn": "9780000000026"]])
    }

    @Test func aFeedNamesTheKeysThatItCannotKeep() throws {
        let parsed = try Format.feed.read(#"{"title": "A", "year": 2019.0, "links": {"a": 1}, "isbns": ["1"]}"#)
        #expect(parsed.drafts.map(\.item.details) == [["year": "2019"]])
        #expect(parsed.notices.map { $0.contains("“isbns” and “links”") } == [true])
    }
}
