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

@Suite struct FrozenLibraryTests {
    @Test(arguments: 1...Schema.migrations.count)
    func aLibraryOfEveryFormatOpensWhole(format: Int) throws {
        let (shelf, frozen) = (try ShelfProgram(), fixtures.appending("format-\(format)"))
        try #require(frozen.exists, "Run Scripts/freeze-library.")
        for name in try frozen.appending("library").hashes().keys {
            try shelf.scratch.write("library/\(name)", bytes: frozen.appending("library/\(name)").read(limit: .list))
        }
        let expected = try JSON(parsing: frozen.appending("expected.json").contents())
        func holds(_ state: String) throws -> Bool { try JSON(parsing: shelf.everything()).covers(expected[state]) }

        #expect(try holds("content"))
        try shelf.json("index")
        #expect(try shelf.json("search", "cockles")["total"].int == 1)
        #expect(try shelf.titles("songs", "harbour") == ["Tin Harbour"])
        #expect(try shelf.json("doctor")["healthy"].bool == true)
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

    private func layout(of shelf: ShelfProgram) throws -> [String] {
        try Connection(shelf.folder.catalogue, access: .readOnly, subject: testFile)
            .rows("SELECT sql FROM sqlite_schema ORDER BY name") { $0.text(0) }
    }
}
