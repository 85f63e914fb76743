import Model
import Support
import Testing

@Test(arguments: [(Kind.book, "author"), (.song, "artist"), (.video, "channel")])
func aNameThatIsTooLongIsCalledWhatItIs(kind: Kind, noun: String) {
    var item = Item(title: "Low Water", content: .blank(kind))
    item.creators = [String(repeating: "a", count: Item.nameLimit + 1)]
    do {
        _ = try item.validated()
        Issue.record("It was accepted.")
    } catch {
        #expect(error.reason.hasPrefix("its \(noun) is longer"))
    }
}
