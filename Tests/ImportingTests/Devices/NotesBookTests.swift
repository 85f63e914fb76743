import Database
import Support
import TestSupport
import Testing

private func calibre(_ id: String, _ text: String?, day: Int = 1, _ more: String = "") -> String {
    let words: String = text.map { #""highlighted_text":"\#($0)","spine_index":0"# } ?? #""removed":true"#
    return #"{"type":"highlight","uuid":"\#(id)","timestamp":"2024-03-0\#(day)T10:00:00.000Z",\#(more)\#(words)}"#
}

private func bookmarksFile(_ annotations: String...) -> String {
    let digits: [Character] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
    let groups: [String] = Array("[\(annotations.joined(separator: ","))]".utf8).chunks(of: 3).map { bytes in
        let bits: Int = (bytes + [32, 32]).prefix(3).reduce(0) { $0 << 8 | Int($1) }
        return String([18, 12, 6, 0].map { digits[bits >> $0 & 63] })
    }
    return "encoding=json+base64:\n" + groups.joined()
}

@Suite struct NotesBookTests {
    @Test(arguments: [
        "Low Water (Vell, Ana)", "Low Water (Bo Tarn;Ana Vell)", "Low Water (Ana Maria Vell)", "LOW WATER (A. Vell)",
        "Low Water: A Year on the Flats (Ana Vell)", "Low Water (Tidal Classics) (Vell, Ana)", "Low Water (Unknown)",
        "Low Water", "Ana Vell - Low Water", "ana-vell_low-water", "Low_Water.epub (reader@example.org)", "lw-final-2",
        "Low Water (Vell Ana)",
    ])
    func aBookIsFoundHoweverTheDeviceWroteIt(name: String) throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater(), as: "lw_final_2.epub")
        #expect(try shelf.bring(clippings: clipping(Passage.tide, in: name)).counts == [0, 0, 0])
        #expect(try shelf.notes().map { $0["page"] } == [.integer(1)])
    }

    @Test(arguments: [
        "Low Water (Arno Vell)", "Low Water, Vol. 2 (Ana Vell)", "Low Water Rising (Ana Vell)", "Low Water",
    ])
    func anotherBookGetsNoNotes(name: String) throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        let result: JSON = try shelf.bring(
            clippings: clipping("These words stand in another book altogether.", in: name))
        #expect(try result.counts == [1, 0, 0] && shelf.notes("1").isEmpty)
    }

    @Test func ofSeveralThatFitTheOneWithThePassagesWinsOrABookIsAdded() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(TestEPUB("Low Water", chapters: ["<p>An abridged edition.</p>"]), as: "a/short.epub")
        try shelf.bring(lowWater())
        try shelf.bring(clippings: clipping(Passage.tide))
        #expect(try shelf.notes("2").count == 1)
        let result: JSON = try shelf.bring(
            clippings: clipping("Words that neither of the two has.", in: "Low Water (A. Vell)"))
        #expect(result.counts == [1, 0, 0] && result["notices"].strings.contains { $0.contains("may be book 1 or 2") })
    }

    @Test func theFileJoinsTheBookThatItsNotesMadeAndARenamingBreaksNothing() throws {
        let shelf = try ShelfProgram()
        let kindle: String = clipping(Passage.boats, in: "Low water (Tidal Classics) (Vell, Ana Maria)")
        try shelf.bring(clippings: kindle)
        #expect(try shelf.notes()[0]["page"] == .null)
        #expect(try shelf.bring(lowWater()).counts == [0, 1, 0])
        #expect(
            try shelf.json("show", "1")["title"] == "Low Water" && shelf.json("show", "1")["authors"] == ["Ana Vell"])
        #expect(try shelf.notes()[0]["section"] == "Chapter 2")
        try shelf.json("edit", "1", "--title", "Ebb")
        #expect(try shelf.bring(clippings: kindle).counts == [0, 0, 0])
        // The file still calls itself by its old title.
        #expect(
            try shelf.bring(clippings: clipping(Passage.salt, at: "400")).counts == [0, 0, 0]
                && shelf.notes("1").count == 2)
    }

    @Test func aSidecarFindsItsFileByKOReadersIDWhicheverComesFirst() throws {
        for isBookFirst in [true, false] {
            let shelf = try ShelfProgram()
            let book: Path = try shelf.scratch.write("books/x.epub", bytes: lowWater().bytes)
            let id: String = try KOReaderID.of(file: book)
            if isBookFirst { try shelf.json("import", book.text) }
            let text: String = sidecar(
                [mark(Passage.tide)], title: "Quite Another Name", #"["percent_finished"] = 0.5"#)
            try shelf.bring("hashdocsettings/\(id.prefix(2))/\(id).sdr/metadata.epub.lua", text)
            try shelf.json("import", book.text)
            #expect(try shelf.titles("books") == ["Low Water"] && shelf.notes()[0]["page"] == .integer(1))
            #expect(try shelf.json("read", "1")["pages"].list.first?["page"].int ?? 0 > 3)
        }
    }

    @Test func aFileThatNamesNoBookHasSeveralWaysIn() throws {
        let shelf = try ShelfProgram()
        let lone: Path = try shelf.scratch.write("calibre_bookmarks.txt", bookmarksFile(calibre("a", Passage.tide)))
        let refused = try shelf.run("import", lone.text)
        #expect(refused.status == 1 && refused.errors.contains("--book ITEM"))
        try shelf.bring(lowWater())
        try shelf.importBook("Tin", pages: ["whelks"])
        #expect(try shelf.json("import", lone.text, "--documents")["notes"] == .integer(1))
        try shelf.bring("books/low.calibre_bookmarks.txt", bookmarksFile(calibre("b", "causeway")))
        try shelf.bring(
            "x.json", #"{"type":"calibre_highlights","highlights":[\#(calibre("c", "whelks"))]}"#, "--book", "tin")
        #expect(try shelf.notes("1").count == 2 && shelf.notes("2").count == 1)
    }

    @Test func aCalibreLibraryGivesTheLatestOfEachAndOverrulesItsEPUB() throws {
        let shelf = try ShelfProgram()
        var zip: TestZip = lowWater().zip
        zip["META-INF/calibre_bookmarks.txt"] = bookmarksFile(
            calibre("gone", Passage.boats), calibre("own", Passage.salt))
        try shelf.scratch.write("calibre/Low (1)/Low.epub", bytes: zip.bytes)
        let rows: [String] = [
            calibre("a", Passage.tide, day: 2, #""notes":"later","style":{"kind":"color","which":"green"},"#),
            calibre("a", Passage.tide, #""notes":"earlier","#), calibre("gone", nil, day: 3), "not JSON",
            #"{"type":"bookmark","title":"Here","pos":"epubcfi(/6/2/4/2:0)","timestamp":"2024-03-01T10:00:00Z"}"#,
        ]
        let subject = Connection.Subject("the test's file", ifDamaged: "")
        try Connection(shelf.scratch["calibre/metadata.db"], access: .create, subject: subject).execute(
            script: """
                CREATE TABLE books (id, title, path, has_cover, timestamp, pubdate, uuid);
                CREATE TABLE books_authors_link (id, book, author); CREATE TABLE data (book, format, name);
                INSERT INTO books VALUES (1, 'Low Water', 'Low (1)', 0, '', '', 'u1');
                INSERT INTO data VALUES (1, 'EPUB', 'Low'); CREATE TABLE annotations (book, format, annot_data);
                INSERT INTO annotations VALUES \(rows.map { "(1, 'EPUB', '\($0)')" }.joined(separator: ","));
                """)
        let result: JSON = try shelf.run("--json", "import", shelf.scratch["calibre"].text).json
        #expect(result["notes"] == .integer(3) && result["problems"].list.count == 1)
        #expect(try shelf.noteTexts("note") == ["later", "Here", ""] && shelf.noteTexts("colour").first == "green")
        #expect(try shelf.noteTexts("section") == ["Chapter 1", "Chapter 3", "Chapter 3"])
    }

    @Test func aKindlesPageIsTheFilesOnlyInAPDF() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tin", author: "Bo Tarn", pages: ["cockles", "whelks", "cockles"])
        try shelf.bring(lowWater())
        try shelf.bring(
            clippings: clipping("cockles", at: "page 3-3", in: "Tin (Bo Tarn)"),
            clipping("", at: "page 2", kind: "Bookmark", in: "Tin (Bo Tarn)"), clipping("", at: "90", kind: "Bookmark"),
            clipping("", at: "page 2", kind: "Bookmark"))
        #expect(
            try shelf.notes("1").map { $0["page"].int } == [2, 3]
                && shelf.notes("2").map { $0["page"].int } == [nil, nil])
    }

    @Test func aMountedDeviceGivesItsBooksAndNotesAndNoNoise() throws {
        let shelf = try ShelfProgram()
        let dictionary: [UInt8] = TestEPUB("A Dictionary", chapters: ["<p>a</p>"]).bytes
        let own: [String: String] = [
            "system/version.txt": "Kindle 5", "metadata.calibre": #"[{"title":"Ghost","authors":["Nobody"]}]"#,
            "documents/low.sdr/low.azw3r": "x", "documents/low.sdr/data.json": "",
            "extensions/a/menu.json": #"{"title":"A"}"#,
            "documents/low.sdr/metadata.epub.lua.old": sidecar([mark(Passage.salt, chapter: 3)]),
            "documents/low.sdr/metadata.epub.lua": sidecar([mark(Passage.boats, chapter: 2)]),
            "documents/unread.sdr/metadata.pdf.lua": sidecar([], title: "Only Opened"),
            "documents/My Clippings.txt": clipping(Passage.tide), "koreader/settings.reader.lua": "return {}",
            "koreader/help/quickstart.html": "<p>Welcome</p>", "koreader/frontend/a.lua": "local a = 1",
            ".adds/koreader/docsettings/mnt/onboard/tin.sdr/metadata.epub.lua": sidecar([mark("whelks")], title: "Tin"),
        ]
        for (name, text) in own { try shelf.scratch.write("device/" + name, text) }
        try shelf.scratch.write("device/documents/low.epub", bytes: lowWater().bytes)
        try shelf.scratch.write("device/documents/dictionaries/a.epub", bytes: dictionary)
        let result: JSON = try shelf.json("import", shelf.scratch["device"].text, "--documents")
        #expect(
            result["notes"] == .integer(3) && result["passed_over"].members?.isEmpty == true)
        #expect(result["notices"].strings.map { $0.hasSuffix("import it with --copy.") } == [true])
        #expect(try shelf.titles("books") == ["Low Water", "Tin"])
    }

    @Test func aPassagePastTheLimitIsReportedWithItsLine() throws {
        let shelf = try ShelfProgram()
        let text: String = clipping(Passage.tide) + clipping(String(repeating: "salt ", count: 11_000), at: "90")
        let result: JSON = try shelf.run("--json", "import", shelf.scratch.write("a.txt", text).text).json
        #expect(result["notes"] == .integer(1) && result["problems"].list.map { $0["line"].int } == [6])
    }
}
