import LibraryStore
import Model
import Support
import TestSupport
import Testing

/// A library with every kind of data in it.
func fullLibrary() throws -> ShelfProgram {
    let shelf = try ShelfProgram.withSampleData()
    let script = """
        add book --title "=Twin" --author "Vell, Ana" --tag @risk
        add book --title Other --author "Vell, Ana"
        edit 25 --title "=Twin"
        add song --title ../../escape --artist /etc --lyrics "+1 la"
        fav 1 7 19
        remove 2
        read tide 3
        mark low water
        read ferry 2
        """
    try #require(shelf.run(input: script).status == 0)
    let library = try Library(LibraryFolder(shelf.library))
    let video = Video(
        url: "https://video.example/1", channel: "Stage", description: "One\ntwo",
        published: Timestamp(seconds: 1_600_000_000))
    _ = try library.save([
        Draft(Item(title: "Last Set", content: .video(video)), origin: Origin(source: "youtube", key: "1"))
    ])
    for title in ["First", "Second"] { try library.record(HeardSong(artist: "Ana", title: title, station: "Night")) }
    return shelf
}

private func export(_ shelf: ShelfProgram, _ format: String, to name: String) throws -> Path {
    try shelf.json("export", "--format", format, "--output", shelf.scratch[name].text)
    return shelf.scratch[name]
}

@Test func aJSONExportComesBackAsTheSameExport() throws {
    let (first, second) = (try fullLibrary(), try ShelfProgram())
    let file = try export(first, "json", to: "all.json")
    #expect(try second.json("import", file.text).counts == [26, 0, 0])
    #expect(try export(second, "json", to: "again.json").contents() == file.contents())
    for command in ["favs", "marks", "heard", "continue", "videos"] {
        #expect(try second.run(command).output == first.run(command).output)
    }
    #expect(try second.json("search", "cockles")["total"].int == 1)
    try second.json("unfav", "1")
    for shelf in [first, second] { #expect(try shelf.json("import", file.text).counts == [0, 0, 26]) }
    #expect(try second.json("heard")["heard"].list.count == 2 && second.json("show", "1")["favourite"].bool == false)
}

@Test(arguments: [
    ("csv", "all.csv", "songs"), ("m3u", "all.m3u", "stations"), ("feed", "all.json", "books"),
    ("lrc", "words", "songs"),
])
func everyOtherFormatImportsBack(format: String, name: String, listing: String) throws {
    let (first, second) = (try fullLibrary(), try ShelfProgram())
    try second.json("import", export(first, format, to: name).text, "--no-index")
    #expect(try second.titles(listing, "--by", "title") == first.titles(listing, "--by", "title"))
}

@Test func usersTextStaysText() throws {
    let shelf = try fullLibrary()
    let table = try export(shelf, "csv", to: "all.csv").contents()
    #expect(table.contains("'=Twin") && ![",=", "\"=", ",+", "\"+", ",@", "\"@"].contains(where: table.contains))
    let folder = try export(shelf, "lrc", to: "deep/words")
    #expect(try folder.children().count == 13 && folder.parent.children() == [folder])
}

@Test func anExportNeverOverwritesUnaskedNorTheLibraryItself() throws {
    let shelf = try ShelfProgram.withSampleData()
    let mine = try shelf.scratch.write("mine.json", "precious")
    #expect(try shelf.run("export", "--output", mine.text).status == 1 && mine.contents() == "precious")
    #expect(try shelf.json("export", "tag:sea", "--output", mine.text, "--force")["items"].int == 2)
    #expect(
        try shelf.run(
            "export", "--format", "json", "--force", "--output", shelf.library.appending("library.sqlite").text
        ).status == 1)
    try shelf.scratch.write("newer.json", #"{"format":"shelf","version":99,"items":[]}"#)
    #expect(try shelf.run("import", shelf.scratch["newer.json"].text).errors.contains("newer Shelf"))
}
