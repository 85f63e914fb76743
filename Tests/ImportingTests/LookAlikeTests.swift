import Support
import TestSupport
import Testing

@Suite struct LookAlikeTests {
    private func replace(_ old: String, with new: String) throws -> (added: Int?, first: JSON) {
        let shelf = try ShelfProgram()
        let replies = try [old, new, new].map {
            try shelf.json("import", shelf.scratch.write("p.csv", "title,author,publisher,year,isbn\n\($0)\n").text)
        }
        #expect(replies[2].counts == [0, 0, 1])
        return (replies[1]["added"].int, try shelf.json("show", "1"))
    }

    @Test(arguments: [
        ("Odes,,Gull,1850,", "Odes,Cy Roe,Tern,2020,9780140449136"), ("Odes,,Gull,1850,", "Odes,Cy Roe,,,"),
        ("Odes,Ana Vell,Gull,1850,", "Odes,,,,"), ("Odes,Vell,Gull,1850,", "Odes,Bo Vell,Tern,2020,"),
        ("Odes,Ana Vell,Gull,1990,9780306406157", "Odes,Ana Vell;Bo Tarn,Tern,2020,9780140449136"),
        ("Odes,Ana Vell,Gull,1990,9780306406157", "Odes,Ana Vell,Tern,2020,9780140449136"),
    ])
    func anotherBookInARowsPlaceOverwritesNothing(old: String, new: String) throws {
        let (added, first) = try replace(old, with: new)
        #expect(added == 1 && first["details"]["publisher"].string == "Gull")
    }

    @Test(arguments: [
        ("Odes,,Gull,1850,", "Odes,Cy Roe,Gull,1850,"), ("Odes,,,,", "Odes,Cy Roe,Gull,,"),
        ("Odes,Bo Tarn,Gull,1990,9780306406157", "Odes,Cy Roe,Gull,1991,9780306406157"),
        ("Odes,Cy Roe,Gull,1990,9780306406157", "Odes,Cy Roe,Gull,1990,9780140449136"),
    ])
    func aCorrectedRowKeepsItsBook(old: String, new: String) throws {
        let (added, first) = try replace(old, with: new)
        #expect(added == 0 && first["authors"].strings == ["Cy Roe"])
    }

    @Test func onlyTheSongThatWasRemovedIsLeftOut() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.scratch.write("b/Elm - Rope.lrc", "[00:01.00]haul away").text)
        try shelf.json("remove", "1")
        let replies = try [("c", "[al:Live]\n[00:01.00]let go"), ("d", "[00:01.00]haul away")].map {
            try shelf.json("import", shelf.scratch.write("\($0)/Elm - Rope.lrc", $1).text, "--skip-removed")
        }
        #expect(replies.map { $0["added"].int } == [1, 0] && replies[1]["left_removed"].int == 1)
    }

    @Test(arguments: [
        (["001 Elm", "002 Elm"], ["Elm"]), (["1 Elm", "2 Elm", "3 Elm"], ["Elm"]), (["101 Elm", "102 Elm"], ["Elm"]),
        (["10-01 Elm"], ["Elm"]), (["10-11 Elm", "10-12 Oak"], ["Elm", "Oak"]),
        (["011 Elm", "012 Oak"], ["Elm", "Oak"]),
        (["1 Ash", "2 Elm", "3 Oak"], ["Ash", "Elm", "Oak"]), (["2 Kites", "3 Gulls"], ["2 Kites", "3 Gulls"]),
        (["1 Elm", "2 Elm", "3 Gulls", "3 Gulls"], ["3 Gulls", "Elm"]),
        (["20-20 Gulls", "070 Elm"], ["070 Elm", "20-20 Gulls"]),
    ])
    func aTracksNumberIsNoPartOfItsArtist(starts: [String], artists: [String]) throws {
        let shelf = try ShelfProgram()
        for (start, title) in zip(starts, ["Air", "Ebb", "Rope", "Salt"]) {
            try shelf.scratch.write("in/\(start) - \(title).lrc", "[00:01.00]\(title)")
        }
        try shelf.json("import", shelf.scratch["in"].text)
        #expect(try Set(shelf.json("artists")["artists"].each("name")) == Set(artists))
    }

    @Test func anUnknownKindSaysWhatTheFlagCovers() throws {
        let shelf = try ShelfProgram()
        let reply = try shelf.run(
            "import", shelf.scratch.write("a.csv", "title,kind\nOdes,book\nEbb,film\n").text, "--json")
        #expect(reply.output.contains("only books, only songs or only stations, --kind"))
    }
}
