import Formats
import Model
import Support
import TestSupport
import Testing

private func recognised(_ text: String, as name: String = "a.txt") -> Format? {
    Format.recognise(start: Array(text.utf8), fileName: name)
}

private func record(_ heading: String, _ text: String = "salt", title: String = "Low Water (Ana Vell)") -> String {
    "\(title)\n- \(heading)\n\n\(text)\n==========\n"
}

private let english: String = "Your Highlight on page 4 | Location 52-54 | Added on Monday, June 5, 2023 9:04:06 PM"

@Suite struct ClippingsTests {
    @Test(arguments: [
        english, "Your Highlight on page 4 | location 52-54 | Added on Monday, 5 June 2023 21:04:06",
        "Highlight on Page 4 | Loc. 52-4  | Added on Monday, June 5, 2023, 09:04:06\u{202F}PM",
        "Ihre Markierung auf Seite 4 | bei Position 52-54 | Hinzugefügt am Montag, 5. Juni 2023 21:04:06",
        "Votre surlignement sur la page 4 | emplacement 52-54 | Ajouté le lundi 5 juin 2023 21:04:06",
        "La subrayado en la página 4 | posición 52-54 | Añadido el lunes, 5 de junio de 2023 9:04:06 p. m.",
        "La tua evidenziazione a pagina 4 | posizione 52-54 | Aggiunto in data lunedì 5 giugno 2023 21:04:06",
        "Seu destaque na página 4 | posição 52-54 | Adicionado: segunda-feira, 5 de junho de 2023 21:04:06",
        "Je highlight op pagina 4 | locatie 52-54 | Toegevoegd op maandag 5 juni 2023 21:04:06",
        "Ваш выделенный отрывок на странице 4 | Место 52–54 | Добавлено: понедельник, 5 июня 2023 г. в 21:04:06",
        "您在第 4 页（位置 #52-54）的标注 | 添加于 2023年6月5日星期一 下午9:04:06",
        "4ページ|位置No. 52-54のハイライト |作成日: 2023年6月5日月曜日 21:04:06",
    ])
    func everyLanguageGivesTheSameEntry(heading: String) throws {
        #expect(recognised(record(heading), as: "Ana - Salt.txt") == .clippings)
        let entry = try #require(try Format.clippings.read(record(heading)).notes.first?.entries.first)
        #expect(entry.passage == "salt" && entry.devicePlace == Annotation.DevicePlace(location: 52, label: "4"))
        #expect(entry.extent?.end == "54" && entry.added == Timestamp(local: [2023, 6, 5, 21, 4, 6]))
    }

    @Test func aZoneARomanPageAndTheSmallHoursAreRead() throws {
        let text: String =
            record("Highlight on Page xvi-xvi | Loc. 1,198-02 | Added on Monday, June 5, 2023, 12:04 AM GMT-05:00")
        let entry = try #require(try Format.clippings.read(text).notes.first?.entries.first)
        #expect(entry.devicePlace.label == "xvi" && entry.extent == ImportedNotes.Extent(start: "1198", end: "1202"))
        #expect(entry.added?.iso8601 == "2023-06-05T05:04:00Z")
    }

    @Test(arguments: [
        ("Tin (2nd ed.) (Vell, Ana;Tarn, Bo)", "Tin (2nd ed.)", ["Vell, Ana", "Tarn, Bo"]),
        ("Tin (Unknown)", "Tin", []),
        ("Tin (Ana Vell (editor))", "Tin", ["Ana Vell (editor)"]), ("Tin (2nd ed.)", "Tin (2nd ed.)", []),
        ("\u{FEFF}(Tin)", "(Tin)", []), ("Tin :)", "Tin :)", []),
    ])
    func theAuthorsAreInTheLastBrackets(line: String, title: String, authors: [String]) throws {
        let book = try Format.clippings.read(record(english, title: line)).notes.first?.book
        #expect(book == ImportedNotes.Book(title: title, authors: authors))
    }

    @Test func aBadRecordIsReportedWithItsLineAndTheRestIsKept() throws {
        let cutOff: String = "Tin (Bo Tarn)\n- \(english)\n\nwhelks\n"
        let parsed = try Format.clippings.read(
            "==========\n" + record("what?") + cutOff + record(english, "one\n\n- two"))
        #expect(parsed.problems.map(\.line) == [2])
        #expect(parsed.notes.map { $0.entries.map(\.passage) } == [["whelks"], ["one\n\n- two"]])
    }

    @Test func theLimitsNoticeIsNoPassage() throws {
        let notice: String = "<You have reached the clipping limit for this item>"
        let texts: [String] = [notice, "salt " + notice, "use <limit>", "<您已达到本内容的剪贴上限>"]
        let parsed = try Format.clippings.read(texts.map { record(english, $0) }.joined())
        #expect(parsed.notes.flatMap(\.entries).map(\.passage) == ["salt", "use <limit>"])
        #expect(parsed.notices.count == 1 && parsed.notices[0].contains("3 highlights past the publisher's limit"))
    }

    @Test func koreadersNoteFollowsItsHighlight() throws {
        let heading: String = "on page 7 | Added on Monday, June 05, 2023 09:04:06 PM"
        let notes = try Format.clippings.read(
            record("Your highlight " + heading) + record("Your note " + heading, "why?")
        ).notes
        #expect(
            notes.flatMap(\.entries).map { [$0.passage, $0.note] } == [["salt", "why?"]]
                && notes[0].entries[0].locator.part == 0)
    }

    @Test func aHeadingWithAListIsNoClipping() {
        #expect(recognised("Notes\n- a note on page 4 | see there\n\nMore\n==========\n", as: "a.md") == nil)
    }
}

@Suite struct SidecarTests {
    private func read(_ annotations: String) throws -> Parsed {
        try Format.sidecar.read(
            "return {\n[\"annotations\"] = {\n\(annotations)", from: .file("/b/Tin.sdr/metadata.epub.lua"))
    }

    private func mark(_ text: String, _ number: Int = 1) -> String {
        "{ drawer = 'lighten', pos0 = '/body/DocFragment[3]/body/p[\(number)].0', text = \(text) },\n"
    }

    @Test(arguments: [
        (#""a\"b\\c""#, #"a"b\c"#), ("\"a\\\nb\"", "a\nb"), ("\"a\\\r\nb\"", "a\nb"),
        (#""caf\195\169\n\x41\u{42}""#, "café\nAB"),
        ("[==[\na]]b]==]", "a]]b"), ("--[[ why ]] 'a' -- so\n", "a"),
    ])
    func textsAreReadAsLuaWouldRead(written: String, text: String) throws {
        let parsed: Parsed = try read(mark(written) + "}}")
        #expect(parsed.problems.isEmpty && parsed.notes[0].entries.map(\.passage) == [text])
        #expect(parsed.notes[0].book.paths == [Path("/b/Tin.epub")] && parsed.notes[0].entries[0].chapter?.index == 2)
    }

    @Test func codeIsAFaultThatCostsOnlyItsEntry() throws {
        let parsed: Parsed = try read(
            mark("'a'") + mark("os.getenv('HOME')", 2) + mark("'a' .. 'b'", 3) + mark("'d'", 4) + "}}")
        #expect(parsed.problems.map(\.line) == [4, 5] && parsed.notes[0].entries.map(\.passage) == ["a", "d"])
        #expect(failureKind { try Format.sidecar.read("print('a') return {}") } == .invalid)
    }

    @Test func aFileThatIsCutShortKeepsItsWholeEntries() throws {
        let parsed: Parsed = try read(mark("'a'") + "{ drawer = 'lighten', pos0 = 'x', text = 'half a")
        #expect(parsed.problems.map(\.line) == [4] && parsed.notes[0].entries.map(\.passage) == ["a"])
    }

    @Test func deepNestingIsRefused() {
        #expect(failureKind { try read(String(repeating: "{", count: 100_000)) } == .limit)
    }

    @Test func otherSettingsAreNoSidecars() {
        #expect(recognised("-- a\nreturn {\n[\"lastfile\"] = \"/a.epub\",\n}", as: "settings.reader.lua") == nil)
        #expect(recognised("", as: "metadata.epub.lua") == .sidecar)
    }

    @Test func koreadersExportHoldsSeveralBooks() throws {
        let text: String = """
            {"created_on":1,"documents":[{"title":"Tin","author":"Ana Vell\\nBo Tarn","file":"/mnt/tin.pdf","entries":[
            {"sort":"highlight","text":"salt","note":"why?","page":"iv","pn_xp":6,"time":1686000000,"color":"orange"}]},
            {"title":"Wool","author":"Unknown Author","entries":{}}]}
            """
        #expect(recognised(text, as: "a.json") == .annotations)
        let notes: [ImportedNotes] = try Format.annotations.read(text).notes
        #expect(notes.map(\.book.authors) == [["Ana Vell", "Bo Tarn"], []])
        let entry = try #require(notes[0].entries.first)
        #expect(
            entry.locator.part == 6 && entry.devicePlace.label == "iv" && entry.note == "why?"
                && entry.colour == .yellow)
    }

    @Test func anAnnotationOfAnUnknownTypeIsReportedAndAPlaceIsNot() throws {
        let text: String = """
            {"type":"calibre_annotation_collection","annotations":[{"type":"last-read"},
            {"type":"drawing","uuid":"a"},{"type":"highlight","uuid":"b","highlighted_text":"salt","spine_index":"2"}]}
            """
        let parsed: Parsed = try Format.annotations.read(text)
        #expect(parsed.problems.map(\.line) == [2] && parsed.notes.flatMap(\.entries).map(\.chapter?.index) == [2])
    }

    @Test func aSpineMayBeCountedWithoutItsPictures() throws {
        let spine = Spine(
            items: [(1, false), (2, true), (7, true)].map { Spine.Item(firstPage: $0, isXHTML: $1) }, pageCount: 100)
        #expect(spine.pages(of: try #require(Spine.Reference(xpointer: "#_doc_fragment_1_ c37"))) == 2...6)
        let old = try #require(Spine.Reference(xpointer: "/body/DocFragment[1].0", countsOnlyXHTML: true))
        #expect(spine.locator(in: old, near: 0.1)?.part == 6 && spine.locator(in: old, near: 0.9) == nil)
    }

    @Test(arguments: [
        (500, "07002923d687cd67b695e8c3bdaabff9"), (5000, "e77dcca7f22a949ae8492c260ca19f32"),
        (300_000, "c43e7af7c64be64ff8765e78ee771294"),
    ])
    func aFileHasKOReadersID(size: Int, id: String) throws {
        let scratch = try Scratch()
        #expect(try KOReaderID.of(file: scratch.write("a", bytes: (0..<size).map { UInt8($0 % 251) })) == id)
    }
}
