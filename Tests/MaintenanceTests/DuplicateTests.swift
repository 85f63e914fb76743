import Support
import TestSupport
import Testing

@Suite struct DuplicateTests {
    /// Each row comes in under a passing title, so that the import joins none.
    private func library(_ rows: [String]) throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        let cells = rows.map { $0.split(separator: "|", maxSplits: 1).map(String.init) }
        let table = cells.enumerated().map { "Row \($0)\t" + $1[1].replacing("|", with: "\t") }
        let text = (["title\tauthor\tisbn\tdoi\tlanguage\tseries\tseries_index"] + table).joined(separator: "\n")
        try shelf.json("import", shelf.scratch.write("books.tsv", text).text)
        let script = cells.enumerated().map { "edit \($0 + 1) --title \"\($1[0])\"\n" }.joined()
        try #require(shelf.run(input: script).status == 0)
        return shelf
    }

    private func groups(in shelf: ShelfProgram, _ query: String...) throws -> [String] {
        try shelf.json(["duplicates"] + query)["groups"].list.map { group in
            ([group["reason"].string ?? ""] + group["items"].list.map { $0["id"].text }).joined(separator: " ")
        }
    }

    @Test func booksAreFoundByNumberAndByName() throws {
        let shelf = try library([
            "Amber|Bo Tarn|0-306-40615-2", "Resin|B. Tarn|9780306406157",
            "Brine|Cy Orr||10.5555/AB", "On Brine|Cy Orr||https://doi.org/10.5555/ab",
            "The Tide Tables|Ana J. Vell", "TIDE TABLES: A Guide|Vell, Ana", "Tide Tables (Low Water, #2)|AJ Vell",
            "Tide Tables|Arno Vell", "Wool, Vol. II|Bo Tarn", "Wool: Volume 2|Tarn B.",
        ])
        #expect(try groups(in: shelf) == ["isbn 1 2", "doi 3 4", "title 5 6 7", "title 9 10"])
        #expect(try groups(in: shelf, "resin") == ["isbn 1 2"])
        let view = try shelf.run("duplicates", "resin").output
        #expect(
            view.hasPrefix("Same ISBN\n  1  Amber · Bo Tarn\n     ISBN ") && view.contains("merge 1 2\n"), "\(view)")
    }

    @Test func volumesAndTranslationsAreNoDuplicates() throws {
        let shelf = try library([
            "Salt, Volume 1|Ana Vell|0306406152", "Salt, Volume 2|Ana Vell|0306406152", "Salt|Ana Vell",
            "Tin 1|Ana Vell|9781861972712", "Tin 2|Ana Vell|9781861972712",
            "Low Water: Dawn|Bo Tarn", "Low Water: Dusk|Bo Tarn", "Low Water|Bo Tarn",
            "Wool|Cy Orr||||Wool|1", "Wool|Cy Orr||||Wool|2", "Mara|Cy Orr|||en", "Mara|Cy Orr|||de",
            "Reed (Marsh, #1)|Cy Orr", "Reed (Marsh, #2)|Cy Orr", "Fen (Part One)|Cy Orr", "Fen (Part Two)|Cy Orr",
        ])
        #expect(try groups(in: shelf) == [])
        #expect(try shelf.run("duplicates").errors == "No duplicates.\n")
    }

    /// The two books of a pair have an author of their own, and a DOI if they are to share one.
    private func library(pairs: [(String, String)], sharingDOI: Bool = false) throws -> ShelfProgram {
        try library(
            pairs.enumerated().flatMap { number, pair in
                [pair.0, pair.1].map { "\($0)|Ana Vell\(number)x" + (sharingDOI ? "||10.5555/\(number)" : "") }
            })
    }

    @Test(arguments: [false, true]) func otherNumbersMakeOtherVolumes(sharingDOI: Bool) throws {
        let pairs = [
            ("Saga (1)", "Saga (2)"), ("Moon (Low Water 1)", "Moon (Low Water 2)"),
            ("Art (Vol. 4A)", "Art (Vol. 4B)"), ("Diaries (1920-1925)", "Diaries (1926-1930)"),
            ("Lot [v01]", "Lot [v02]"), ("Calc (First Part)", "Calc (Second Part)"),
            ("Река (Том 1)", "Река (Том 2)"), ("海の森 (上)", "海の森 (下)"), ("山（上巻）", "山（中巻）"),
            ("河 第十一卷", "河 第十二卷"), ("Море. Часть первая", "Море. Часть вторая"), ("바다 (1권)", "바다 (2권)"),
            ("Logs: The Years 1920-1925", "Logs: The Years 1926-1930"), ("Salz: Erster Band", "Salz: Zweiter Band"),
            ("Tin (Part A)", "Tin (Part B)"), ("Fen (1)", "Fen, Vol. 2"), ("Reed (Vol. 1-2)", "Reed (Vol. 1)"),
            ("Wool (Vol. 1, 2nd ed.)", "Wool (Vol. 2, 2nd ed.)"), ("Mer (Folio) (tome 1)", "Mer (Folio) (tome 2)"),
            ("Kelp (Reissue): The First Year", "Kelp (Reissue): The Second Year"), ("Ice 1, New Edition", "Ice 2"),
        ]
        #expect(try groups(in: library(pairs: pairs, sharingDOI: sharingDOI)) == [])
    }

    @Test func editionsAndSpellingsOfOneVolumeAreDuplicates() throws {
        let pairs = [
            ("Don't Look", "Dont Look"), ("Won’t Go", "Won t Go"), ("Tides, 2nd Edition", "Tides"),
            ("Salt (2nd ed.)", "Salt (Third Revised Edition, 1994)"), ("Salz (2. Aufl.)", "Salz (3. Aufl.)"),
            ("Река (2-е изд.)", "Река (3-е изд.)"), ("海 (第2版)", "海 (第三版)"), ("Calc (First Part)", "Calc, Part 1"),
            ("Lot [v01]", "Lot (1) (1994)"), ("Fen: 50 Walks (Coasts 2)", "Fen: 50 Walks"), ("Saga (1)", "Saga"),
            ("Море (Том 2)", "Море. Том второй"), ("山 (上)", "山（上巻）"), ("Wool: Second Edition", "Wool, 3e"),
        ]
        let expected = Set(pairs.indices.map { "title \(2 * $0 + 1) \(2 * $0 + 2)" })
        #expect(try expected.symmetricDifference(groups(in: library(pairs: pairs))) == [])
    }

    @Test func initialsOfAnyAlphabetMayFollowTheSurname() throws {
        let shelf = try library(["Река|Ветров Л. Н.", "Река|Лев Ветров", "Tides: x|Zorn É.", "Tides|Émile Zorn"])
        #expect(try groups(in: shelf).sorted() == ["title 1 2", "title 3 4"])
    }

    @Test func noUnnumberedBookJoinsTwoVolumes() throws {
        let titles = ["Saga (1)|Bo Tarn", "Saga|Bo Tarn", "Saga (2)|Bo Tarn", "Saga [v02]|Bo Tarn"]
        #expect(try groups(in: library(titles)) == ["title 3 4"])
        let crowd = (Array(repeating: "Lot", count: 20) + ["Lot (1)", "Lot (2)"]).map { $0 + "|Bo Tarn||10.5555/a" }
        #expect(try groups(in: library(crowd)) == ["doi " + (1...21).map(String.init).joined(separator: " ")])
    }

    @Test func whatAMergeAbsorbedIsStillFound() throws {
        let shelf = try library(["A|Bo||10.5555/a", "B|Cy||10.5555/B;1", "C|Di||10.7777/c", "D|Ed||doi:10.7777/C"])
        try shelf.json("list", "save", "some", "id:2,3")
        #expect(try shelf.run("merge", "1", "2", "3").output.contains("list “some” now has the id 1."))
        #expect(try shelf.json("list", "some")["query"] == "id:1")
        for (doi, titles) in [("10.5555/b;1", ["A"]), ("10.5555/b", []), ("10.7777", ["A", "D"])] {
            #expect(
                try shelf.json("books", "doi:" + doi)["sections"].list.flatMap { $0["items"].each("title") } == titles)
        }
        #expect(try groups(in: shelf) == ["doi 1 4"])
        try shelf.json("undo")
        #expect(try shelf.json("list", "some")["query"] == "id:2,3")
    }

    @Test func songsGoByTheirWordsAndStationsByTheirAddress() throws {
        let shelf = try ShelfProgram()
        let verse = "the ferry leaves at half past nine and I am on the quay with salt upon my sleeve and a coin"
        let script = """
            add song --title Ferry --artist Ana --lyrics "\(verse) to pay the way home"
            add song --title "Ferry (live)" --artist Bo --lyrics "Oh, \(verse) to pay my way home!"
            add song --title Ferry --artist Cy --lyrics "the ferry leaves at dawn with nobody aboard but gulls and rain"
            add song --title One --artist Cy --lyrics "[Instrumental]"
            add song --title Two --artist Cy --lyrics "(Instrumental)"
            add station --title Night --url http://radio.example:80/night/
            add station --title "Night FM" --url https://RADIO.example/night
            add station --title Night --url http://radio.example/night?id=2
            """
        try #require(shelf.run(input: script).status == 0)
        #expect(try groups(in: shelf) == ["lyrics 1 2", "address 6 7"])
    }
}
