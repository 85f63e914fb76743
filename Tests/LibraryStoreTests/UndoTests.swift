import Model
import TestSupport
import Testing

@Test func aRemovedBookReturnsWithItsIdTagsAndPlace() throws {
    let shelf = try ScratchLibrary()
    let id = try shelf.book("Tide Tables", by: ["Ana Vell"], tags: ["sea"])
    try shelf.library.save(Place(book: id, page: 12))
    let before = try shelf.everything()
    _ = try shelf.library.remove([id])
    #expect(try shelf.titles("tide").isEmpty && shelf.library.labels(.tag).isEmpty)
    #expect(try shelf.library.undo()?.description == "remove “Tide Tables”")
    #expect(try shelf.everything() == before)
    #expect(try shelf.titles("tide") == ["Tide Tables"])
    #expect(try shelf.library.savedPage(of: id) == 12)
}

@Test func aPlaceSavedAfterAnAddSurvivesUndoAndRedo() throws {
    let shelf = try ScratchLibrary()
    let id = try shelf.book("Tide Tables")
    try shelf.library.save(Place(book: id, page: 3))
    _ = try shelf.library.undo()
    #expect(try shelf.library.lastPlace() == nil)
    _ = try shelf.library.redo()
    #expect(try shelf.library.lastPlace() == Place(book: id, page: 3))
}

@Test func idsAreNeverReused() throws {
    let shelf = try ScratchLibrary()
    let first = try shelf.book("One")
    _ = try shelf.library.undo()
    #expect(try shelf.song("Two") > first)
    #expect(try shelf.library.redo() == nil)
}

@Test func undoReachesTheLastHundredChangesAndSkipsThoseThatChangedNothing() throws {
    let shelf = try ScratchLibrary()
    for number in 1...103 { try shelf.book("Book \(number)") }
    _ = try shelf.library.setFavourite(false, [1])
    while try shelf.library.undo() != nil {}
    #expect(try shelf.titles() == ["Book 1", "Book 2", "Book 3"])
}

@Test(arguments: 1...4 as ClosedRange<UInt64>)
func anyHistoryUndoesAndRedoesExactly(seed: UInt64) throws {
    let shelf = try ScratchLibrary()
    let library = shelf.library
    var random = SeededGenerator(seed: seed)
    let names = ["ash", "Ash", "elm", "oak", "yew"]
    func state() throws -> String {
        let found = try names.map { try shelf.titles($0) + shelf.titles($0 + "*") }
        let items = try shelf.everything().map { "\($0.id) \($0.title) \($0.isFavourite) \($0.tags) \($0.content)" }
        return try "\(items) \(library.labels(.tag)) \(library.labels(.artist)) \(found)"
    }
    var states = [try state()]
    for number in 0..<40 {
        let ids = Array(try library.ids(matching: Query()).shuffled(using: &random).prefix(2))
        let name = names.randomElement(using: &random) ?? ""
        switch ids.isEmpty ? 0 : Int.random(in: 0...6, using: &random) {
        case 0: try shelf.song("\(name) \(number)", by: name)
        case 1: try shelf.take([Draft(.book("Book \(number)", by: [name], tags: [name])), Draft(.book(name))])
        case 2: _ = try library.remove(ids)
        case 3: _ = try library.setFavourite(number % 3 > 0, ids)
        case 4: _ = try library.retag(ids, adding: [name], removing: [names[number % 5]])
        case 5: _ = try library.edit(ids[0]) { $0.song?.lyrics.text = "\(name) \(number)" }
        default: _ = try library.edit(ids[0]) { ($0.title, $0.creators) = ("\(name) \(number)", [name]) }
        }
        if try library.steps().count == states.count { states.append(try state()) }
    }
    for expected in states.reversed().dropFirst() {
        _ = try library.undo()
        #expect(try state() == expected)
    }
    for expected in states.dropFirst() {
        _ = try library.redo()
        #expect(try state() == expected)
    }
}
