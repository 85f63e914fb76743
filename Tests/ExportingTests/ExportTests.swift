import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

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
