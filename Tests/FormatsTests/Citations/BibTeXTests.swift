import Formats
import Model
import Support
import TestSupport
import Testing

private func book(_ fields: String, type: String = "book", in source: Source = .file("/lists/a.bib")) throws -> Item {
    let parsed = try Format.bibtex.read("@\(type){k, \(fields)}", from: source)
    #expect(parsed.problems == [])
    return try #require(parsed.drafts.first).item.validated()
}

@Test(arguments: [
    (
        #"{\"U}ber M\"{o}wen, Fran\c cois, \v{S}koda, \'{\i}, Vi\d{\^e}t, Stra\ss e, {\L}\'od\'z"#,
        "Über Möwen, François, Škoda, í, Việt, Straße, Łódź"
    ),
    (#"\emph{Salt} {\bf and} \textit{{T}in} -- ``a'' --- \enquote{b}~c"#, "Salt and Tin – “a” — “b” c"),
    (##"5\% \& \#1 {\_} \$3 \{x\} \textbackslash{}n \~{} \^{}"##, #"5% & #1 _ $3 {x} \n ~ ^"#),
    (#"$\alpha$-rays, CO$_2$, $x^{10}$, $e^{kt}$, 5$^\circ$, H\textsubscript{2}O"#, "α-rays, CO₂, x¹⁰, e^kt, 5°, H₂O"),
    ("From $5 to $6, about ~3, 100% so", "From $5 to $6, about ~3, 100% so"),
    (
        #"The \LaTeX way: \url{a.example/~b_c} \href{u}{text}\noopsort{z} \wibble"#,
        #"The LaTeX way: a.example/~b_c text \wibble"#
    ),
    ("<i>Salmo</i> in List<T>\n\tagain", "Salmo in List<T> again"),
    (#"{\CYRS}{\cyro}{\cyrl}{\cyrsftsn} \{ alone"#, "Соль { alone"),
])
func teXBecomesText(tex: String, text: String) throws { #expect(try book("title = {\(tex)}").title == text) }

@Test(
    arguments: [
        ("Vell, Ana AND Bo Tarn", ["Ana Vell", "Bo Tarn"], nil),
        ("van der Vell, Jr., Ana and Tarn, Bo, III", ["Ana van der Vell Jr.", "Bo Tarn III"], nil),
        ("Vell, Ana van and Bo de la Tarn", ["Ana van Vell", "Bo de la Tarn"], nil),
        ("family=Vell, given=Ana, prefix=van, useprefix=true", ["Ana van Vell"], nil),
        (
            "{Salt and Tin, Inc.} and {Ulverby Research}", ["Salt and Tin, Inc.", "Ulverby Research"],
            "Ulverby Research"
        ),
        (
            #"Garc\'ia Tarn, Ana and Bo {Vell Olander}"#, ["Ana García Tarn", "Bo Vell Olander"],
            "García Tarn, Ana; Vell Olander, Bo"
        ),
        ("山田, 花子", ["山田花子"], "山田, 花子"),
        ("Ana Vell, Bo Tarn, Mira Olander", ["Ana Vell", "Bo Tarn", "Mira Olander"], nil),
    ] as [(String, [String], String?)])
func namesAreReadInEveryForm(field: String, names: [String], filed: String?) throws {
    let item = try book("title = {T}, author = {\(field)}")
    #expect(item.creators == names)
    #expect(item.details["filed_as"] == filed)
}

@Test func macrosMonthsAndCrossReferencesAreFollowed() throws {
    let parsed = try Format.bibtex.read(
        """
        Write to ana@vell.example.
        @STRING(cs = "Coastal " # {Studies})
        % @book{hidden, title = {Hidden}}
        @comment{
        @book{hidden2, title = {Hidden}}
        }
        @article{a, title = "Salt", author = "Vell, A. and others", journal = CS # " B", % a remark
          year = 1999, month = mar # "~9", volume = 12, number = 3, pages = {1 -- 29}, keywords = {sea; salt, tin}}
        @incollection{b, title = {Tin}, author = {Bo Tarn}, crossref = {ALL}, pages = 7}
        @book{all, title = {All}, editor = {Olander, Mira}, date = {2001-02}, isbn = {0-306-40615-2}, pages = 300,
          doi = {https://doi.org/10.1000/a\\_b}, publisher = {Low Press}}
        """)
    let items = parsed.drafts.map(\.item)
    #expect(parsed.problems == [] && parsed.drafts.map(\.citationKeys) == [["a"], ["b"], ["all"]])
    #expect(parsed.drafts.map(\.line) == [7, 9, 10])
    #expect(
        items.map(\.creators) == [["A. Vell"], ["Bo Tarn"], ["Mira Olander"]]
            && items[0].tags == ["sea", "salt", "tin"])
    #expect(
        items[0].details == [
            "type": "article", "journal": "Coastal Studies B", "year": "1999", "published": "1999-03-09",
            "volume": "12",
            "issue": "3", "page_range": "1-29", "et_al": "yes",
        ])
    #expect(
        items[1].details == [
            "type": "chapter", "published_in": "All", "published_in_isbn": "0306406152", "editor": "Mira Olander",
            "year": "2001", "published": "2001-02", "page_range": "7", "publisher": "Low Press",
        ])
    #expect(
        ["isbn", "pages", "doi", "type"].map { items[2].details[$0] } == ["0306406152", "300", "10.1000/a_b", nil])
}

@Test func noBreakSpacesBetweenFieldsAreSpaces() throws {
    let item = try book("\n\u{A0}\u{A0}title\u{A0}=\u{A0}{Salt},\u{A0}year = 1999\u{A0}")
    #expect(item.title == "Salt" && item.details == ["year": "1999"])
}

@Test func calibreHasMeaningsOfItsOwn() throws {
    let parsed = try #require(try Format.read(file: Project.root.appending("Tests/FuzzSeeds/bibtex/calibre.bib")))
    let item = try #require(parsed.drafts.first).item
    #expect(item.title == #"The "Salt" Road"# && item.tags == ["sea", "salt"])
    #expect(item.details == ["rating": "3.5", "series": "Low Water", "series_index": "2"])
    #expect(item.files.map(\.path.text) == ["/books/Salt.pdf", "/books/Salt.epub"])
}

@Test(arguments: ["\n", "\r\n", "\r"])
func aBadEntryCostsOnlyItself(lineEnd: String) throws {
    let lines = [
        "@book{a, title = {One}}", "@book{b, title = {{Two},", " year = 1999", "@book{c, title = {Three}}",
        "@book{d, title = {Four} year = 1}", "@book{e, year = 1}", "@book f, title = {Six}}",
        "@book{g, title = " + String(repeating: "{", count: 70) + String(repeating: "}", count: 71),
        "@book{h, title = {Eight}, abstract = {as in", "@misc{x, y}}}", "@book{i, title = \"cut",
    ]
    let parsed = try Format.bibtex.read(lines.joined(separator: lineEnd))
    #expect(parsed.drafts.map(\.item.title) == ["One", "Three", "Eight"])
    #expect(parsed.problems.compactMap(\.line).sorted() == [2, 5, 6, 7, 8, 11])
}

@Test func macrosAndCrossReferencesCannotGrowWithoutEnd() throws {
    let doubling = (1...40).map { "@string{m\($0) = m\($0 - 1) # m\($0 - 1)}\n" }.joined()
    let start = "@string{m0 = {\(String(repeating: "x", count: 100))}}\n"
    let parsed = try Format.bibtex.read(start + doubling + "@book{a, title = {One}, crossref = {a}}")
    #expect(parsed.drafts.count == 1 && parsed.problems.first?.message.contains("4 MB") == true)
    let large = start + (1...14).map { "@string{m\($0) = m\($0 - 1) # m\($0 - 1)}\n" }.joined()
    let uses = String(repeating: "@book{a, title = {One}, note = m14}\n", count: 50)
    #expect(failureKind { try Format.bibtex.read(large + uses) } == .limit)
}

@Test func attachmentsAreFoundInEachProgramsForm() throws {
    let scratch = try Scratch()
    let source = Source.file(scratch["a.bib"].text)
    for name in ["files/1/a:b;c.pdf", "storage/AB12/x.pdf", "m/a_ü.pdf", "papers/j.pdf"] { try scratch.write(name, "") }
    for (field, name) in [
        (#"Full Text:files/1/a\:b\;c.pdf:application/pdf;Snapshot:files/2/a.html:text/html"#, "files/1/a:b;c.pdf"),
        (#"Full Text:C\:\\Users\\ana\\Zotero\\storage\\AB12\\x.pdf:application/pdf"#, "storage/AB12/x.pdf"),
        (#"C:\Users\ana\storage\AB12\x.pdf"#, "storage/AB12/x.pdf"),
        (#":storage\\AB12\\x.pdf:PDF"#, "storage/AB12/x.pdf"),
        (#":C$\backslash$:/Users/ana/m/a{\_}{\"{u}}.pdf:pdf"#, "m/a_ü.pdf"),
        (":\(scratch["papers/j.pdf"].text.dropFirst()):pdf", "papers/j.pdf"),
        ("gone.pdf;\(scratch["papers/j.pdf"])", "papers/j.pdf"), (":gone.pdf:PDF", "gone.pdf"),
    ] {
        #expect(try book("title = {T}, file = {\(field)}", in: source).files.map(\.path) == [scratch[name]], "\(field)")
    }
    let text = "@book{a, title = {T}, file = {:j.pdf:PDF}}\n@Comment{jabref-meta: fileDirectory-ana-pc:papers;}"
    #expect(try Format.bibtex.read(text, from: source).drafts.first?.item.mainFile?.path == scratch["papers/j.pdf"])
    let far = try book(#"title = {T}, file = {:D\:\\far\\y.pdf:PDF}"#, in: source)
    #expect(far.files == [] && far.details["attachments"] == #"D:\far\y.pdf"#)
}

@Test(arguments: [
    "file = {:/books/a.pdf:PDF}, cover = {/books/a.png}, calibreid = 1",
    #"file = {/a.pdf}, shelf = {{"files":[{"path":"/b.pdf"}],"details":{"other_files":"/c.pdf"}}}"#,
    "other_files = {/c.pdf}",
])
func aBibliographyFromTheWebNamesNoFile(fields: String) throws {
    let item = try book("title = {T}, " + fields, in: .web("https://a.example/a.bib"))
    #expect(item.files == [] && item.picture.path == nil && item.details["other_files"] == nil)
}

@Test func bibTeXIsToldByItsStartOrItsName() {
    func format(_ text: String, _ name: String) -> Format? { Format.recognise(start: Array(text.utf8), fileName: name) }
    let entry = "@book{a,\n title = {One}}\n"
    #expect(
        format("% mine\n" + entry, "refs.txt") == .bibtex && format("Made by a program\n" + entry, "a.bib") == .bibtex)
    #expect(format("Cite it so:\n" + entry, "README") == nil && format("@media (a = b) {}", "a.css") == nil)
}

@Test func namesArePartedAtNoBreakSpacesToo() throws {
    let names: String = "Vell, Jr., Ana and family=Tarn, given=Bo and others".replacing(" ", with: "\u{A0}")
    #expect(try book("title = {Salt}, author = {\(names)}").book?.authors == ["Ana Vell Jr.", "Bo Tarn"])
}

@Test(arguments: ["annote", "annotation"])
func everyNoteOfAnEntryIsKept(field: String) throws {
    let notes = try book("title = {Salt}, \(field) = {Ebb}, year = 1999, \(field) = {Flood}").details["notes"]
    #expect(notes == "Ebb\n\nFlood")
    let repeated = ["Ebb", "Flood", "Flood", "Ebb"].map { "\(field) = {\($0)}" }.joined(separator: ", ")
    #expect(try book("title = {Salt}, \(repeated)").details["notes"] == notes)
    #expect(try book("title = {Salt}, annotation = {Ebb}, annote = {Ebb}, annote = {Flood}").details["notes"] == notes)
}
