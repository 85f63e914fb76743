import Documents
import Support
import TestSupport
import Testing
import TextTools

@Suite(.enabled(if: Project.publicFiles != nil)) struct PublicFileTests {
    private let reader: DocumentReader = DocumentReader(executable: Project.executable)

    private func source(_ name: String, password: String? = nil) throws -> DocumentSource {
        DocumentSource(try #require(Project.publicFiles).appending("pdfs/\(name).pdf"), password: password)
    }

    @Test(arguments: [
        ("latex-minimal", 1, "gubergren"), ("libreoffice-writer", 1, "gubergren"), ("outline-bookmarks", 1, "contents"),
        ("two-columns", 3, "copenhagen"), ("arabic", 1, "habibi"), ("rotated-pages", 1, "habibi"),
        ("rotated-pages", 2, "habibi"), ("rotated-pages", 3, "habibi"), ("rotated-pages", 4, "habibi"),
        ("form", 1, "nationality"), ("annotations", 1, "highlighted"), ("missing-metadata", 1, "documentinfo"),
        ("google-docs", 1, "jakarta"), ("book-german-maths", 23, "jordanscher"),
    ])
    func aKnownWordIsOnItsPage(name: String, page: Int, word: String) throws {
        #expect(Words.of(try reader.page(page, of: source(name)).text.stored).contains(word))
    }

    @Test func thePasswordOpensALockedFileForThatCallOnly() throws {
        let page = try reader.page(1, of: source("libreoffice-password", password: "openpassword"))
        #expect(page.text.plain.contains("gubergren"))
        #expect(try reader.facts(of: source("libreoffice-password")).isLocked)
    }

    @Test(arguments: ["scan-no-text", "cmyk-image"])
    func aPictureHasNoTextButCanBeDrawn(name: String) throws {
        let scratch = try Scratch()
        #expect(try reader.page(1, of: source(name)).text.isEmpty)
        try reader.render(page: 1, of: source(name), width: 300, to: scratch["page.png"])
        #expect(try scratch["page.png"].requireStatus().size > 10_000)
    }

    @Test func aRealOutlineLeadsToPages() throws {
        let outline = try reader.navigation(of: source("book-german-maths")).outline
        #expect(outline.count == 35 && outline.count { $0.depth == 0 } == 11 && outline.allSatisfy { $0.page != nil })
    }
}

@Suite(.enabled(if: Project.corpus != nil)) struct CorpusTests {
    private let reader: DocumentReader = DocumentReader(executable: Project.executable)

    private func source(_ name: String) throws -> DocumentSource {
        DocumentSource(try #require(Project.corpus).appending("\(name).pdf"))
    }

    @Test(arguments: [
        ("R-intro", "An Introduction to R"), ("dottyguide", "Editing graphs with dotty"), ("penguin", "Penguin"),
        ("The Mondulkiri Font Family", "The Mondulkiri Font Family"), ("bash", "Bash"), ("octave", "GNU Octave"),
        ("Unicode-Ezra-Chart17short", "Unicode Ezra Chart17short"), ("refcard-a4", "Octave Quick Reference"),
        ("fullrefman", "R: A Language and Environment for Statistical Computing"),
        ("live-manual.portrait.de.a4", "Live Systems Handbuch"),
    ])
    func aManualHasASensibleTitle(name: String, title: String) throws {
        #expect(try reader.facts(of: source(name)).title == title)
    }

    @Test(arguments: [
        ("R-intro", "W. N. Venables; D. M. Smith; R Core Team"), ("bashref", "Chet Ramey; Brian Fox"),
        ("octave", "John W. Eaton; David Bateman; Søren Hauberg; Rik Wehbring"), ("fullrefman", "R Core Team"),
        ("packaging-tutorial.fr", "Lucas Nussbaum"), ("dottyguide", ""), ("stdlib-4.2", ""), ("refcard-a4", ""),
    ])
    func aManualHasTheAuthorsOfItsTitlePage(name: String, authors: String) throws {
        #expect(try reader.facts(of: source(name)).authors == authors)
    }

    @Test(arguments: [
        ("R-intro", 61, "homoscedastic"), ("debian-reference.es", 54, "restablecerlas"),
        ("R-intro", 67, "quasi-likelihood"), ("stdlib-4.2", 29, "Heuristic Identification"),
        ("R-exts", 107, "Jöreskog"), ("debian-reference.zh-cn", 108, "防火墙"), ("debian-reference.ja", 66, "バイナリーパッケージ"),
        ("R-intro", 101, "BATCH Run R"), ("typesetting", 1, "NEZ"), ("fullrefman", 1200, "\n  draw.text(c("),
    ])
    func aPhraseIsOnItsPage(name: String, page: Int, phrase: String) throws {
        let text = try reader.page(page, of: source(name)).text
        #expect(text.plain.contains(phrase))
        #expect((" " + Words.joined(text.stored)).contains(" " + Words.joined(phrase)))
    }

    @Test func theLeftColumnComesFirst() throws {
        let words = Words.of(try reader.page(10, of: source("sample_docs")).text.stored)
        #expect(words.filter(["schoenberg", "messiaen"].contains) == ["schoenberg", "messiaen"])
    }

    @Test func frontMatterShiftsTheLabels() throws {
        #expect(try reader.page(61, of: source("R-intro")).label == "55")
    }
}
