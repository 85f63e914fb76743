import Model
import Testing

private func entry(_ title: String, tags: [String] = [], id: String = "1") -> Draft {
    Draft(.book(title, by: ["Ana Vell"], tags: tags), origin: Origin(source: "calibre", key: id))
}

@Test func importingAgainChangesNothingAndMakesNoUndoStep() throws {
    let shelf = try ScratchLibrary()
    let drafts = [
        entry("Tides"), Draft(.station("Night", at: "http://radio.example/a")),
        Draft(.station("Night, again", at: "http://radio.example/a")), Draft(.song("Salt", by: "Bo", lyrics: "la")),
    ]
    #expect(try shelf.take(drafts) == [3, 0, 0])
    #expect(try shelf.take(drafts) == [0, 0, 3])
    #expect(try shelf.take(drafts, from: "a copy") == [0, 0, 3])
    #expect(try shelf.library.steps().count == 1)
}

@Test func aSourceUpdatesWhatItChangedButNoEdit() throws {
    let shelf = try ScratchLibrary()
    try shelf.take([entry("Tides", tags: ["sea", "old", "dull"]), entry("Bees", id: "2")])
    _ = try shelf.library.retag([1], adding: ["mine"], removing: ["dull"])
    _ = try shelf.library.edit(2) { $0.title = "My Bees" }
    _ = try shelf.library.setFavourite(true, [1])
    #expect(
        try shelf.take([entry("Tide Tables", tags: ["sea", "dull", "new"]), entry("Wasps", id: "2")]) == [0, 1, 1])
    let book = try shelf.library.existingItem(1)
    #expect(book.title == "Tide Tables" && book.tags == ["sea", "mine", "new"] && book.isFavourite)
    #expect(try shelf.library.existingItem(2).title == "My Bees")
}

@Test func twoIdsOfOneSourceAreTwoEditions() throws {
    let shelf = try ScratchLibrary()
    #expect(try shelf.take([entry("Tides"), entry("Tides", id: "2")]) == [2, 0, 0])
    #expect(try shelf.take([Draft(.book("TIDES", by: ["ana vell"]))]) == [0, 0, 1])
}

@Test func theSameLyricsAreRefusedByHandButAnImportKeepsAnotherArtistsVersion() throws {
    let shelf = try ScratchLibrary()
    try shelf.song("Salt", by: "Ana", lyrics: "Straße of salt\nand tin")
    #expect(failure { try shelf.song("Other", by: "Bo", lyrics: "  STRAßE  of salt and\n\ntin") } == .duplicate)
    let versions = ["ana", "Bo"].map { Draft(.song("SALT", by: $0, lyrics: "straße of salt and tin")) }
    #expect(try shelf.take(versions) == [1, 0, 1])
    #expect(try shelf.take([Draft(.song("Salt (live)", by: "Ana", lyrics: "straße of salt and tin"))]) == [1, 0, 0])
}

@Test func aDryRunLeavesNoTrace() throws {
    let shelf = try ScratchLibrary()
    let summary = try shelf.library.takeIn(as: "import", isDryRun: true) { try $0.keep(entry("Tides"), from: "list") }
    #expect(summary.addedCount == 1)
    #expect(try shelf.library.isEmpty() && shelf.library.steps().isEmpty)
    #expect(try shelf.book("Bees") == 1)
}

@Test(arguments: [
    Item.book(" \u{1B}[31m "), .book(String(repeating: "x", count: 2001)), .song("Salt", by: " ", lyrics: "la"),
    .song("Salt", by: "Ana", lyrics: "\n \n"), .station("Night", at: "file:///etc/passwd"), .station("Night", at: "-o"),
])
func anItemWithoutItsRequiredPartsIsRefused(item: Item) throws {
    let shelf = try ScratchLibrary()
    #expect([.invalid, .limit].contains(failure { try shelf.library.add(item) }))
    #expect(try shelf.library.isEmpty())
}
