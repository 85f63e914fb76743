import Database
import LibraryStore
import Model
import Support
import Testing

@Suite struct NameTests {
    @Test(arguments: [
        ["M.J. Roe", "M. J. Roe", "M J Roe", "M.J.Roe"], ["Roe, M.J.", "Roe, M. J"], ["J.-P. Roe", "J-P Roe"],
        ["Cy Roe, Jr.", "Cy Roe Jr"], ["Tar-Pit", "Tar‐Pit", "Tar−Pit"], ["А.Б. Роу", "А. Б. Роу"],
    ])
    func spellingsOfANameAreOneAuthorWithOneCopyOfABook(names: [String]) throws {
        let shelf = try ScratchLibrary()
        for name in names { try shelf.take([Draft(.book("Knots", by: [name]))], from: name) }
        for (number, name) in names.enumerated() { try shelf.book("Part \(number)", by: [name]) }
        #expect(try shelf.library.labels(.author) == [LabelCount(name: names[0], count: names.count + 1)])
    }

    @Test func otherNamesAndTagsStayApart() throws {
        let shelf = try ScratchLibrary()
        try shelf.book("Knots", by: ["A. B. Roe", "Ab Roe", "A. Roe"], tags: ["a.b", "a b"])
        #expect(try shelf.library.labels(.author).count == 3 && shelf.library.labels(.tag).count == 2)
        #expect(try shelf.library.labelNames(.author, startingWith: "A.B", limit: 9) == ["A. B. Roe"])
        #expect(try shelf.library.labelNames(.author, startingWith: "A", limit: 9).count == 3)
    }

    @Test func anApostropheNeedNotBeTyped() throws {
        let shelf = try ScratchLibrary()
        try shelf.book("The Gull’s Nest", by: ["Cy O'Roe"])
        try shelf.book("Cant Sail")
        try shelf.book("Imagine Tar")
        for term in ["gulls", "gull's", "gulls nest", "author:oroe", "roe"] {
            #expect(try shelf.titles(term) == ["The Gull’s Nest"])
        }
        #expect(try shelf.titles("can't") == ["Cant Sail"])
        #expect(try shelf.titles("i'm").isEmpty && shelf.titles("nest the").isEmpty && shelf.titles("star").isEmpty)
    }

    @Test func aLibraryFromBeforeTheseRulesAdoptsThemWithoutLoss() throws {
        let shelf = try ScratchLibrary()
        try shelf.book("Knots", by: ["M. J. Roe"])
        try shelf.book("Tar", by: ["Olo Brandt", "Other"])
        try shelf.book("Both", by: ["Other", "M. J. Roe"])
        try shelf.book("Gulls")
        let database = try Connection(
            shelf.library.folder.catalogue, access: .create, subject: Connection.Subject("the test's", ifDamaged: ""))
        try database.execute(
            script: """
                UPDATE label SET name = 'M.J. Roe', key = 'm.j. roe' WHERE name = 'Other';
                UPDATE item SET title = 'Gull''s', title_key = 'gull''s' WHERE id = 4;
                DELETE FROM state WHERE key = 'name-version';
                INSERT INTO item_words (item_words) VALUES ('delete-all');
                INSERT INTO item_words (rowid, title, author) VALUES (1, 'knots', 'm j roe'),
                    (2, 'tar', 'olo brandt m j roe'), (3, 'both', 'm j roe m j roe'), (4, 'gull s', '')
                """)
        var notices: [String] = []
        let library = try Library(shelf.library.folder, notice: { notices.append($0) })
        #expect(
            try library.items([1, 2, 3]).map(\.creators) == [
                ["M. J. Roe"], ["Olo Brandt", "M. J. Roe"], ["M. J. Roe"],
            ])
        #expect(notices.map { $0.contains("“M.J. Roe” under “M. J. Roe”") } == [true])
        #expect(try library.ids(matching: Query("gulls")) == [4] && library.ids(matching: Query("roe m")).isEmpty)
        #expect(try shelf.take([Draft(.book("Tar", by: ["Olo Brandt", "M.J. Roe"]))]) == [0, 0, 1])
    }
}
