import Model
import Search
import Support
import TestSupport
import Testing

@Test func theTwoKanaFindEachOtherInTitlesLyricsAndPages() throws {
    let shelf = try IndexedLibrary()
    try shelf.song("カモメのうた", "la")
    try shelf.song("Soup", "おいしいラーメンです")
    try shelf.shelf.importBook("Lamp", pages: ["plain", "灯台はあそこにガラスがある"])
    for term in ["かもめ", "カモメノウタ", "title:かもめのウタ", "ｶﾓﾒ"] { #expect(try shelf.hits(term) == ["カモメのうた"]) }
    #expect(try shelf.hits("おいしいらーめんです") == ["Soup"] && shelf.hits("アソコに") == ["Lamp 2"])
    let snippet = try #require(try shelf.results(["がらす"]).hits.first?.snippet)
    #expect(snippet.marks.map { String(decoding: Array(snippet.text.utf8)[$0], as: UTF8.self) } == ["ガラス"])
    #expect(try shelf.hits("からす").isEmpty && shelf.hits("そあこ").isEmpty)
    #expect(try shelf.results([String(repeating: "あカ", count: Query.wordLimit / 2)]).total == 0)
}

@Test func aContractionIsFoundWithOrWithoutItsApostrophe() throws {
    let shelf = try IndexedLibrary()
    try shelf.song("One", "we won’t row, it's tar")
    try shelf.song("Two", "you cant sail")
    try shelf.shelf.importBook("Lamp", pages: ["it doesn't burn"])
    #expect(
        try shelf.hits("wont row") == ["One"] && shelf.hits("can't") == ["Two"] && shelf.hits("doesnt") == ["Lamp 1"])
    #expect(try shelf.results(["wont"]).hits.first?.snippet?.marks.count == 1 && shelf.hits("star").isEmpty)
}
