import Model
import Testing

@Test func taggingKeepsTheOrderTheWordsAndTheMarkOfAnEdit() throws {
    let shelf = try ScratchLibrary()
    let ids = [try shelf.book("Ash", tags: ["old", "Sea"]), try shelf.song("Salt", lyrics: "cockles")]
    try shelf.book("Bees", tags: ["new"])
    let tagged = try shelf.library.retag(ids.reversed() + [3], adding: ["sea, NEW"], removing: ["OLD"])
    #expect(tagged.map(\.tags) == [["Sea", "new"], ["Sea", "new"], ["new", "Sea"]])
    #expect(tagged.allSatisfy { $0.editedFields == [.tags] })
    #expect(try tagged == shelf.library.items([2, 1, 3]))
    #expect(try shelf.titles("old").isEmpty && shelf.titles("new") == ["Ash", "Bees", "Salt"])
    #expect(try shelf.library.search(Query("cockles")).count == 1 && shelf.library.isWordIndexSound())
    _ = try shelf.library.undo()
    #expect(try shelf.titles("old") == ["Ash"] && shelf.titles("new") == ["Bees"])
}

@Test func taggingPastALimitChangesNothing() throws {
    let shelf = try ScratchLibrary()
    let ids = [try shelf.book("Ash"), try shelf.book("Bees", tags: (1...1000).map { "t\($0)" })]
    #expect(failure { try shelf.library.retag(ids, adding: ["more"], removing: []) } == .limit)
    #expect(
        failure { try shelf.library.retag([1], adding: [String(repeating: "x", count: 2001)], removing: []) } == .limit)
    #expect(try shelf.titles("tag:more").isEmpty && shelf.library.steps().count == 2)
}

@Test func taggingMostOfALibraryKeepsTheWordsOfTheRest() throws {
    let shelf = try ScratchLibrary()
    try shelf.song("Salt", lyrics: "cockles")
    try shelf.take((1...600).map { Draft(.book("Almanac \($0)", tags: ["old"])) })
    _ = try shelf.library.retag(Array(2...600), adding: ["new"], removing: ["old"])
    #expect(try shelf.titles("old") == ["Almanac 600"] && shelf.titles("new").count == 599)
    #expect(try shelf.titles("salt") == ["Salt"] && shelf.library.isWordIndexSound())
    _ = try shelf.library.undo()
    #expect(try shelf.titles("old").count == 600 && shelf.titles("new").isEmpty && shelf.library.isWordIndexSound())
}
