import Documents
import Model
import Support
import TestSupport
import Testing

@Suite(.enabled(if: Project.publicFiles != nil)) struct PublicMOBIAndFB2Tests {
    private func book(_ name: String) throws -> WholeBook {
        try WholeBook(try #require(Project.publicFiles).appending("ebooks/\(name)"))
    }

    @Test(arguments: [
        ("epictetus.mobi", "Short Works", "Epictetus", "en", "No man who loves money, and loves pleasure"),
        ("libmobi-cp1252.mobi", "Libmobi test sample", "Bartek Fabiszewski", "en", "reconstructing dictionary markup"),
        ("libmobi-kf8.azw3", "font", "", "en", "Kurier is a two-element sans-serif typeface"),
        (
            "tolstoy-utf8.fb2", "Война и мир", "Лев Николаевич Толстой", "ru",
            "интуиция ментально дискредитирует структурализм"
        ),
        ("karenina-cp1251.fb2", "Karenina cp1251", "", "", "Все счастливые семьи похожи друг на друга"),
    ])
    func aBookHasItsKnownValues(name: String, title: String, authors: String, language: String, phrase: String) throws {
        let book = try book(name)
        #expect(book.facts.title == title && book.facts.authors == authors && book.facts.notices.isEmpty)
        #expect(book.facts.details["language", default: ""] == language && book.text.contains(phrase))
        #expect((book.facts.details["series"] != nil) == (name == "tolstoy-utf8.fb2") && !book.facts.hasDRM)
    }

    @Test func anOldMOBIHasItsContentsAndNotes() throws {
        let book = try book("epictetus.mobi")
        #expect(
            book.outline.count == 243 && book.facts.details["publisher"] == "Standard Ebooks" && book.facts.hasCover)
        #expect(book.contentsTargets[3...5] == ["I", "II", "III"] && book.lines.contains("=XLII"))
        #expect(book.links.contains { $0.hasPrefix("[2] > 2.\tThis passage will be obscure") })
    }

    @Test func calibresSignsForNotSetAreLeftOut() throws {
        #expect(try book("libmobi-kf8.azw3").facts.details["published"] == nil)
    }

    @Test func aMOBIWithDRMHasItsFacts() throws {
        let book = try book("libmobi-drm.mobi")
        #expect(book.facts.hasDRM && book.facts.title == "Libmobi test sample")
        #expect(book.facts.authors == "Bartek Fabiszewski" && book.facts.details["language"] == "en")
        #expect(try failure { try book.firstPage() }.reason.contains("DRM"))
    }

    @Test func anFB2HasItsSeriesContentsAndNotes() throws {
        let tolstoy = try book("tolstoy-utf8.fb2")
        #expect(tolstoy.facts.details["series"] == "Детство, Отрочество, Юность")
        #expect(tolstoy.facts.details["series_index"] == "2" && tolstoy.outline.count == 20)
        #expect(tolstoy.links.contains("[2] > 2.\tЯ вижу, что я вас пугаю,"))
        let karenina = try book("karenina-cp1251.fb2")
        #expect(karenina.contents == ["ЧАСТЬ ПЕРВАЯ"] && karenina.facts.isTitleFromName)
    }
}
