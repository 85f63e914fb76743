import Support
import TestSupport
import Testing

private func stocked(_ rows: String...) throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let table = (["title,year,author"] + rows.map { $0 + ",Ana Vell" }).joined(separator: "\n")
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    return shelf
}

@Test func aSlipInANegatedTermIsToldAndChangesNothing() throws {
    let shelf = try stocked("Salt,1994", "Tin,2001")
    for (term, advice) in [
        ("-has:covers", "has:cover?"), ("-is:read", "`is:` takes"), ("-is:finished,readng", "`is:` takes"),
        ("-format:epbu", "format:epub?"), ("-format:qqqq", "No file has"), ("-list:nope", "no list"),
        ("-kind:book,sng", "`kind:` takes"), ("-id:1,x", "`id:` takes"), ("-ratng:4", "rating:"),
    ] {
        let removal = try shelf.run("remove", term, "--all")
        #expect(removal.status == 1 && removal.errors.contains(advice), "\(term)")
        let listing = try shelf.run("books", term)
        #expect(listing.output.contains("Salt") && listing.errors.contains(advice), "\(term)")
        #expect(listing.errors.split(separator: "\n").count == 1, "\(term)")
    }
    #expect(try shelf.run("search", "salt", "-is:read").errors.contains("`is:` takes"))
    #expect(try shelf.run("edit", "salt", "-is:read", "--title", "X").status == 1)
    for term in ["-has:isbn", "-format:epub", "-format:flac", "-has:track", "-track:3", "-std::vector"] {
        #expect(try shelf.run("books", term).errors == "", "\(term)")
        #expect(try shelf.run("tag", term, "--all", "--add", "x").status == 0, "\(term)")
    }
}

@Test func anEmptyResultInJSONStillTellsOfTheSlip() throws {
    let shelf = try stocked("Salt,1994")
    let commands: [[String]] = [["books"], ["tags"], ["authors"], ["albums"], ["notes"], ["list", "save", "next"]]
    for arguments in commands.map({ $0 + ["shade:blue"] }) + [["list", "next"]] {
        let result = try shelf.run(arguments + ["--json"])
        #expect(result.objects.count == 1 && result.errors.contains("“shade” is no field"), "\(arguments)")
    }
}

@Test func aStateIsNoPhrase() throws {
    let shelf = try stocked("The Cat Is Missing,", "Who Has Notes,", "Who Has Wings,", "Love Is: Abandoned,")
    #expect(try shelf.run("remove", "is:missing").status == 1)
    #expect(try shelf.titles("books", "has:notes").isEmpty)
    #expect(try shelf.json("search", "cat", "is:missing")["total"].int == 0)
    for (term, title) in [("has:wings", "Who Has Wings"), ("is:abandoned", "Love Is: Abandoned")] {
        #expect(try shelf.titles("books", term) == [title])
        #expect(try !shelf.titles("books", "-has:wings").contains("Who Has Wings"))
        for command in ["books", "search", "show"] {
            #expect(try shelf.run(command, term).errors.contains("“\(term)” was taken as text"), "\(command)")
        }
    }
}

@Test(arguments: [[], ["--all"]])
func aTitleThatHoldsTheTermIsPickedFirst(flags: [String]) throws {
    let shelf = try stocked("Year:1994 Diary,", "Salt,1994")
    #expect(try shelf.titles("books", "year:1994") == ["Salt"] && shelf.run("books", "year:1994").errors == "")
    let removal = try flags.isEmpty ? shelf.run("remove", "year:1994") : shelf.run("remove", "year:1994", "--all")
    #expect(try removal.errors.contains("taken as text") && shelf.titles("books") == ["Salt"])
}
