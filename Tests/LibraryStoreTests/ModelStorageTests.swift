import Database
import LibraryStore
import LibraryTestSupport
import Model
import Support
import Testing

private func file(_ name: String, hash: Character? = nil) -> ItemFile {
    ItemFile(path: Path("/books/\(name)"), hash: hash.map { String(repeating: $0, count: 64) })
}

private func book(_ title: String, files: [ItemFile]) -> Item {
    var item = Item.book(title)
    item.mainFile = files.first
    item.book?.otherFiles = Array(files.dropFirst())
    return item
}

@Test func aBookKeepsAFileOfEachFormatThroughUndoAndRedo() throws {
    let shelf = try ScratchLibrary()
    let files = [file("tides.pdf", hash: "a"), file("tides.epub"), file("tides.mobi")]
    let id = try shelf.library.add(book("Tides", files: files)).id
    #expect(try shelf.library.item(id)?.files == files)
    #expect(try shelf.library.bookFiles().map(\.file) == [files[0]])
    _ = try shelf.library.undo()
    #expect(try shelf.library.booksWithFiles().isEmpty)
    _ = try shelf.library.redo()
    #expect(try shelf.library.items([id, id]).map(\.files) == [files, files])
    #expect(failure { try shelf.library.add(book("Twice", files: [file("a.epub"), file("b.EPUB")])) } == .invalid)
}

@Test func eachFileHasItsOwnPlace() throws {
    let library = try ScratchLibrary()
    let id = try library.library.add(book("Tides", files: [file("tides.pdf", hash: "a"), file("tides.epub")])).id
    let inEPUB = Place(book: id, at: Locator(format: FileFormat("epub"), part: 4, offset: 120, fraction: 0.25))
    try library.library.save(Place(book: id, page: 61))
    try library.library.save(inEPUB)
    #expect(try library.library.savedPage(of: id) == 61 && library.library.savedPages() == [id: 61])
    #expect(try library.library.lastPlace() == inEPUB)
}

@Test func aSongNeedsLyricsOrAudio() throws {
    let shelf = try ScratchLibrary()
    func song(_ audio: ItemFile?) -> Item {
        Item(title: "Salt Road", content: .song(Song(artist: "Ana", audio: audio)))
    }
    func audio(_ name: String, sounding fingerprint: String) -> ItemFile {
        var audio: ItemFile = ItemFile(path: Path("/music/" + name))
        audio.fingerprint = fingerprint
        return audio
    }
    #expect(failure { try shelf.library.add(song(nil)) } == .invalid)
    let id = try shelf.library.add(song(audio("salt.flac", sounding: "a"))).id
    _ = try shelf.library.add(song(audio("salt-live.flac", sounding: "b")))
    #expect(failure { try shelf.library.add(song(audio("copy.flac", sounding: "a"))) } == .duplicate)
    _ = try shelf.library.edit(id) { $0.song?.lyrics = Lyrics(text: "cockles") }
    #expect(try shelf.library.search(Query("cockles")).map(\.id) == [id])
    _ = try shelf.library.edit(id) { $0.song?.lyrics = Lyrics(text: "") }
    #expect(try shelf.library.search(Query("cockles")).isEmpty && shelf.library.isWordIndexSound())
    #expect(try shelf.library.item(id)?.song?.audio?.format == FileFormat("flac") && shelf.library.bookFiles().isEmpty)
}

@Test func knownFieldsCompareByTheirType() throws {
    let shelf = try ScratchLibrary()
    for (title, index) in [("Tenth", "10"), ("Second", "2"), ("Interlude", "2.5")] {
        var item = Item.book(title)
        item.details = ["series_index": index, "series": "Côtes", "mood": "calm"]
        _ = try shelf.library.add(item)
    }
    let database = try Connection(shelf.library.folder.catalogue, access: .readOnly, subject: testFile)
    #expect(try database.ints("SELECT item FROM field WHERE name = 'series_index' ORDER BY key") == [2, 3, 1])
    #expect(try database.int("SELECT count(*) FROM field WHERE name = 'series' AND key = 'cotes'") == 3)
    #expect(try shelf.library.item(3)?.details == ["series_index": "2.5", "series": "Côtes", "mood": "calm"])
}

@Test func annotationsKeepTheirIdsAndNoneIsReused() throws {
    let shelf = try ScratchLibrary()
    let id = try shelf.book("Tides")
    let quote = Locator.Quote(before: "the ", passage: "spring tides", after: " lag")
    let place = Place(book: id, at: Locator(format: .pdf, part: 41, offset: 4, fraction: 0.5, quote: quote))
    for _ in 1...2 { try shelf.library.add(Annotation(Place(book: id, page: 41), note: "here")) }
    try shelf.library.add(Annotation(place, note: "why?", colour: .blue))
    let highlights = try shelf.library.annotations(of: id).filter { $0.kind == .highlight }
    #expect(highlights.map(\.id) == [2] && highlights.first?.place == place && highlights.first?.colour == .blue)
    #expect(try shelf.library.bookmarks().map(\.id) == [1])
    try shelf.library.remove(highlights)
    _ = try shelf.library.undo()
    #expect(try shelf.library.annotations(of: id).filter { $0.kind == .highlight } == highlights)
    try shelf.library.remove(highlights)
    try shelf.library.add(Annotation(Place(book: id, page: 50)))
    #expect(try shelf.library.bookmarks().map(\.id) == [1, 3])
}

@Test func aListKeepsItsOrderAndGetsARemovedItemBack() throws {
    let shelf = try ScratchLibrary()
    let ids = [try shelf.book("Ash"), try shelf.song("Salt Road"), try shelf.book("Bees")]
    let lists = [
        ItemList(name: "evening", members: .chosen(ids.reversed())),
        ItemList(name: "Sea", members: .matching("tag:sea")),
    ]
    for list in lists.reversed() { try shelf.library.save(list) }
    _ = try shelf.library.remove([ids[1]])
    #expect(try shelf.library.lists().first?.members == .chosen([3, 1]))
    _ = try shelf.library.undo()
    try shelf.library.deleteList(named: "EVENING")
    #expect(try shelf.library.lists() == [lists[1]] && shelf.library.count() == 3)
    _ = try shelf.library.undo()
    #expect(try shelf.library.lists() == lists)
    #expect(failure { try shelf.library.save(ItemList(name: " ", members: .chosen([]))) } == .invalid)
}

@Test func aLabelThatNoItemHasIsNotListedAndMayBeSpeltAnew() throws {
    let shelf = try ScratchLibrary()
    _ = try shelf.library.remove([shelf.book("Ash", tags: ["Jazz"])])
    #expect(try shelf.library.labels(.tag).isEmpty)
    #expect(try shelf.library.labelNames(.tag, startingWith: "j", limit: 5).isEmpty)
    try shelf.book("Bees", tags: ["jazz"])
    #expect(try shelf.library.labels(.tag).map(\.name) == ["jazz"])
    for _ in 1...2 { _ = try shelf.library.undo() }
    #expect(try shelf.library.labels(.tag).map(\.name) == ["Jazz"])
}
