import LibraryStore
import Model
import Support
import Testing

extension ScratchLibrary {
    @discardableResult
    fileprivate func take(_ items: [Item], by maker: UndoStep.Maker) throws -> ImportSummary {
        try library.takeIn(as: "import", by: maker) { transaction in
            for item in items { try transaction.keep(Draft(item), from: "folder") }
        }
    }
}

@Test func undoPassesOverWhatAWatchedFolderDid() throws {
    let shelf = try ScratchLibrary()
    try shelf.book("Mine", by: ["Ana Vell"], tags: ["sea"])
    try shelf.take([.book("Watched", by: ["Ana Vell"], tags: ["sea"])], by: .watchedFolder)
    #expect(try shelf.library.undo()?.description == "add “Mine”")
    #expect(try shelf.titles("tag:sea") == ["Watched"] && shelf.titles("vell") == ["Watched"])
    try shelf.take([.book("Later")], by: .watchedFolder)
    #expect(try shelf.library.undo() == nil && shelf.library.redo()?.description == "add “Mine”")
    #expect(try shelf.titles("tag:sea") == ["Mine", "Watched"])
    #expect(try shelf.library.steps(by: .watchedFolder).map(\.maker) == [.watchedFolder, .watchedFolder])
    try shelf.library.checkIntegrity()
}

@Test func onlyTheUserBringsBackWhatTheyRemoved() throws {
    let shelf = try ScratchLibrary()
    try shelf.take([.book("Ash"), .book("Bees")], by: .watchedFolder)
    _ = try shelf.library.remove([1])
    #expect(try shelf.take([.book("Ash"), .book("Bees"), .book("Cod")], by: .watchedFolder).addedCount == 1)
    #expect(try shelf.titles() == ["Bees", "Cod"])
    let summary = try shelf.take([.book("Ash"), .book("Dune")], by: .user)
    #expect(summary.addedCount == 2 && summary.removedBefore == 1)
}

@Test func anItemThatOneImportAddsAndThenChangesIsUndoneAndRedoneWhole() throws {
    let shelf = try ScratchLibrary()
    var (first, second) = (Item.book("Ash", tags: ["sea"]), Item.book("Ash", tags: ["wood"]))
    first.details = ["year": "1999"]
    second.details = ["isbn": "1"]
    try shelf.take([first, second], by: .user)
    let imported = try shelf.everything()
    #expect(imported.map(\.tags) == [["sea", "wood"]] && imported.first?.details.count == 2)
    _ = try shelf.library.undo()
    try shelf.library.checkIntegrity()
    #expect(try shelf.everything().isEmpty)
    _ = try shelf.library.redo()
    #expect(try shelf.everything() == imported && shelf.library.isWordIndexSound())
}
