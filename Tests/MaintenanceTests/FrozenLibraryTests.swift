import Database
import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

private let fixtures = Project.root.appending("Tests/Fixtures")

extension JSON {
    /// Whether this says all that `earlier` said. A later Shelf may add keys.
    fileprivate func covers(_ earlier: JSON) -> Bool {
        if let members = earlier.members { return members.allSatisfy { self[$0.key].covers($0.value) } }
        guard let values = earlier.array else { return self == earlier }
        return array?.count == values.count && zip(list, values).allSatisfy { $0.covers($1) }
    }
}

extension ShelfProgram {
    /// In the folder that holds the library, beside which a frozen one looks for its watched folder.
    fileprivate func reply(to line: String) throws -> JSON {
        let result = try sh(#"cd "$HOME" && "$0" --json \#(line)"#)
        #expect(result.status == 0, "\(line): \(result.output)")
        return try JSON(parsing: result.output.replacing(library.text, with: "LIBRARY"))
    }
}

@Suite struct FrozenLibraryTests {
    @Test func noFrozenMigrationIsEdited() {
        #expect(Schema.migrations.map { Digest.of($0.sql).prefix(16) } == ["6244a863c7f6766e", "75b1a19492f34b1b"])
    }

    @Test(arguments: 1...Schema.migrations.count)
    func aLibraryOfEveryFormatOpensWhole(format: Int) throws {
        let (shelf, frozen) = (try ShelfProgram(), fixtures.appending("format-\(format)"))
        try #require(frozen.exists, "Run Scripts/freeze-library.")
        try shelf.copyFixture(frozen.name, to: ".")
        let expected = try JSON(parsing: frozen.appending("expected.json").contents())
        func holds(_ state: String) throws -> Bool { try JSON(parsing: shelf.everything()).covers(expected[state]) }

        #expect(try holds("content"))
        _ = try shelf.reply(to: "index")
        #expect(try shelf.json("search", "cockles")["total"].int == 1)
        #expect(try shelf.titles("songs", "harbour") == ["Tin Harbour"])
        #expect(try shelf.reply(to: "doctor")["healthy"].bool == true)
        if let sent = SyncRecord(json: expected["synced"]) {
            #expect(try Library(shelf.folder).syncRecord(of: sent.document)?.record.json.covers(sent.json) == true)
        }
        if format == Schema.migrations.count {
            for (command, state) in [("redo", "after_redo"), ("undo", "content"), ("undo", "after_undo")] {
                try shelf.json(command)
                #expect(try holds(state), "\(command) should lead to \(state)")
            }
        } else {
            // An upgrade clears the steps, and keeps the old file.
            #expect(try shelf.backups(named: "before-upgrade").count == 1)
            try shelf.json("remove", "kind:book", "--all")
            try shelf.json("undo")
            #expect(try holds("content"))
        }

        let new = try ShelfProgram()
        try new.json("stats")
        #expect(try layout(of: shelf) == layout(of: new), "A migration was edited after its format was frozen.")
    }

    @Test(arguments: 2...Schema.migrations.count)
    func aFrozenLibraryKeepsWhatNoExportHoldsAndItsExportIsImported(format: Int) throws {
        let shelf = try ShelfProgram()
        try shelf.copyFixture("format-\(format)", to: ".")
        let expected = try JSON(parsing: shelf.scratch["expected.json"].contents())
        let replies = try #require(expected["replies"].members?.nonEmpty)
        for reply in replies { #expect(try shelf.reply(to: reply.key).covers(reply.value), "\(reply.key)") }

        try shelf.scratch.write("export.json", expected["content"].text.replacing("LIBRARY", with: shelf.library.text))
        _ = try shelf.reply(to: "--library new import export.json")
        let imported = try JSON(parsing: shelf.everything(in: shelf.scratch["new"]))
        #expect(imported["items"].each("title") == expected["content"]["items"].each("title"))
        #expect(imported["renamed"].covers(expected["content"]["renamed"]))
        #expect(try shelf.reply(to: "--library new lists").covers(expected["replies"]["lists"]))
        #expect(
            try shelf.reply(to: "--library new notes")["notes"].each("note")
                == expected["replies"]["notes"]["notes"].each("note"))
    }

    private func layout(of shelf: ShelfProgram) throws -> [String] {
        try Connection(shelf.folder.catalogue, access: .readOnly, subject: testFile)
            .rows("SELECT sql FROM sqlite_schema ORDER BY name") { $0.text(0) }
    }
}
