import Database
import LibraryStore
import Model
import Support
import Testing

extension ScratchLibrary {
    /// The lines of the drafts that were refused.
    @discardableResult
    fileprivate func take(all drafts: [Draft], adding tags: [String] = [], by maker: UndoStep.Maker = .user) throws
        -> [Int?]
    {
        var refused: [Int?] = []
        try library.takeIn(as: "import", by: maker) { transaction in
            try transaction.keep(all: drafts, from: "list", adding: tags) { draft, refusal in
                if refusal != nil { refused.append(draft.line) }
            }
        }
        return refused
    }

    fileprivate func connection() throws -> Connection {
        try Connection(library.folder.catalogue, access: .readOnly, subject: .init("the test's file", ifDamaged: ""))
    }

    fileprivate func bytesForUndo() throws -> Int {
        try connection().int("SELECT sum(length(changes)) FROM step_part") ?? 0
    }

    /// Every row of the tables that make up items, with the derived columns.
    fileprivate func rows() throws -> [String] {
        let database: Connection = try connection()
        return try ["item", "item_label", "field", "file", "book", "lyrics", "origin", "place"].flatMap { table in
            let columns: [String] = try database.rows("SELECT name FROM pragma_table_info(\(table))") {
                "quote(\($0.text(0)))"
            }
            let sql: SQL = SQL(stringLiteral: "SELECT \(columns.joined(separator: " || ")) FROM \(table) ORDER BY 1")
            return try database.rows(sql) { table + " " + $0.text(0) }
        }
    }
}

private func draft(_ number: Int, title: String? = nil) -> Draft {
    var item: Item =
        number.isMultiple(of: 7)
        ? .song(title ?? "Tide \(number)", by: "Ana Vell", lyrics: "low water \(number)")
        : .book(
            title ?? "Tide \(number)", by: [number % 3 == 0 ? "A.B. O'Quay" : "A. B. O’Quay"], tags: ["t\(number % 9)"])
    item.details["year"] = "\(1900 + number % 100)"
    item.added = Timestamp(seconds: number)
    return Draft(item, origin: Origin(source: "calibre", key: "\(number)"), line: number)
}

@Test func aLongListIsKeptAsItsDraftsWouldBeOneByOne() throws {
    var drafts: [Draft] = (1...1600).map { draft($0) }
    drafts[700] = draft(701, title: "")
    drafts[1300] = draft(2, title: "Ebb")
    let (together, apart) = (try ScratchLibrary(), try ScratchLibrary())
    #expect(try together.take(all: drafts, adding: ["new"]) == [701])
    try apart.take(drafts.filter { $0.line != 701 }, adding: ["new"])
    #expect(try together.rows() == apart.rows())
    #expect(try together.titles("ebb") == ["Ebb"] && together.titles("tide", "new").count == 1597)
}

@Test func theWordsOfALargeImportCanAllBeTakenOutAgain() throws {
    let shelf = try ScratchLibrary()
    // The first correction comes after its item's words were written, and the second while they are held.
    try shelf.take(all: (1...5100).map { draft($0) } + [draft(1, title: "Ebb"), draft(5099, title: "Flood")])
    #expect(try shelf.titles("ebb") + shelf.titles("flood") == ["Ebb", "Flood"] && shelf.titles("tide").count == 5098)
    #expect(try shelf.library.isWordIndexSound())
    _ = try shelf.library.undo()
    let database: Connection = try shelf.connection()
    #expect(try database.int("SELECT count(*) FROM item_words('tide OR ebb OR flood OR quay OR oquay OR t1')") == 0)
    #expect(try database.int("SELECT count(*) FROM lyric_words('water')") == 0)
}

@Test func anImportCostsUndoAFewBytesAndIsRedoneExactly() throws {
    let shelf = try ScratchLibrary()
    try shelf.take(all: (1...600).map { draft($0) })
    #expect(try shelf.bytesForUndo() < 20)
    try shelf.library.save(Place(book: 5, page: 3))
    let imported: [String] = try shelf.rows()
    for _ in 1...2 {
        _ = try shelf.library.undo()
        #expect(try shelf.rows().isEmpty)
        _ = try shelf.library.redo()
        #expect(try shelf.rows() == imported && shelf.bytesForUndo() < 20)
    }
    #expect(try shelf.titles("tide").count == 600 && shelf.library.isWordIndexSound())
}

@Test func anImportThatAddsAndChangesLeavesLaterItemsAlone() throws {
    let shelf = try ScratchLibrary()
    try shelf.take(all: [draft(1)])
    try shelf.take(all: [draft(2), draft(1, title: "Ebb"), draft(3)])
    try shelf.take(all: [draft(4)], by: .watchedFolder)
    let whole: [String] = try shelf.rows()
    for _ in 1...2 {
        _ = try shelf.library.undo()
        #expect(try shelf.titles() == ["Tide 1", "Tide 4"])
        _ = try shelf.library.redo()
        #expect(try shelf.rows() == whole)
    }
}

@Test func anOriginThatARedoTakesGoesBackAtTheNextUndo() throws {
    let shelf = try ScratchLibrary()
    try shelf.take(all: [draft(1), draft(2)])
    _ = try shelf.library.undo()
    try shelf.take(all: [draft(2, title: "Ebb")], by: .watchedFolder)
    let before: [String] = try shelf.rows()
    for _ in 1...2 {
        _ = try shelf.library.redo()
        #expect(try shelf.titles() == ["Ebb", "Tide 1", "Tide 2"] && shelf.library.origins(of: 2).count == 1)
        _ = try shelf.library.undo()
        #expect(try shelf.rows() == before)
    }
}

@Test func aLargeImportEndsWithEveryIndexAndTheSameSpellings() throws {
    func tagged(_ number: Int, _ tag: String) -> Draft {
        var tagged: Draft = draft(number)
        tagged.item.tags = [tag]
        return tagged
    }
    let shelf = try ScratchLibrary()
    try shelf.take(all: [tagged(1, "Sea"), tagged(2, "Wood")])
    let indexes: SQL = "SELECT sql FROM sqlite_schema WHERE type = 'index' ORDER BY name"
    let before: [String] = try shelf.connection().rows(indexes) { $0.text(0) }
    // Only a label that no item has any more takes a new spelling.
    let first: [Draft] = [tagged(2, "Ash"), tagged(3, "WOOD"), tagged(4, "SEA"), tagged(5, "ASH")]
    let drafts: [Draft] = first + (6...5010).map { tagged($0, "sea") }
    #expect(
        failure {
            let cancellation: Cancellation = Cancellation()
            return try cancellation.govern {
                try shelf.library.takeIn(as: "import") {
                    try $0.keep(all: drafts, from: "list", adding: []) { _, _ in cancellation.cancel() }
                }
            }
        } == .cancelled)
    #expect(try shelf.connection().rows(indexes) { $0.text(0) } == before && shelf.library.count() == 2)
    try shelf.take(all: drafts)
    #expect(try shelf.connection().rows(indexes) { $0.text(0) } == before)
    #expect(try shelf.library.labels(.tag).map { "\($0.name) \($0.count)" } == ["Ash 2", "Sea 5007", "WOOD 1"])
    try shelf.library.checkIntegrity()
}
