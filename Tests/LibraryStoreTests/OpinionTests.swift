import LibraryStore
import Model
import Support
import Testing

extension ScratchLibrary {
    /// Another process gives the opinions while this one's import holds the library.
    fileprivate func importBook(_ title: String, whileGiven opinions: [(Opinion, item: Int)]) throws {
        let other: Library = try Library(library.folder)
        try library.takeIn(as: "import") { transaction in
            try transaction.keep(Draft(.book(title)), from: "list")
            for (opinion, id) in opinions {
                let isPostponed: Bool = try other.give(opinion, of: id).isPostponed
                #expect(isPostponed)
            }
        }
    }
}

@Test func anOpinionThatWaitedIsNoPartOfALongCommandsStep() throws {
    let shelf = try ScratchLibrary()
    let id: Int = try shelf.book("Ash")
    try shelf.library.inOneStep {
        try shelf.importBook("Bees", whileGiven: [(.rating(4), id)])
        try shelf.take([Draft(.book("Cove"))], from: "another list")
    }
    let steps: [UndoStep] = try shelf.library.steps()
    #expect(steps.map(\.description) == ["edit “Ash”", "import", "add “Ash”"])
    #expect(steps.map(shelf.library.isAnothers) == [true, false, false])
    _ = try shelf.library.undo()
    #expect(try shelf.library.existingItem(id).details["rating"] == nil && shelf.titles() == ["Ash", "Bees", "Cove"])
    _ = try shelf.library.undo()
    #expect(try shelf.titles() == ["Ash"])
}

@Test func anOpinionWhoseItemHasGoneHoldsUpNoOther() throws {
    let shelf = try ScratchLibrary()
    let ids: [Int] = [try shelf.book("Ash"), try shelf.book("Bees")]
    _ = try shelf.library.remove([ids[0]])
    try shelf.library.changeWhenFree(.opinion(.rating(4), item: ids[0]))
    try shelf.importBook("Cove", whileGiven: [(.favourite(true), ids[1])])
    #expect(try shelf.library.catchUp() && shelf.library.existingItem(ids[1]).isFavourite)
    #expect(failure { try shelf.library.give(.favourite(true), of: ids[0]) } == .notFound)
}

@Test(arguments: [(["SEA, wood"], [String]()), (["Sea"], ["sea"]), (["new"], ["OLD, none"]), (["sea"], [String]())])
func anOpinionTagsAnItemAsTaggingManyDoes(added: [String], removed: [String]) throws {
    let (one, many) = (try ScratchLibrary(), try ScratchLibrary())
    for shelf in [one, many] {
        try shelf.book("Ash", tags: ["sea", "old"])
        try shelf.book("Bees", tags: ["Wood"])
    }
    let given: Item = try one.library.give(.tags(adding: added, removing: removed), of: 1).item
    _ = try many.library.retag([1], adding: added, removing: removed)
    #expect(try given.tags == many.library.existingItem(1).tags)
    #expect(try one.library.steps().map(\.description) == many.library.steps().map(\.description))
}
