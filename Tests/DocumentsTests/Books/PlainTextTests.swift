import Documents
import Model
import Support
import TestSupport
import Testing

@Suite struct PlainTextTests {
    private static let wrapped: String = """
        The tide came in over the flats while the town was still asleep, and
        nobody saw it lift the boats from the mud, one after the other, as
        it had _always_ done.
        """
    private static let joined: String = ":" + wrapped.replacing("\n", with: " ").replacing("_", with: "")

    @Test(arguments: ["\n", "\r\n", "\r"])
    func wrappedParagraphsAreJoinedAndVerseAndCodeAreKept(lineEnd: String) throws {
        let text = """
            \(Self.wrapped)

              Low water, low,
                The herons go.

            \tif (tide > 3) {
            \t    sail();
            \t}

            *   *   *

            \(Self.wrapped)
            """
        let book = try WholeBook("a.txt", text.replacing("\n", with: lineEnd))
        #expect(
            book.lines == [
                Self.joined, "/  Low water, low,", "/    The herons go.", "|        if (tide > 3) {",
                "|            sail();", "|        }", ":* * *", Self.joined,
            ])
        #expect(book.texts(in: .emphasis) == ["always"])
    }

    @Test func paragraphsMayBeMarkedByAnIndentOrDoubleSpacedOrOneLineEach() throws {
        let indented = Array(repeating: "   " + Self.wrapped, count: 3).joined(separator: "\n")
        let doubled = Array(repeating: Self.wrapped, count: 3).joined(separator: "\n\n").replacing("\n", with: "\n\n")
        let long = Array(repeating: Self.wrapped.replacing("\n", with: " "), count: 3).joined(separator: "\n")
        for text in [indented, doubled, long] {
            #expect(try WholeBook("a.txt", text).lines == Array(repeating: Self.joined, count: 3))
        }
    }

    @Test func aBookOfLongVerseIsNotTakenForProse() throws {
        let poem = Array(repeating: "And all the boats that lay upon the mud at break of day", count: 8)
        #expect(try WholeBook("a.txt", poem.joined(separator: "\n")).lines == poem.map { "/" + $0 })
    }

    @Test func evidentHeadingsAreTheContentsButTheirListIsNot() throws {
        let runs = [
            "Contents", "Chapter 1. Ebb", "Chapter 2. Flood", "Chapter 3. Slack", "Chapter 4. Neap", "Words.",
            "PART ONE",
            "CHAPTER I.\nEbb", Self.wrapped, "Chapter 3 explains why.", "Part of it", "12", "Chapter Two:", "Flood",
            Self.wrapped, "Tables\n======", "None.",
        ]
        let book = try WholeBook("a.txt", runs.joined(separator: "\n\n"))
        #expect(book.contents == ["PART ONE", " CHAPTER I. Ebb", " Chapter Two: Flood", "Tables"])
    }

    @Test func aGutenbergHeaderGivesItsFacts() throws {
        let header = """
            The Project Gutenberg eBook of Tide Tables

            Title: Tide Tables
                   A Guide

            Author: Ana Vell

            Language: English

            *** START OF THE PROJECT GUTENBERG EBOOK ***

            Author: Nobody
            """
        let facts = try WholeBook("pg1.txt", header).facts
        #expect(facts.title == "Tide Tables" && facts.authors == "Ana Vell")
        #expect(facts.details == ["subtitle": "A Guide", "language": "en"])
        #expect(try WholeBook("low_water.txt", "Words.\nTitle: None").facts.title == "Low water")
    }

    @Test(arguments: [
        ("UTF-16", "Café"), ("windows-1252", "Le café était fermé à l’aube."),
        ("windows-1251", "Прилив пришёл на отмели, пока город ещё спал, и никто этого не видел."),
        ("Shift_JIS", "町がまだ眠っている間に、潮が干潟に満ちてきました。"), ("ISO-2022-JP", "潮が満ちてきました。"),
    ])
    func anyEncodingIsRead(encoding: String, text: String) throws {
        #expect(try WholeBook("a.txt", bytes: text.encoded(as: encoding)).text == text)
    }

    @Test(arguments: ["a.txt", "a.md", "a.html"])
    func binaryDataIsRefusedAndEscapeSequencesAreRemoved(name: String) throws {
        #expect(try failure { try WholeBook(name, bytes: TestEPUB.picture) }.reason == "it is not text")
        #expect(try failure { try WholeBook(name, "") }.reason == "it is empty")
        #expect(try WholeBook(name, "Low \u{1B}[31mwater").lines == [":Low water"])
    }
}
