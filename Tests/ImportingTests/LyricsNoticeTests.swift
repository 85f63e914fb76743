import Database
import Support
import TestSupport
import Testing

private let duet = """
    {"t":0,"c":[{"tx":"words: Bo Tarn"}]}
    [mixer:Roe]
    [au:Cy Roe]
    [00:01.00]v1: gulls over the quay
    """

@Suite struct LyricsNoticeTests {
    @Test(arguments: ["file", "table", "beets", "add", "edit"])
    func everyWayInSaysWhatItLeavesOutOfLRC(way: String) throws {
        let shelf = try ShelfProgram()
        var command = ["add", "song", "--title", "Quay", "--artist", "Ana", "--lyrics", duet]
        switch way {
        case "file": command = ["import", try shelf.scratch.write("Ana - Quay.lrc", duet).text]
        case "table":
            let table = "Title,Artist,Lyrics\nQuay,Ana,\"\(duet.replacing("\"", with: "\"\""))\"\n"
            command = ["import", try shelf.scratch.write("songs.csv", table).text]
        case "beets":
            let file = shelf.scratch["library.db"]
            try Connection(file, access: .create, subject: Connection.Subject("the test's file", ifDamaged: ""))
                .execute(
                    script: """
                        CREATE TABLE items (path, lyrics, artist, title);
                        INSERT INTO items VALUES ('/a', '\(duet)', 'Ana', 'Quay');
                        """)
            command = ["import", file.text]
        case "edit":
            try shelf.json(command.dropLast() + ["la"])
            command = ["edit", "1", "--lyrics", duet]
        default: break
        }
        let notices = try shelf.json(command)["notices"].strings.joined()
        let song = try shelf.json("show", "quay")
        #expect(song["lyrics"] == "gulls over the quay" && song["details"]["credits"] == "words: Bo Tarn")
        try shelf.json("undo")
        let printed = try shelf.run(command).errors
        for part in ["left out the marks that say who sings", "the unknown tag [mixer:]", "the credit [au:]"] {
            #expect(notices.contains(part) && printed.contains(part), "\(part)")
        }
    }

    @Test func lyricsNamesTheOtherSavedVersions() throws {
        let shelf = try ShelfProgram()
        for (title, artist, words) in [("Quay", "Ana", "one"), ("Quay", "Bo", "two")] {
            try shelf.json("add", "song", "--title", title, "--artist", artist, "--lyrics", words)
        }
        #expect(try shelf.run("lyrics", "Ana - Quay").errors.isEmpty)
        for (title, words) in [("Quay", "three"), ("Quay (Live)", "four")] {
            try shelf.json("add", "song", "--title", title, "--artist", "Ana", "--lyrics", words)
        }
        let notice = try shelf.run("lyrics", "Ana - Quay").errors
        #expect(notice.contains("2 other versions: song 3 and song 4") && notice.contains("lyrics 3"), "\(notice)")
        let third = try shelf.json("lyrics", "3")
        #expect(third["lyrics"] == "three" && third["other_versions"].list.map(\.int) == [1, 4])
    }

    @Test func aNamelessFileIsToldHowToGetAnArtist() throws {
        let shelf = try ShelfProgram()
        let file = try shelf.scratch.write("quay.lrc", "[00:01.00]gulls")
        let advice = try shelf.run("import", file.text).errors
        #expect(advice.contains("Artist - Title.lrc") && advice.contains("add song --file"), "\(advice)")
        #expect(
            try shelf.json("add", "song", "--file", file.text, "--artist", "Ana", "--title", "Quay")["lyrics"]
                == "gulls")
    }

    @Test func aNumberedTextIsASongOnlyBesideOne() throws {
        let shelf = try ShelfProgram()
        for name in ["Low Water/01 - One", "Low Water/02. Two", "Low Water/notes", "Essay/01. Start", "Essay/02. End"] {
            try shelf.scratch.write("Ana Vell/\(name).txt", "words of \(name)")
        }
        #expect(try shelf.json("import", shelf.scratch["Ana Vell"].text)["passed_over"]["txt"].int == 3)
        #expect(try shelf.titles("songs").sorted() == ["One", "Two"])
    }
}
