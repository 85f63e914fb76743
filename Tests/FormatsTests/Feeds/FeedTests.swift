import Formats
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct FeedTests {
    private func book(_ members: String, from source: Source = .file("/lists/books.json")) throws -> Item {
        try #require(Format.feed.read(#"{"title": "T", \#(members)}"#, from: source).drafts.first).item
    }

    @Test(.enabled(if: Project.publicFiles != nil))
    func theRealFeedHasItsKnownCounts() throws {
        let parsed = try Format.read(publicFile: "hackerbooks/books_readable.json")
        let tags = parsed.drafts.flatMap(\.item.tags)
        let authors = parsed.drafts.flatMap(\.item.creators)
        #expect(parsed.problems.isEmpty)
        #expect([parsed.drafts.count, Set(tags).count, Set(authors).count] == [30, 62, 35])
        #expect(["programming", "java"].map { tag in tags.count(where: { $0 == tag }) } == [7, 2])
        #expect(authors.count(where: { $0 == "Allen B. Downey" }) == 3)
        #expect(Set(parsed.drafts.compactMap(\.item.url)).count == 30)
    }

    @Test func onlyTheTitleIsRequired() throws {
        #expect(try book(#""authors": null, "tags": "", "pdf_url": """#) == Item(title: "T", content: .book(Book())))
        #expect(try Format.feed.read(#"[{"TITLE": 1984}]"#).drafts.map(\.item.title) == ["1984"])
    }

    @Test func theElementsOfAnArrayAreNotSplit() throws {
        let item = try book(#""Authors": ["Vell & Tarn", null, "Bo Tarn "], "Tags": ["a", "b"]"#)
        #expect(item.creators == ["Vell & Tarn", "Bo Tarn"])
        #expect(item.tags == ["a", "b"])
    }

    @Test func tagsAreTrimmedAndNoneIsSpecial() throws {
        #expect(try Set(book(#""tags": "Git, git , GIT,,""#).tags.map(\.folded)) == ["git"])
        let item = try book(#""tags": "Favourites, favorites""#)
        #expect(item.tags == ["Favourites", "favorites"] && !item.isFavourite)
    }

    @Test func otherPlainValuesBecomeDetails() throws {
        #expect(try book(#""year": 2015, "isbn": "1", "x": {}"#).details == ["year": "2015", "isbn": "1"])
    }

    @Test func aBookIsKnownByItsTitleAndAuthorsAlone() throws {
        let feed = """
            [{"title": "Été ", "authors": "Ana Vell", "pdf_url": "a.pdf"}, {"title": "ete", "authors": ["ANA VELL"]},
             {"title": "Été", "authors": "Bo Tarn"}]
            """
        let origins = try Format.feed.read(feed).drafts.map(\.origin)
        #expect(origins[0] == origins[1] && origins[0] != origins[2])
    }

    @Test(arguments: [
        ("pdf/a%20b.pdf", "/lists/pdf/a b.pdf"), ("../C# 100%.pdf", "/C# 100%.pdf"), ("/books/a.pdf", "/books/a.pdf"),
        ("file:///books/a.pdf", "/books/a.pdf"),
    ])
    func aLocalFeedNamesFilesBesideIt(link: String, path: String) throws {
        let item = try book(#""pdf_url": "\#(link)", "image_url": "\#(link)""#)
        #expect(item.book == Book(file: ItemFile(path: Path(path))))
        #expect(item.picture == Picture(path: Path(path)))
    }

    @Test(arguments: [
        ("a b%20c.pdf?x=../y", "https://books.example/feeds/a%20b%20c.pdf?x=../y"),
        ("../../a.pdf", "https://books.example/a.pdf"), ("/home/a.pdf", "https://books.example/home/a.pdf"),
        ("//cdn.example/a.pdf", "https://cdn.example/a.pdf"), ("http://b.example/c++", "http://b.example/c++"),
    ])
    func aWebFeedNamesAddresses(link: String, address: String) throws {
        let item = try book(#""pdf_url": "\#(link)""#, from: .web("https://books.example/feeds/all.json?a=/b"))
        #expect(item.book == Book(url: address))
    }

    @Test func aWebFeedNeverNamesALocalFile() throws {
        let feed = #"[{"title": "A", "pdf_url": "file:///a.pdf"}, {"title": "B", "image_url": "FILE:/b.png"}]"#
        let parsed = try Format.feed.read(feed, from: .web("https://books.example/"))
        #expect(parsed.drafts.map(\.item) == [Item(title: "B", content: .book(Book()))])
        #expect(parsed.problems.count == 1 && parsed.notices.count == 1)
    }

    @Test(arguments: ["\n", "\r\n", "\r"])
    func badEntriesAreReportedWithTheirLines(lineEnd: String) throws {
        let lines = [
            "[", #"{"title": "A, [\""},"#, "7,", #"{"tags": "x"},"#, #"{"title": "C", "authors": {}},"#, "null,",
            #"{"title": "B"}]"#,
        ]
        let parsed = try Format.feed.read(lines.joined(separator: lineEnd))
        #expect(parsed.drafts.map(\.line) == [2, 7])
        #expect(parsed.problems.map(\.line) == [3, 4, 5, 6])
    }

    @Test func aRawEscapeSequenceDoesNotCostTheFeed() throws {
        #expect(try Format.feed.read("{\"title\": \"A\u{1B}[31mB\"}").drafts.map(\.item.title.sanitized) == ["AB"])
    }

    @Test func brokenJSONIsReportedWithItsLine() throws {
        #expect(try Format.feed.read("[\n{\"title\": \"A\"},\n{\"title\" \"B\"}]").problems.map(\.line) == [3])
        #expect(failureKind { try Format.feed.read(String(repeating: "[", count: 100_000)) } == .limit)
    }

    @Test(arguments: [
        "Ana Vell <ana@mail.example>, and, Bo Tarn,", "Ana Vell, y Bo Tarn",
        "Ana Vell, Bo Tarn", "Ana Vell and Bo Tarn", "Ana Vell & Bo Tarn", "Ana Vell, and Bo Tarn ",
        "Ana Vell;Bo Tarn;",
    ])
    func twoAuthorsAreToldApart(text: String) {
        #expect(AuthorNames.split(text) == ["Ana Vell", "Bo Tarn"])
    }

    @Test(arguments: [
        "Ana Vell, Jr.", "Vell, Ana", "Vell, Ana Maria", "van der Vell, Ana Maria", "García Vell, Ana",
        "Vell, Ana, Jr.",
        "García Vell, A. M.", "Sandy Anderson", "AT&T", "Harbour Press, Inc.",
    ])
    func oneAuthorStaysWhole(text: String) {
        #expect(AuthorNames.split(text) == [text])
    }

    @Test(arguments: [
        ("Vell, Ana; Tarn, Bo", ["Vell, Ana", "Tarn, Bo"]), ("Vell, Ana and Tarn, Bo", ["Vell, Ana", "Tarn, Bo"]),
        ("Vell, A., Tarn, B. C.", ["Vell, A.", "Tarn, B. C."]), ("Vell, Contributors", ["Vell", "Contributors"]),
        ("Ana Vell, Contributors", ["Ana Vell", "Contributors"]), ("张三, 李四", ["张三", "李四"]),
        ("Ana Vell, Jr., Bo Tarn", ["Ana Vell, Jr.", "Bo Tarn"]), (" , ", []),
    ])
    func mixedListsAreSplitBetweenPeople(text: String, names: [String]) {
        #expect(AuthorNames.split(text) == names)
    }
}
