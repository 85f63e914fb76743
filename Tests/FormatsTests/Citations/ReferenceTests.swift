import Formats
import Model
import Support
import TestSupport
import Testing

private func book(_ title: String, _ authors: [String] = [], _ details: [String: String] = [:]) -> Item {
    Item(title: title, content: .book(Book(authors: authors)), details: details)
}

@Test(arguments: [
    (
        book(
            "Salt", ["Ana van der Vell", "Tarn, Bo"],
            ["year": "1999", "edition": "2", "publisher": "Low Press", "place": "Ulverby", "subtitle": "A Life"]),
        "Vell, Ana van der, and Bo Tarn. 1999. Salt: A Life. 2nd ed. Ulverby: Low Press.", "van der Vell and Tarn 1999",
        "vell1999salt"
    ),
    (
        book(
            "Why “Salt”?", ["A. B. Vell Jr."],
            [
                "published": "2001-03", "journal": "Coasts", "volume": "12", "issue": "3", "page_range": "1-29",
                "doi": "10.1000/182",
            ]),
        "Vell, A. B., Jr. 2001. “Why ‘Salt’?” Coasts 12 (3): 1–29. https://doi.org/10.1000/182.", "Vell 2001",
        "vell2001why"
    ),
    (
        book(
            "The Tin", ["Ulla Le Tarn"],
            [
                "type": "chapter", "published_in": "All", "editor": "Bo Tarn; Mira Olander", "page_range": "7-9",
                "publisher": "Low Press",
            ]),
        "Le Tarn, Ulla. n.d. “The Tin.” In All, edited by Bo Tarn and Mira Olander, 7–9. Low Press.", "Le Tarn, n.d.",
        "letarntin"
    ),
    (
        book("All", ["Bo Tarn"], ["editor": "Tarn, Bo", "year": "2001"]), "Tarn, Bo, ed. 2001. All.", "Tarn 2001",
        "tarn2001all"
    ),
    (
        book("Tides", ["The Salt Society"], ["year": "-50"]), "The Salt Society. 50 BCE. Tides.",
        "The Salt Society 50 BCE", "salt50tides"
    ),
    (book("Low Water", [], ["year": "1999"]), "Low Water. 1999.", "Low Water 1999", "low1999water"),
    (
        book(
            "Wool", ["Vell A. B."],
            ["type": "thesis", "subtype": "PhD thesis", "publisher": "Ulverby College", "et_al": "yes"]),
        "Vell, A. B., et al. n.d. “Wool.” PhD thesis, Ulverby College.", "Vell et al., n.d.", "vellwool"
    ),
    (book("Соль", ["Анна Приливова"]), "Приливова, Анна. n.d. Соль.", "Приливова, n.d.", "prilivovasol"),
    (book("海塩", ["山田花子"]), "山田花子. n.d. 海塩.", "山田花子, n.d.", "shantianhaiyan"),
    (book("1984 🌊"), "1984 🌊. n.d.", "1984 🌊, n.d.", "book1984"),
])
func aReferenceIsInChicagoStyle(book: Item, text: String, short: String, key: String) {
    #expect(ChicagoStyle(book).runs.map(\.text).joined() == text)
    #expect(ChicagoStyle(book).short == short)
    #expect(CitationKey.proposed(for: book) == key)
}

private let awkward: [String] =
    #"{ } \ % & # _ ^ ~ $ " ' ` -- - , ; : = @ < > <i> </i> ( ) . and others van Jr. Ana Vell é 海 ملح 🌊 1999 \par @book{"#
    .split(separator: " ").map(String.init) + [" ", " ", " ", " and ", "\n", "\n\n"]

@Test(arguments: [BibliographyWriter.bibTeX, .csl])
func anyBookComesBackFromItsEntry(writer: BibliographyWriter) throws {
    var random = SeededGenerator(seed: 6)
    let names = [
        "year", "published", "type", "journal", "editor", "doi", "isbn", "note", "page_range", "filed_as", "a b",
    ]
    for _ in 0..<250 {
        func text() -> String { random.text(from: awkward, upTo: 7) }
        var made = book("T" + text(), [text(), text()], names.reduce(into: [:]) { $0[$1] = text() })
        made.tags = [text()]
        made.put(ItemFile(path: Path("/books/a\(text()).pdf").absolute))
        let item = try made.validated()
        let key = CitationKey.proposed(for: item)
        let file = writer.frame.opening + writer.entry(for: item, keys: [key, "old"]) + writer.frame.closing
        let parsed = try (writer == .csl ? Format.csl : .bibtex).read(file)
        #expect(try parsed.drafts.map { try $0.item.validated() } == [item], "\(file)")
        #expect(CitationKey.isUsable(key) && parsed.drafts.first?.citationKeys == [key, "old"])
        #expect(!ChicagoStyle(item).runs.contains { $0.text.contains("\n") })
    }
}

@Test func aTitleStaysTextWithoutTheSupplement() throws {
    var random = SeededGenerator(seed: 7)
    for _ in 0..<500 {
        let item = try book("T" + random.text(from: awkward, upTo: 12)).validated()
        let entry = BibliographyWriter.bibTeX.citation(of: item, key: "k", annotation: nil)
        #expect(try Format.bibtex.read(entry).drafts.map(\.item.title) == [item.title], "\(entry)")
        #expect(entry.utf8.count { $0 == 0x7B } == entry.utf8.count { $0 == 0x7D })
    }
}

@Test(arguments: [(Format.bibtex, "bibtex/list.bib"), (.bibtex, "bibtex/calibre.bib"), (.csl, "csl/list.json")])
func aSpoiltBibliographyIsNeverReadAsNothing(format: Format, name: String) throws {
    var random = SeededGenerator(seed: 8)
    let whole = try Project.root.appending("Tests/FuzzSeeds/\(name)").read(limit: .list)
    for _ in 0..<600 {
        var bytes = whole
        for _ in 0..<3 {
            let start = Int.random(in: 0..<bytes.count, using: &random)
            let end = min(bytes.count - 1, start + Int.random(in: 0...6, using: &random))
            bytes.replaceSubrange(start..<end, with: random.text(from: awkward, upTo: 3).utf8)
        }
        let parsed = try format.read(String(decoding: bytes, as: UTF8.self))
        #expect(!parsed.drafts.isEmpty || !parsed.problems.isEmpty)
    }
}

@Suite(.enabled(if: Project.publicFiles != nil)) struct PublicBibliographyTests {
    private func read(_ name: String) throws -> [Draft] {
        let parsed = try Format.read(publicFile: "exports/" + name)
        #expect(parsed.problems == [])
        return parsed.drafts
    }

    @Test func zoteroGivesTheSameWorksInBothFormats() throws {
        let (bib, csl) = (try read("zotero.bib"), try read("zotero-csl.json"))
        try #require(bib.count == 5 && csl.map(\.citationKeys) == bib.map(\.citationKeys))
        let title = "An Overview of Biomineralization Processes and the Problem of the Vital Effect"
        #expect(bib[0].item.title == title && csl[0].item.title == "A" + title.lowercased().dropFirst())
        for items in [bib.map(\.item), csl.map(\.item)] {
            #expect(items[0].creators == ["S. Weiner"] && items.count { $0.details["doi"] != nil } == 3)
            #expect(["doi", "isbn", "issn"].map { items[0].details[$0] } == ["10.2113/0540001", nil, "1529-6466"])
            #expect(items.map { $0.details["year"] } == ["2003", "2019", "2017", "2006", "2020"])
            #expect(items[4].details["editor"] == "Elitzur A. Bar-Asher Siegal; Nora Boneh")
        }
        #expect(bib.allSatisfy { $0.item.mainFile?.path.fileExtension == "pdf" })
    }

    @Test func jabRefGivesAnArticleAndATalk() throws {
        let drafts = try read("jabref.bib")
        try #require(drafts.map(\.citationKeys) == [["springerlink:10.1007/s10344-009-0327-7"], ["Afonso2011"]])
        let (article, talk) = (drafts[0].item, drafts[1].item)
        #expect(
            article.title
                == "Assessment of methods for estimating wild rabbit population abundance in agricultural landscapes")
        #expect(article.creators == ["Isabel Barrio", "Pelayo Acevedo", "Francisco Tortosa"])
        #expect(article.details["year"] == "2010" && article.details["doi"] == "10.1007/s10344-009-0327-7")
        #expect(talk.creators == ["Anabela Afonso", "Russell Alpizar-Jara"] && talk.details["type"] == "talk")
        #expect(talk.mainFile?.path.name == "2.pdf" && talk.details["attachments"]?.hasSuffix("/1.pdf") == true)
    }

    @Test func calibreGivesABookWithoutAYear() throws {
        let items = try read("calibre.bib").map(\.item)
        try #require(items.map(\.title) == ["Fundamental Accessibility Tests: Basic Functionality"])
        #expect(items[0].creators == ["DAISY Consortium"] && items[0].files.map(\.format) == [.pdf, .epub])
        #expect(["year", "published", "doi", "volume"].allSatisfy { items[0].details[$0] == nil })
    }
}
