import Support
import TestSupport
import Testing

private func stocked(with titles: String...) throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    for title in titles { try shelf.json("add", "book", "--title", title) }
    return shelf
}

@Test func numbersThatAreNotAllIDsPickTheTitleThatTheySpell() throws {
    let shelf = try stocked(with: "11/22/63", "1 2 99", "Rooms 11 and 22")
    #expect(try shelf.json("fav", "11", "22", "63")["items"].each("title") == ["11/22/63"])
    #expect(try shelf.json("tag", "1", "2", "99", "--add", "sea")["items"].each("title") == ["1 2 99"])
    #expect(try shelf.json("cite", "11", "22", "63")["citations"].list.count == 1)
    #expect(try shelf.run("remove", "11", "22").errors.contains("Could not find item 11"))
    #expect(try shelf.json("remove", "11", "22", "63")["items"].each("title") == ["11/22/63"])
}

@Test func idsComeBeforeATitleOfNumbers() throws {
    let shelf = try stocked(with: "2 3", "Salt", "Tin", "1984")
    #expect(try shelf.json("fav", "2", "3")["items"].each("title") == ["Salt", "Tin"])
    #expect(try shelf.run("remove", "1984").errors.contains("title:1984"))
}

@Test func severalItemsWithATitleOfNumbersNeedAll() throws {
    let shelf = try stocked(with: "11/22/63", "11.22.63")
    #expect(try shelf.run("fav", "11", "22", "63").errors.contains("--all"))
    #expect(try shelf.json("fav", "11", "22", "63", "--all")["items"].list.count == 2)
}
