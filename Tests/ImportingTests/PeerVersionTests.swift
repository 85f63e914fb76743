import Database
import Support
import TestSupport
import Testing

private func importDatabase(named name: String, _ script: String, into shelf: ShelfProgram) throws {
    let file = shelf.scratch[name]
    try Connection(file, access: .create, subject: Connection.Subject("the test's file", ifDamaged: "")).execute(
        script: script)
    try shelf.json("import", file.text)
}

@Test func aNewBeetsLibraryBringsItsGenres() throws {
    let shelf = try ShelfProgram()
    try importDatabase(
        named: "library.db",
        #"""
        CREATE TABLE items (path, lyrics, artist, title, genre, genres);
        INSERT INTO items VALUES ('/a', 'la', 'Cy', 'Knots', 'Stale', 'Folk\␀Shanty'), ('/b', 'lo', 'Cy', 'Tar', 'Jazz', NULL);
        """#, into: shelf)
    #expect(try shelf.json("show", "knots")["details"]["genre"].string == "Folk; Shanty")
    #expect(try shelf.json("show", "tar")["details"]["genre"].string == "Jazz")
}

@Test(arguments: [("CET-1", "2019-12-31 23:00:00+00:00"), ("EST5", "2020-01-01 00:00:00+00:00")])
func aCalibreBookHasTheDayLanguageAndAuthorsThatItsOwnerMeant(zone: String, published: String) throws {
    let shelf = try ShelfProgram()
    shelf.environment["TZ"] = zone
    try importDatabase(
        named: "metadata.db",
        """
        CREATE TABLE books (id INTEGER PRIMARY KEY, title, path, has_cover, timestamp, pubdate, uuid);
        CREATE TABLE authors (id, name); CREATE TABLE books_authors_link (id, book, author);
        CREATE TABLE languages (id, lang_code); CREATE TABLE books_languages_link (id, book, lang_code, item_order);
        INSERT INTO books VALUES (1, 'Knots', 'k', 0, '', '\(published)', 'u1');
        INSERT INTO authors VALUES (1, 'Ismeretlen'); INSERT INTO books_authors_link VALUES (1, 1, 1);
        INSERT INTO languages VALUES (1, 'eng'), (2, 'hun'), (3, 'deu');
        INSERT INTO books_languages_link VALUES (1, 1, 1, 1), (2, 1, 2, 0), (3, 1, 3, 2);
        """, into: shelf)
    let book = try shelf.json("show", "knots")
    #expect(book["authors"] == [])
    #expect(book["details"].stringMap == ["published": "2020-01-01", "language": "hun", "other_languages": "eng, deu"])
}
