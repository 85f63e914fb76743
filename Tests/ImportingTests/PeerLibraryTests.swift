import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

private func makeDatabase(_ file: Path, _ script: String) throws {
    try file.parent.createFolder()
    try Connection(file, access: .create, subject: Connection.Subject("the test's file", ifDamaged: "")).execute(
        script: script)
}

@Test func aCalibreLibraryInAMixedFolderBringsItsDetailsAndIsLeftUntouched() throws {
    let shelf = try ShelfProgram()
    let database = shelf.scratch["in/Calibre Library/metadata.db"]
    try makeDatabase(
        database,
        """
        CREATE TABLE books (id INTEGER PRIMARY KEY, title, path, has_cover, timestamp, pubdate, uuid, series_index);
        CREATE TABLE authors (id, name); CREATE TABLE books_authors_link (id, book, author);
        CREATE TABLE tags (id, name); CREATE TABLE books_tags_link (id, book, tag); CREATE TABLE data (book, format, name);
        CREATE TABLE ratings (id, rating); CREATE TABLE books_ratings_link (book, rating); CREATE TABLE comments (book, text);
        CREATE TABLE identifiers (book, type, val); CREATE TABLE series (id, name); CREATE TABLE books_series_link (book, series);
        INSERT INTO books VALUES (1, 'Tide: Tables', 'Vell/Tide (1)', 1, '2024-01-02 03:04:05+00:00', '0101-01-01 00:00:00+00:00', 'u1', 2.0),
            (2, 'Bees', 'Unknown/Bees (2)', 0, '', '', 'u2', 1.0);
        INSERT INTO authors VALUES (1, 'Bo Tarn'), (2, 'Vell| Ana'), (3, 'Unknown');
        INSERT INTO books_authors_link VALUES (2, 1, 1), (1, 1, 2), (3, 2, 3);
        INSERT INTO tags VALUES (1, 'Sea'); INSERT INTO books_tags_link VALUES (1, 1, 1);
        INSERT INTO data VALUES (1, 'PDF', 'Tide_ Tables'), (1, 'EPUB', 'Tide_ Tables'), (2, 'RTF', 'Bees');
        INSERT INTO ratings VALUES (4, 9); INSERT INTO books_ratings_link VALUES (1, 4);
        INSERT INTO comments VALUES (1, '<div><p>Salt &amp; tin.</p><p>Good.</p></div>');
        INSERT INTO identifiers VALUES (1, 'isbn', '9780000000002');
        INSERT INTO series VALUES (1, 'Coasts'); INSERT INTO books_series_link VALUES (1, 1);
        """)
    try shelf.writePDF("in/Calibre Library/Vell/Tide (1)/Tide_ Tables.pdf", pages: ["cockles"])
    try shelf.scratch.write("in/Calibre Library/Unknown/Bees (2)/Bees.rtf", "{}")
    try shelf.scratch.write("in/Ana - Salt.txt", "la la")
    let before = try (Digest.of(file: database), database.parent.children())
    #expect(try shelf.json("import", shelf.scratch["in"].text).counts == [3, 0, 0])
    let book = try shelf.json("read", "tide")
    #expect(
        book["pages"].each("text") == ["cockles"] && book["item"]["authors"].strings == ["Vell, Ana", "Bo Tarn"]
            && book["item"]["tags"] == ["Sea"])
    #expect(
        book["item"]["details"].stringMap
            == [
                "rating": "4.5", "series": "Coasts", "series_index": "2", "isbn": "9780000000002",
                "comments": "Salt & tin.\nGood.",
            ])
    #expect(try shelf.json("show", "bees")["authors"] == [] && shelf.run("read", "bees").errors.contains("`open"))
    #expect(try (Digest.of(file: database), database.parent.children()) == before)
    try makeDatabase(database, "UPDATE books SET title = 'Wasps' WHERE id = 2")
    #expect(try shelf.json("import", database.parent.text).counts == [0, 1, 1])
}

@Test func aBeetsLibraryBringsTheSongsThatHaveLyrics() throws {
    let shelf = try ShelfProgram()
    let database = shelf.scratch["in/library.db"]
    try makeDatabase(
        database,
        """
        PRAGMA journal_mode = WAL; CREATE TABLE items (path, lyrics, artist, title, album);
        INSERT INTO items VALUES (x'2fe9', 'salt road' || char(10, 10) || 'Source: https://words.example/1', 'Ana', 'Salt', 'Low'),
            ('/b', '[00:01.00]tin', 'Ana', 'Tin', ''), ('/c', '', 'Ana', 'Mute', ''), ('/d', NULL, 'Ana', 'Null', ''),
            ('/e', '[Instrumental]', 'Ana', 'Tune', '');
        """)
    try makeDatabase(shelf.scratch["in/other.db"], "CREATE TABLE notes (text)")
    #expect(try shelf.json("import", shelf.scratch["in"].text).counts == [2, 0, 0])
    #expect(
        try shelf.json("show", "salt")["lyrics"].string == "salt road"
            && shelf.json("lyrics", "Ana - Tin")["lines"].list.count == 1)
    #expect(try shelf.json("import", database.text).counts == [0, 0, 2] && database.parent.children().count == 2)
}

@Test func calibresCustomColumnsBecomeDetails() throws {
    let shelf = try ShelfProgram()
    let database = shelf.scratch["calibre/metadata.db"]
    let plain: [(Int, String)] = [
        (1, "0"), (2, "2.5"), (3, "'2024-03-09 00:00:00+00:00'"), (4, "'<p>Salt &amp; tin</p>'"),
    ]
    let linked: [(Int, String)] = [
        (5, "(1, 'Hall'), (2, 'Attic')"), (6, "(1, 'Coasts')"), (7, "(1, 7)"), (9, "(1, 'x')"),
    ]
    let tables: [String] =
        plain.map {
            "CREATE TABLE custom_column_\($0) (id, book, value); INSERT INTO custom_column_\($0) VALUES (1, 1, \($1));"
        }
        + linked.map {
            """
            CREATE TABLE custom_column_\($0) (id, value); INSERT INTO custom_column_\($0) VALUES \($1);
            CREATE TABLE books_custom_column_\($0)_link (id, book, value, extra);
            INSERT INTO books_custom_column_\($0)_link SELECT id, 1, id, 2.0 FROM custom_column_\($0);
            """
        }
    try makeDatabase(
        database,
        """
        CREATE TABLE books (id, title, path, has_cover, timestamp, pubdate, uuid); CREATE TABLE books_authors_link (id, book, author);
        INSERT INTO books VALUES (1, 'Tides', 'Tides (1)', 0, '', '', 'u1');
        CREATE TABLE custom_columns (id, label, datatype, normalized, mark_for_delete, display DEFAULT '{}');
        INSERT INTO custom_columns (id, label, datatype, normalized, mark_for_delete) VALUES (1, 'signed', 'bool', 0, 0),
            (2, 'price', 'float', 0, 0), (3, 'bought', 'datetime', 0, 0), (4, 'review', 'comments', 0, 0),
            (5, 'rooms', 'text', 1, 0), (6, 'arc', 'series', 1, 0), (7, 'rating', 'rating', 1, 0),
            (8, 'size', 'composite', 0, 0), (9, 'old', 'text', 1, 1);
        """ + tables.joined())
    let result = try shelf.run("import", database.parent.text)
    #expect(result.status == 0 && (result.output + result.errors).contains("“#size” is left out"))
    #expect(
        try shelf.json("show", "1")["details"].stringMap == [
            "signed": "no", "price": "2.5", "bought": "2024-03-09", "review": "Salt & tin", "rooms": "Hall, Attic",
            "arc": "Coasts", "arc_index": "2", "calibre_rating": "3.5",
        ])
}

@Test func calibresStatusAndFinishedKeepOnlyWhatMeansTheSameHere() throws {
    let shelf = try ShelfProgram()
    let database: Path = try shelf.scratch.write("calibre/metadata.db", "")
    try makeDatabase(
        database,
        """
        CREATE TABLE books (id, title, path, has_cover, timestamp, pubdate, uuid); CREATE TABLE books_authors_link (id, book, author);
        INSERT INTO books VALUES (1, 'Tides', 'Tides (1)', 0, '', '', 'u1'), (2, 'Salt', 'Salt (2)', 0, '', '', 'u2');
        CREATE TABLE custom_columns (id, label, datatype, normalized, mark_for_delete, display);
        INSERT INTO custom_columns VALUES (1, 'status', 'text', 0, 0, '{}'), (2, 'finished', 'text', 0, 0, '{}');
        CREATE TABLE custom_column_1 (id, book, value); INSERT INTO custom_column_1 VALUES (1, 1, 'Lent out'), (2, 2, 'Read');
        CREATE TABLE custom_column_2 (id, book, value); INSERT INTO custom_column_2 VALUES (1, 1, '2 of 3'), (2, 2, '2024-03-09');
        """)
    let result = try shelf.run("import", database.parent.text)
    #expect((result.output + result.errors).contains("calibre_status where its value is no reading status"))
    #expect(
        try shelf.json("show", "tides")["details"].stringMap == [
            "calibre_status": "Lent out", "calibre_finished": "2 of 3",
        ])
    #expect(try shelf.json("show", "salt")["details"].stringMap == ["status": "Read", "finished": "2024-03-09"])
}

@Test func aColumnOfDOIsIsNotJoinedToTheIdentifiers() throws {
    let shelf = try ShelfProgram()
    let database: Path = shelf.scratch["calibre/metadata.db"]
    try makeDatabase(
        database,
        """
        CREATE TABLE books (id, title, path, has_cover, timestamp, pubdate, uuid); CREATE TABLE books_authors_link (id, book, author);
        INSERT INTO books VALUES (1, 'Salt', 'a', 0, '', '', 'u1'), (2, 'Tin', 'b', 0, '', '', 'u2'), (3, 'Wool', 'c', 0, '', '', 'u3');
        CREATE TABLE identifiers (book, type, val);
        INSERT INTO identifiers VALUES (1, 'doi', '10.5555/salt'), (2, 'doi', '10.5555/tin');
        CREATE TABLE custom_columns (id, label, datatype, normalized, mark_for_delete, display);
        INSERT INTO custom_columns VALUES (1, 'doi', 'text', 0, 0, '{}');
        CREATE TABLE custom_column_1 (book, value);
        INSERT INTO custom_column_1 VALUES (1, '10.5555/salt'), (2, '10.5555/lead'), (3, '10.5555/wool');
        """)
    let result = try shelf.run("import", database.parent.text)
    #expect((result.output + result.errors).contains("calibre_doi where the book has another DOI"))
    #expect(try shelf.json("show", "salt")["details"].stringMap == ["doi": "10.5555/salt"])
    #expect(
        try shelf.json("show", "tin")["details"].stringMap == ["doi": "10.5555/tin", "calibre_doi": "10.5555/lead"])
    #expect(try shelf.json("show", "wool")["details"].stringMap == ["doi": "10.5555/wool"])
}

@Test func aColumnCalledIdentifiersHasADetailOfItsOwn() throws {
    let shelf = try ShelfProgram()
    let database: Path = shelf.scratch["calibre/metadata.db"]
    try makeDatabase(
        database,
        """
        CREATE TABLE books (id, title, path, has_cover, timestamp, pubdate, uuid); CREATE TABLE books_authors_link (id, book, author);
        INSERT INTO books VALUES (1, 'Salt', 'a', 0, '', '', 'u1');
        CREATE TABLE custom_columns (id, label, datatype, normalized, mark_for_delete, display);
        INSERT INTO custom_columns VALUES (1, 'identifiers', 'text', 0, 0, '{}');
        CREATE TABLE custom_column_1 (book, value); INSERT INTO custom_column_1 VALUES (1, 'box 4');
        """)
    try shelf.json("import", database.parent.text)
    #expect(try shelf.json("show", "salt")["details"].stringMap == ["calibre_identifiers": "box 4"])
}

@Test(arguments: [false, true])
func theCoverOfABookWithoutAFileIsCopiedToo(wasImportedBefore: Bool) throws {
    let shelf = try ShelfProgram()
    let database: Path = shelf.scratch["calibre/metadata.db"]
    try makeDatabase(
        database,
        """
        CREATE TABLE books (id, title, path, has_cover, timestamp, pubdate, uuid); CREATE TABLE books_authors_link (id, book, author);
        INSERT INTO books VALUES (1, 'Salt', 'a', 1, '', '', 'u1');
        """)
    let cover: Path = try shelf.scratch.write("calibre/a/cover.jpg", bytes: Array("GIF89a".utf8) + [1, 0, 1, 0])
    let copy: Path = shelf.library.appending("files/\(try Digest.of(file: cover)).gif")
    let folder: String = database.parent.text
    if wasImportedBefore { try shelf.json("import", folder) }
    let counts: [Int] = wasImportedBefore ? [0, 1, 0] : [1, 0, 0]
    #expect(try shelf.json("import", folder, "--copy", "--dry-run").counts == counts && !copy.exists)
    #expect(try shelf.json("import", folder, "--copy").counts == counts && copy.exists)
    #expect(try shelf.json("import", folder, "--copy").counts == [0, 0, 1])
    #expect(try shelf.json("import", folder).counts == [0, 0, 1])
}
