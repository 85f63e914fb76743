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
