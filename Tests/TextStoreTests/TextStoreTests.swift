import Model
import Support
import TestSupport
import Testing
import TextStore

private func page(_ number: Int) -> Page { Page(number: number, label: "", text: PageText(stored: "leaf \(number)")) }

@Test func aDocumentKnowsWhichPagesItLacks() throws {
    let scratch = try Scratch()
    let store = try TextStore(in: LibraryFolder(scratch.path))
    let id = try store.register(hash: "a", pageCount: 6, extractor: 1).id
    try store.store([2, 3, 6].map { (id, page($0)) })
    #expect(try store.register(hash: "a", pageCount: 6, extractor: 1).missingPages == [1...1, 4...5])
    #expect(try store.documents()["a"]?.isComplete == false)
    try store.store([1, 4, 5].map { (id, page($0)) })
    #expect(try store.documents()["a"]?.isComplete == true && store.page(4, of: "a") == page(4))
}

@Test(arguments: [0, -1, 2, 1 << 24 + 1, Int.max])
func aPageThatADocumentLacksIsNeverAnothers(number: Int) throws {
    let scratch = try Scratch()
    let store = try TextStore(in: LibraryFolder(scratch.path))
    for hash in ["a", "b"] { try store.store([(store.register(hash: hash, pageCount: 1, extractor: 1).id, page(1))]) }
    #expect(try store.page(number, of: "a") == nil)
}

@Test func aStoreThatIsMadeAgainCanBeToldFromTheOld() throws {
    let scratch = try Scratch()
    let access = TextAccess(folder: LibraryFolder(scratch.path))
    #expect(try access.existing() == nil)
    let identity = try access.opened().identity
    #expect(try TextStore(in: LibraryFolder(scratch.path)).identity == identity)
    try access.discard()
    #expect(try access.opened().identity != identity)
}
