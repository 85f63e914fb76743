import Formats
import Model
import Support
import Testing

@Suite struct CatalogueExportTests {
    private func first(_ text: String) throws -> (draft: Draft, notices: String) {
        #expect(Format.recognise(start: Array(text.utf8), fileName: "a.csv") == .table)
        let parsed = try Format.table.read(text)
        #expect(parsed.problems.isEmpty)
        return (try #require(parsed.drafts.first), parsed.notices.joined(separator: "\n"))
    }

    @Test func libraryThingNamesAreTurnedRoundAndSubjectsSplitAtBars() throws {
        let (draft, notices) = try first(
            """
            Book Id\tTitle\tPrimary Author\tSecondary Author\tPublication\tDate\tISBN\tISBNs\tSubjects\tEntry Date\tWeight\tBCID
            9\tKnots\tOlander, Mira\tRoe, Ed|Brandt, Olo, Jr.|Tar, Inc.\tTar (2001), Paper\t2001\t[0000000027]\t\
            0000000027, 9780000000026\tRope|Roe, Ed > Letters\t[2006-08-09]\t1 pound\t
            """)
        #expect(draft.item.creators == ["Mira Olander", "Ed Roe", "Olo Brandt, Jr.", "Tar, Inc."])
        #expect(draft.item.tags == ["Rope", "Roe Ed > Letters"] && draft.item.added?.day == "2006-08-09")
        #expect(
            draft.item.details
                == ["isbn": "0000000027", "year": "2001", "publisher": "Tar", "publication": "Tar (2001), Paper"])
        #expect(draft.origin == Origin(source: "librarything", key: "9"))
        #expect(notices.contains("“Weight”") && !notices.contains("BCID"))
    }

    @Test(arguments: [
        """
        Title,Authors,ISBN/UID,Read Status,Last Date Read,Star Rating,Review
        Knots,"Olo, Cy",9780000000026,read,2023/05/06,3.75,<div>Tight &amp; dry.</div>
        """,
        """
        title,author_text,remote_id,isbn_10,isbn_13,finish_date,rating,review_content,shelf,shelf_name
        Knots,"Olo, Cy",,0000000027,9780000000026,2023-05-06 00:00:00+00:00,3.75,<p>Tight &amp; dry.</p>,read,Read
        """,
    ])
    func storyGraphAndBookWyrmBringWhatWasThoughtOfABook(text: String) throws {
        let (draft, notices) = try first(text)
        #expect(draft.item.creators == ["Olo", "Cy"] && draft.item.tags == ["read"] && notices.isEmpty)
        #expect(
            draft.item.details
                == [
                    "isbn": "9780000000026", "rating": "3.75", "date_read": "2023-05-06", "review": "Tight & dry.",
                    "status": "finished", "finished": "2023-05-06",
                ])
    }

    @Test func zoteroBringsItsPDFAndNamesTheOtherAttachments() throws {
        let (draft, notices) = try first(
            """
            Key,Item Type,Author,Title,DOI,Url,Abstract Note,Pages,File Attachments,Manual Tags,Automatic Tags
            K1,report,"Roe, Cy; Rope and Tar",<i>Knots</i>,10.0000/k,https://a.example/k,On knots.,3-9,a.html; b/k.PDF,"x, y; z",w
            """)
        #expect(draft.item.creators == ["Roe, Cy", "Rope and Tar"] && draft.item.tags == ["x y", "z", "w"])
        #expect(draft.item.title == "Knots")
        #expect(draft.item.book?.file?.path == Path("/lists/b/k.PDF") && draft.item.url == nil)
        #expect(
            draft.item.details == [
                "doi": "10.0000/k", "url": "https://a.example/k", "description": "On knots.", "page_range": "3-9",
                "type": "report",
            ])
        #expect(notices.contains("line 2") && notices.contains("“a.html”"))
    }

    @Test(arguments: [
        ("Knots (Rope, #2; Tar, #7)", "Rope", "Tar, #7"), ("Knots (Rope #2) (Tar, #0.5)", "Rope", "Tar, #0.5"),
        ("Knots (Rope, #2, Tar, #1-3)", "Rope", "Tar, #1-3"), ("Knots (C# (UK), #2)", "C# (UK)", ""),
    ])
    func aGoodreadsBookIsInTheFirstOfItsSeries(title: String, series: String, others: String) throws {
        let item = try first("Book Id,Title,My Rating,Date Added\n1,\"\(title)\",0,2012/11/30").draft.item
        #expect(item.title == "Knots" && item.details["series"] == series && item.details["series_index"] == "2")
        #expect(item.details["other_series"] ?? "" == others && item.added?.day == "2012-11-30")
    }

    @Test(arguments: [
        ("A <i>knot</i>.<br/><br/>Two<br />\nlines.", "A knot.\n\nTwo\nlines."),
        ("<p>A</p>\n<p>B &lt; C</p>", "A\n\nB < C"),
        ("<unread> &amp; 1 < 2", "<unread> &amp; 1 < 2"),
    ])
    func htmlBecomesParagraphs(cell: String, text: String) throws {
        let item = try first("Title,Author,Review,Comments\nA,B,\"\(cell)\",\"\(cell)\"").draft.item
        #expect(item.details == ["review": text, "description": text])
    }

    @Test(arguments: [
        "978-0-00-000002-6 0-00-000003-5", "9780000000026, 0000000035", "978 0 00 000002 6; 0 00 000003 5",
        "ISBN 9780000000026 (pbk.) | 0000000035",
    ])
    func twoISBNsStayTwo(cell: String) throws {
        let item = try first("Title,ISBN\nA,\"\(cell)\"").draft.item
        #expect(item.details == ["isbn": "9780000000026", "other_isbns": "0000000035"])
    }

    @Test func aCalibreCatalogueHasOneLanguageAndNoUnknownAuthor() throws {
        let item = try first(
            "title,authors,uuid,languages,timestamp\nA,Tuntematon,u,\"fin, eng\",2020-01-01T01:00:00+02:00"
        )
        .draft.item
        #expect(item.creators.isEmpty && item.details["language"] == "fin")
        #expect(item.added?.iso8601 == "2019-12-31T23:00:00Z")
    }
}
