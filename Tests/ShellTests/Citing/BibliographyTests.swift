import LibraryTestSupport
import Support
import TestSupport
import Testing

private let title = #"}The {NASA \emph 5% & #1 a_b ^ ~ $x$ "q" -- iPhone"#

private func awkwardLibrary() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let file = try shelf.writePDF("a: b; {c} 5%.pdf", pages: ["brine"])
    let books: [[String]] = [
        ["--title", title, "--author", "Salt and Tin Society", "--author", "Ana van der Vell", "--file", file.text],
        ["--title", "Соль", "--author", "山田花子", "--author", #"{Bo \ Tarn"#, "--tag", "sea; 5%", "--tag", "a}b"],
        ["--title", "@book{x,"], ["--title", "Tin", "--author", "others"],
    ]
    for book in books { try shelf.json(["add", "book"] + book) }
    try shelf.json("edit", "2", "--set", "note=one {\n\n@misc{two\\", "--set", "rating=4", "--set", "year=1999")
    try shelf.json("edit", "4", "--set", "journal=C & D", "--set", "doi=10.1000/a_b{c", "--set", "subtitle=A Life")
    try shelf.importBibTeX(
        """
        @incollection{a&b..c, title = {Preface}, booktitle = {All}, editor = {García Tarn, Bo}, pages = {1--2}}
        @incollection{d, title = {Preface}, booktitle = {All}, editor = {García Tarn, Bo}, pages = {1--2}}
        @phdthesis{e, title = {Wool}, author = {Vell, Ana and others}, school = {Arts and Tides}, year = {in press}}
        """)
    return shelf
}

private func books(of shelf: ShelfProgram) throws -> [[String]] {
    try JSON(parsing: shelf.everything())["items"].list.map { book in
        ["citation_keys", "title", "authors", "details", "tags", "files"].map { book[$0].text }
    }.sorted { $0[0] < $1[0] }
}

@Test(arguments: [("bibtex", "out.bib"), ("csl", "out.json")])
func anExportIsReadByPandocAndImportsBack(format: String, name: String) throws {
    let shelf = try awkwardLibrary()
    let file = shelf.scratch[name]
    #expect(try shelf.json("export", "--format", format, "--output", file.text)["items"].int == 7)
    let (first, before) = (try file.contents(), try shelf.everything())
    try shelf.json("export", "--format", format, "--output", file.text, "--force")
    #expect(try file.contents() == first)

    let pandoc = try required(Environment.program(named: "pandoc"))
    let cited = try shelf.json("cite", "kind:book", "--all")["citations"].each("key").map { "[@{\($0)}]" }.joined(
        separator: " ")
    let result = try shelf.run(
        ["--citeproc", "--bibliography", file.text, "-t", "plain", "--wrap=none", "--fail-if-warnings"], input: cited,
        program: pandoc)
    #expect(result.status == 0 && result.errors == "")
    #expect(result.output.contains("Salt and Tin Society, and Ana van der Vell"))
    #expect(result.output.contains(format == "csl" ? "iPhone" : title), "\(result.output)")

    #expect(try shelf.json("import", file.text).counts == [0, 0, 7] && shelf.everything() == before)
    let empty = try ShelfProgram()
    #expect(try empty.json("import", file.text).counts == [7, 0, 0])
    #expect(try books(of: empty) == books(of: shelf))
    try shelf.json("edit", "1", "--title", "Brine", "--author", "Bo Tarn")
    #expect(try shelf.json("import", file.text).counts == [0, 0, 7])
}

@Test(arguments: [("bibtex", "out.bib"), ("csl", "out.json")])
func whatIsEditedInAnExportWinsAndMakesNoSecondBook(format: String, name: String) throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "book", "--title", "Salt", "--author", "Ana Vell", "--tag", "sea; tin")
    try shelf.json("edit", "1", "--set", "subtitle=A Life", "--set", "published=1999", "--set", "rating=4")
    try shelf.json("export", "--format", format, "--output", shelf.scratch[name].text)
    let text: String = try shelf.scratch[name].contents().replacing("Salt: A Life", with: "Brine")
        .replacing("{1999}", with: "{2001}").replacing("[1999]", with: "[2001]")
    let edited: String = try shelf.scratch.write(name, text).text

    let other = try ShelfProgram()
    try other.json("import", edited)
    let book: JSON = try JSON(parsing: other.everything())["items"].list[0]
    #expect(try other.run("cite", "1").output == "Vell, Ana. 2001. Brine.\n")
    #expect(book["details"]["rating"] == "4" && book["tags"] == ["sea; tin"])

    let result = try shelf.run("import", edited)
    #expect(try shelf.titles("books") == ["Salt"] && result.errors.contains("keeps its own title"))
}

@Test func aFileThatIsAttachedToAnExportIsLookedFor() throws {
    let shelf = try ShelfProgram()
    try shelf.addBook("Salt")
    try shelf.json("export", "--output", shelf.scratch["a.bib"].text)
    let pdf: Path = try shelf.writePDF("papers/salt.pdf", pages: ["brine"])
    let text: String = try shelf.scratch["a.bib"].contents().replacing(
        "shelf =", with: "file = {:salt.pdf:PDF}, shelf =")
    #expect(try shelf.importBibTeX(text + "@comment{jabref-meta: fileDirectory:papers;}").json.counts == [0, 1, 0])
    #expect(try shelf.everything().contains(pdf.text))
}

@Test func oneKeyForTwoEditionsOrVolumesGivesTwoBooks() throws {
    func salt(_ fields: String) -> String { "@book{salt, title = {Salt}, author = {Ana Vell}, \(fields)}\n" }
    let shelf = try ShelfProgram()
    let two: String = salt("year = 1990, edition = 1, volume = 1") + salt("year = 2005")
    #expect(try shelf.importBibTeX(two).json.counts == [2, 0, 0] && shelf.importBibTeX(two).json.counts == [0, 0, 2])
    #expect(try shelf.importBibTeX(salt("year = 2010, edition = 3"), as: "b.bib").json.counts == [1, 0, 0])

    let other = try ShelfProgram()
    try other.importBibTeX(salt("year = 1991, volume = 2"))
    try other.json("export", "--output", other.scratch["out.bib"].text)
    #expect(try shelf.json("import", other.scratch["out.bib"].text).counts == [1, 0, 0])
}

@Test func entriesFindTheBooksThatTheLibraryHas() throws {
    let shelf = try ShelfProgram()
    let pdf = try shelf.importBook("draft 3", pages: ["brine"])
    let table = """
        title,author,doi,isbn
        On tin,B. Tarn,10.1000/TIN,
        Wool,Mira Olander,,9780306406157
        Flax,Ana Vell,,
        Flax,Olo Brandt,,
        """
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    let entries = """
        @book{salt, title = {Salt}, author = {Ana Vell}, file = {\(pdf)}}
        @article{tin, title = {Tin, Again}, author = {Bo Tarn}, doi = {10.1000/tin}}
        @incollection{part, title = {Fleece}, author = {Mira Olander}, booktitle = {Wool}, isbn = {0306406152}}
        @book{wool, title = {Wool: A Life}, author = {Olander, M.}, isbn = {0-306-40615-2}}
        @book{flax, title = {FLAX}, author = {Brandt, O.}, year = 1999}
        """
    #expect(try shelf.importBibTeX(entries).json.counts.first == 1)
    #expect(try (1...6).map(shelf.key) == ["salt", "tin", "wool", "vellflax", "flax", "part"])
    #expect(try shelf.json("show", "salt")["title"] == "Salt")
}

@Test func partsThatLookAlikeStayApart() throws {
    let shelf = try ShelfProgram()
    let pdf = try shelf.writePDF("all.pdf", pages: ["brine"])
    let entries =
        [("Salt", 1), ("Tin", 11), ("Tin", 21)].map { title, page in
            "@incollection{c\(page), title = {\(title)}, author = {Ana Vell}, booktitle = {All}, pages = {\(page)--\(page + 9)},"
                + " doi = {10.1000/all}, isbn = {0306406152}, file = {\(pdf)}}"
        }
        + [1, 2].map { "@article{e\($0), title = {Editorial}, author = {Bo Tarn}, journal = {Coasts}, number = \($0)}" }
    for (number, entry) in entries.enumerated() {
        #expect(try shelf.importBibTeX(entry, as: "\(number).bib").json.counts == [1, 0, 0], "\(entry)")
    }
    #expect(try shelf.importBibTeX(entries.reversed().joined(separator: "\n")).json.counts == [0, 0, 5])
    #expect(try shelf.json("search", "brine")["total"].int == 1 && shelf.json("doctor")["healthy"].bool == true)
}

@Test func importingAgainTakesCorrectionsAndKeepsEdits() throws {
    let shelf = try ShelfProgram()
    func entry(_ title: String, _ year: Int) -> String {
        "@book{a, title = {\(title)}, author = {Ana Vell}, year = \(year), publisher = {Press \(year)}}"
    }
    try shelf.importBibTeX(entry("The Salt Raod", 1998))
    try shelf.json("edit", "1", "--set", "publisher=Mine")
    #expect(try shelf.importBibTeX(entry("The Salt Road", 1999)).json.counts == [0, 1, 0])
    #expect(try shelf.run("cite", "a", "--format", "text").output == "Vell, Ana. 1999. The Salt Road. Mine.\n")
    // The same key, but plainly another work.
    #expect(try shelf.importBibTeX(entry("Tin Mines", 1999)).json.counts == [1, 0, 0])
    #expect(try shelf.importBibTeX(entry("Tin Mines", 1999)).json.counts == [0, 0, 1] && shelf.key(2) == "a-2")
}

@Test func aRowIsCitedWithItsWordsAndItsPage() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook(
        "Salt", author: "Ana Vell", pages: ["Brine came first.", "It was cold. The *pans* dried slowly. Then rain."])
    try shelf.json("search", "dried")
    #expect(try shelf.run("cite", "@1").output == "“The *pans* dried slowly.” (Vell, n.d., 2)\nVell, Ana. n.d. Salt.\n")
    let keyed = try shelf.json("cite", "@1", "--format", "key")["citations"]
    #expect(
        keyed.each("key") == ["vellsalt"] && keyed.each("text") == [#"“The \*pans\* dried slowly.” [@vellsalt, p. 2]"#])
    for text in ["brine came", "then rain"] { try shelf.json("highlight", "1", "--text", text) }
    try shelf.json("notes")
    #expect(
        try shelf.run("cite", "@1", "@2", "--format", "bibtex").output == #"""
            @book{vellsalt,
              author = {Vell, Ana},
              title = {{{Salt}}},
              annote = {“Brine came” (p. 1)\\ “Then rain” (p. 2)}
            }

            """#)
    #expect(try shelf.run("cite", "1", "--format", "csl").json.each("id") == ["vellsalt"])
}

@Test func aWatchedFolderPassesOverAnExportedBibliography() throws {
    let shelf = try ShelfProgram()
    try shelf.addBook("Salt")
    try shelf.json("export", "--output", shelf.scratch["in/a.bib"].text)
    #expect(try shelf.run("watch", shelf.scratch["in"].text).errors.contains("which Shelf exported"))
}
