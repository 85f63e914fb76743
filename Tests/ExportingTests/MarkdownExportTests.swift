import Support
import TestSupport
import Testing

@Suite struct MarkdownExportTests {
    private let shelf: ShelfProgram
    private let folder: Path

    init() throws {
        shelf = try ShelfProgram()
        folder = shelf.scratch["vault"]
    }

    @discardableResult
    private func export(_ words: String...) throws -> [String] {
        try shelf.json(["export", "--format", "markdown", "--output", folder.text] + words)["files"].strings.map {
            Path($0).name
        }
    }

    private func addBooks(_ titles: String...) throws {
        for title in titles {
            let pages: [String] = ["Slack water comes at noon, says \(title)."]
            try shelf.json(
                "import", shelf.writePDF("\(title).pdf", title: title, author: "Ana Vell", pages: pages).text)
        }
    }

    @Test func aBookReadsAsChaptersQuotationsAndNotes() throws {
        func write(lastPage: String) throws {
            let pages: [TestPDF.Page] = [
                TestPDF.Page("Slack water comes at noon.", label: "xi"),
                TestPDF.Page("Mend the *nets* early.", label: "1"),
                TestPDF.Page(lastPage, label: "2"),
            ]
            let outline: [TestPDF.Bookmark] = [
                TestPDF.Bookmark("Preface", page: 1), TestPDF.Bookmark("1. Nets", page: 2),
            ]
            let pdf = TestPDF(title: "Tides: a guide", author: "Ana Vell", layout: pages, outline: outline)
            try shelf.json("import", shelf.scratch.write("tides.pdf", bytes: pdf.bytes).text)
        }
        try write(lastPage: "A sentence that the next edition drops.")
        try shelf.json("edit", "1", "--set", "year=1931")
        try shelf.json("tag", "1", "--add", "yes")
        try shelf.json("highlight", "1", "--text", "the next edition drops")
        try shelf.json(
            "highlight", "1", "--text", "Mend the *nets*", "--colour", "green", "--note", "# Do\n- this\n\n---")
        try shelf.json("highlight", "1", "--text", "Slack water")
        try shelf.json("read", "1", "2")
        try shelf.json("mark", "Begin here")
        try write(lastPage: "Other words.")
        #expect(try export() == ["Ana Vell - Tides_ a guide.md"])
        #expect(
            try folder.children()[0].contents() == ##"""
                ---
                title: "Tides: a guide"
                authors:
                  - Ana Vell
                year: 1931
                citekey: vell1931tides
                shelf_id: 1
                tags:
                  - "yes"
                ---

                # Tides: a guide

                Ana Vell

                ## Preface

                > Slack water
                >
                > — p. xi

                ## 1. Nets

                > Mend the \*nets\*
                >
                > — p. 1 · green

                \# Do\##("  ")
                \- this

                \---

                Bookmark · p. 1

                Begin here

                ## Not found in the book

                > the next edition drops

                """##)
    }

    @Test func onlyWhatHasChangedIsWrittenAndOnlyWithForce() throws {
        try addBooks("Ebb", "Flood", "Neap")
        for id in ["1", "2"] { try shelf.json("highlight", id, "--text", "Slack water") }
        let files: [Path] = try export().map(folder.appending)
        let before: [FileStatus?] = files.map(\.status)
        try shelf.json("cite", "2", "1")
        try export()
        try export("--force")
        #expect(files.count == 2 && files.map(\.status) == before)

        for id in ["2", "3"] { try shelf.json("highlight", id, "--text", "at noon") }
        let refusal = try shelf.run("export", "--format", "markdown", "--output", folder.text)
        #expect(try refusal.errors.contains("--force") && files.map(\.status) == before && folder.children().count == 2)
        try export("--force")
        #expect(try files[0].status == before[0] && files[1].contents().contains("> at noon"))
    }

    @Test func namesAreSafeAndDoNotDependOnTheQueryOrOnOtherBooksNotes() throws {
        try addBooks("Ebb", "Flood", "Neap")
        try shelf.json("edit", "2", "--title", "EBB")
        try shelf.json("edit", "3", "--title", "../C# [a|b]")
        for id in ["2", "3"] { try shelf.json("highlight", id, "--text", "Slack water") }
        #expect(try export("2") == ["Ana Vell - EBB (2).md"])
        try shelf.json("highlight", "1", "--text", "Slack water")
        #expect(try export("@1") == ["Ana Vell - Ebb.md"])
        #expect(try export().sorted() == ["Ana Vell - EBB (2).md", "Ana Vell - Ebb.md", "Ana Vell - _C_ (a_b).md"])
    }

    @Test func oneBookCanGoToAFileOrAPipe() throws {
        try addBooks("Ebb", "Flood")
        for id in ["1", "2"] { try shelf.json("highlight", id, "--text", "Slack water") }
        let file: Path = shelf.scratch["ebb.md"]
        #expect(try shelf.run("export", "--output", file.text).errors.contains("Give --output a folder"))
        try shelf.json("export", "ebb", "--output", file.text)
        #expect(try shelf.sh("\"$0\" export 1 --format markdown --output /dev/stdout | cat").output == file.contents())
    }

    @Test func aWatchedFolderTakesNeitherExportIn() throws {
        try addBooks("Ebb")
        try shelf.json("highlight", "1", "--text", "Slack water")
        try export()
        try shelf.json("export", "1", "--output", folder.appending("marked.pdf").text)
        let report: JSON = try shelf.json("watch", folder.text, "--documents")
        #expect(report.counts == [0, 0, 0] && report["notices"].strings.joined().contains("which Shelf exported"))
    }
}
