import Database
import Glibc
import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

private func format1Library() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    try shelf.copyFixture("format-1/library")
    return shelf
}

private func format(of file: Path) throws -> Int? {
    try Connection(file, access: .reading(file), subject: testFile).int("PRAGMA user_version")
}

@Suite struct UpgradeTests {
    @Test func anUpgradeSaysWhereTheOldLibraryIs() throws {
        let shelf = try format1Library()
        let first = try shelf.run("books")
        let backup = try #require(shelf.backups(named: "before-upgrade").first)
        #expect(first.status == 0 && first.errors.contains(backup.name) && first.errors.contains("`undo`"))
        #expect(try format(of: backup) == 1 && shelf.run("books").errors.isEmpty)
    }

    @Test func aFileGetsTheFormatThatItsNameOrItsHashShows() throws {
        let shelf = try format1Library()
        let paths =
            ["/a.b/c.EPUB", "/a.b/plain", "/a/.hidden", "/a/dot.", "/a/x.tar.gz", "/日本/本.mobi", "/a/.fb2.zip"]
            + ["kepub", "AZW", "prc", "fbz", "FB2.zip", "zip", "djv", "markdown", "htm", "xhtml"].map { "/a/b.\($0)" }
        let rows = paths.enumerated().map { "(\(900 + $0), '\($1)', NULL)" } + ["(999, '/a/paper.download', 'ab')"]
        try shelf.alter(
            """
            CREATE TEMP TABLE new (id, path, hash); INSERT INTO new VALUES \(rows.joined(separator: ","));
            INSERT INTO item SELECT id, 'book', path, 0, 0, NULL, NULL, NULL, NULL, path, x'00' FROM new;
            INSERT INTO book SELECT id, path, hash, NULL, NULL, path FROM new;
            """)
        let formats = try Library(shelf.folder).items(Array(900...999)).map(\.mainFormat)
        #expect(formats == paths.map { FileFormat(of: Path($0)) } + [.pdf])
        let names = "epub pdf pdf pdf gz mobi zip epub mobi mobi fb2 fb2 zip djvu md html html pdf"
        #expect(formats.map(\.name).joined(separator: " ") == names)
    }

    @Test func theShelvesOfTablesBecomeStatusesInALibraryAndInItsExport() throws {
        let books: [(source: String, tags: [String], isOpened: Bool, status: ReadingStatus)] = [
            ("goodreads", ["read"], true, .finished), ("goodreads", ["read", "currently-reading"], false, .reading),
            ("list", ["dnf"], false, .abandoned), ("list", ["read"], true, .reading),
            ("file", ["read"], true, .reading), ("file", ["read"], false, .unread),
        ]
        let shelf = try format1Library()
        var script: String = ""
        var entries: [JSON] = []
        for (id, book) in zip(900..., books) {
            script += """
                INSERT INTO item VALUES (\(id), 'book', 'T\(id)', 0, 0, NULL, NULL, NULL, NULL, 't\(id)', x'00');
                INSERT INTO book VALUES (\(id), NULL, NULL, NULL, NULL, 't\(id)');
                INSERT INTO origin VALUES ('\(book.source)', '\(id)', \(id), '', '');
                INSERT INTO place (item, page, turn) SELECT \(id), 1, \(id) WHERE \(book.isOpened);
                """
            for tag in book.tags {
                script += """
                    INSERT OR IGNORE INTO label VALUES (NULL, 'tag', '\(tag)', '\(tag)', x'00');
                    INSERT INTO item_label SELECT \(id), id, 0 FROM label WHERE role = 'tag' AND key = '\(tag)';
                    """
            }
            let origin: JSON = ["source": JSON(book.source), "key": JSON("\(id)")]
            let position: JSON = book.isOpened ? ["page": JSON(1)] : .null
            entries.append([
                "kind": "book", "title": JSON("T\(id)"), "tags": JSON(book.tags), "origins": .array([origin]),
                "position": position,
            ])
        }
        try shelf.alter(script)
        try shelf.json("rename", "tag", "dnf", "gave-up")
        let statuses: [ReadingStatus?] = books.map(\.status)
        #expect(try Library(shelf.folder).items(Array(900...905)).map(\.status) == statuses)
        let other = try ShelfProgram()
        let export: String = #"{"format":"shelf","version":1,"items":\#(JSON.array(entries).text)}"#
        try other.json("import", other.scratch.write("export.json", export).text)
        #expect(try Library(other.folder).items(Array(1...6)).map(\.status) == statuses)
    }

    @Test func aKillAtAnyMomentLeavesOneFormatOrTheOther() throws {
        let original = try format1Library()
        try original.alter(
            """
            WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
            INSERT INTO item SELECT i, 'book', i, 0, 0, '{"year":"' || i || '"}', NULL, NULL, NULL, i, x'00' FROM n;
            INSERT INTO book SELECT id, '/books/' || id || '.pdf', id, 1, NULL, id FROM item WHERE id >= 1000;
            """)
        let bytes = try original.folder.catalogue.read(limit: .list)
        let expected = try Library(original.folder).items(Array(1...5000), withLyrics: true)
        var generator = SeededGenerator(seed: 10)
        var killCount = 0
        for round in 0..<8 {
            try original.library.remove()
            try original.scratch.write("library/library.sqlite", bytes: bytes)
            let (process, _) = try original.start(script: ["stats"])
            while !original.folder.backups.exists, try process.wait(atMost: 0.001) == nil {}
            usleep(round == 0 ? 0 : UInt32.random(in: 0...UInt32(round * 15_000), using: &generator))
            process.send(SIGKILL)
            if process.wait() == .signalled(SIGKILL) { killCount += 1 }
            let library = try Library(original.folder)
            try library.checkIntegrity()
            #expect(try library.items(Array(1...5000), withLyrics: true) == expected)
            #expect(try original.backups(named: "before-upgrade").map(format(of:)).uniqued() == [1])
        }
        #expect(killCount > 0)
    }

    @Test func aDamagedLibraryIsNotUpgraded() throws {
        let shelf = try format1Library()
        try Damage.page.apply(to: shelf.folder.catalogue)
        let result = try shelf.run("books")
        #expect(result.status == 1 && result.errors.contains("`restore`"))
        #expect(try format(of: shelf.folder.catalogue) == 1 && !shelf.folder.backups.exists)
    }

    @Test func whatCanBeReadOfADamagedLibraryCanStillBeExported() throws {
        let shelf = try format1Library()
        let root = try Connection(shelf.folder.catalogue, access: .frozen, subject: testFile)
            .int("SELECT rootpage FROM sqlite_schema WHERE name = 'step_part'")
        try shelf.folder.catalogue.scribble(at: (#require(root) - 1) * 16384)
        #expect(try shelf.everything() == format1Library().everything())
        for command in [["add", "book", "--title", "Dune"], ["backup"], ["doctor"]] {
            let result = try shelf.run(command)
            #expect(result.status == 1 && (result.errors + result.output).contains("`restore`"), "\(command)")
        }
        #expect(try format(of: shelf.folder.catalogue) == 1)
        try shelf.copyFixture("format-1/library", to: "old")
        try shelf.json("restore", shelf.scratch["old"].text)
        try shelf.addBook("Dune")
    }

    @Test func aPlaceOutlastsAFileThatCannotBeRead() throws {
        let shelf = try format1Library()
        try shelf.alter("UPDATE book SET path = '/a/tides.epub', hash = NULL WHERE item IN (SELECT item FROM place)")
        let library = try Library(shelf.folder)
        let place = try #require(try library.lastPlace())
        #expect(try place.locator.format == .pdf && library.savedPage(of: place.book) == place.page)
        #expect(try library.bookmarks().map(\.place.locator.format).uniqued() == [.pdf])
    }

    @Test func aReadOnlyLibraryOfFormat1IsListedSearchedAndRead() throws {
        let shelf = try format1Library()
        try shelf.copyReleasedIndex()
        let before = try shelf.library.hashes()
        try #require(shelf.sh(#"chmod -R a-w "$SHELF_LIBRARY""#).status == 0)
        defer { _ = try? shelf.sh(#"chmod -R u+w "$SHELF_LIBRARY""#) }
        #expect(try shelf.runUnprivileged("songs").output.contains("Tin Harbour"))
        let hit = try shelf.runUnprivileged("--json", "search", "cockles").json["hits"].list.first ?? .null
        let (book, page) = (try #require(hit["item"]["id"].int), try #require(hit["page"].int))
        #expect(try shelf.runUnprivileged("read", "\(book)", "\(page)").output.contains("ockles"))
        let change = try shelf.runUnprivileged("remove", "\(book)")
        #expect(change.status == 1 && change.errors.contains("read-only"))
        #expect(try shelf.library.hashes() == before)
    }

    @Test(arguments: ["old", "old/library.sqlite"])
    func aBackupOfFormat1IsRestoredAndLeftAsItIs(source: String) throws {
        let shelf = try ShelfProgram()
        try shelf.addBook("Later")
        try shelf.copyFixture("format-1/library", to: "old")
        let before = try shelf.scratch["old"].hashes()
        try shelf.json("restore", shelf.scratch[source].text)
        #expect(try shelf.everything() == format1Library().everything())
        #expect(try shelf.scratch["old"].hashes() == before && shelf.backups(named: "before-upgrade").isEmpty)
    }

    /// These are the statements of format 1 that write what a user would miss.
    @Test(arguments: [
        "INSERT INTO item (kind, title, favourite, added, details, title_key, sort_key) VALUES ('book', '', 0, 0, NULL, '', x'')",
        "INSERT INTO step VALUES (NULL, 'remove', 0, 0)", "INSERT OR REPLACE INTO place SELECT id, 3, 9 FROM item",
        "INSERT OR IGNORE INTO bookmark VALUES (1, 1, '', 0)", "SELECT path, hash FROM book",
    ])
    func anOlderShelfThatIsStillRunningCanChangeNothing(statement: String) throws {
        let shelf = try format1Library()
        let older = try Connection(shelf.folder.catalogue, access: .create, subject: testFile)
        try older.rehearse { try older.execute(script: statement) }
        try shelf.json("stats")
        #expect(failure { try older.execute(script: statement) } != nil)
    }

    @Test func aLibraryThatANewerShelfUpgradesMeanwhileIsNotWrittenTo() throws {
        let shelf = try ScratchLibrary()
        let id = try shelf.book("Dune")
        _ = try Library(shelf.library.folder, migrations: Schema.migrations + [Migration("CREATE TABLE later (a)")])
        #expect(failure { try shelf.library.remove([id]) } == .storage)
        #expect(failure { try shelf.library.save(Place(book: id, page: 2)) } == .storage)
        #expect(try shelf.titles() == ["Dune"])
    }
}
