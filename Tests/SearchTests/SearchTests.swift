import Model
import Search
import Support
import TestSupport
import Testing
import TextTools

/// Lines that fill the same width, as in a justified paragraph.
private func paragraph(_ lines: [String]) -> TestPDF.Page {
    TestPDF.Page(lines: lines.enumerated().map { TestPDF.Line($1, y: 100 + 13 * Double($0)) })
}

@Test func everySpellingFindsItsPageAndTheSnippetKeepsTheOriginal() throws {
    let shelf = try IndexedLibrary()
    let filler = "and so the long line of ordinary prose runs on to the margin where"
    let pages: [TestPDF.Page] = [
        .init("Björk in the Straße of Łódź with Dvořák"), .init("we don’t know"), .init("plain c here"),
        .init("then C# here"),
        .init("last C++ here"), .init("heuristic identiﬁcation"), .init("by Jo\u{308}reskog"), .init("配置防火墙规则"),
        paragraph([
            "\(filler) restable-", "cerlas \(filler) quasi-", "likelihood \(filler) spell-", "binding and the end.",
        ]),
        paragraph([String(repeating: "あ", count: 30) + "パッケ", "ージ" + String(repeating: "い", count: 31)]),
        .init("send an e-mail"),
    ]
    try shelf.shelf.json(
        "import", shelf.shelf.scratch.write("x.pdf", bytes: TestPDF(title: "Words", layout: pages).bytes).text)
    let expectations: [(query: String, page: Int, marked: String)] = [
        ("bjork", 1, "Björk"), ("strasse", 1, "Straße"), ("lodz", 1, "Łódź"), ("dvorak", 1, "Dvořák"),
        ("don't", 2, "don’t"),
        ("c", 3, "c"), ("c#", 4, "C#"), ("c++", 5, "C++"), ("heuristic identification", 6, "heuristic identification"),
        ("Jöreskog", 7, "Jöreskog"), ("joreskog", 7, "Jöreskog"), ("防火墙", 8, "防火墙"), ("火墙", 8, "火墙"), ("墙", 8, "墙"),
        ("restablecerlas", 9, "restablecerlas"), ("quasi-likelihood", 9, "quasi-likelihood"),
        ("quasilikelihood", 9, "quasi-likelihood"), ("spell-binding", 9, "spellbinding"), ("パッケージ", 10, "パッケージ"),
        ("e-mail", 11, "e-mail"), ("heur*", 6, "heuristic"),
    ]
    for (query, page, marked) in expectations {
        let hits = try shelf.results([query]).hits
        #expect(hits.map(\.page) == [page], "\(query)")
        let snippet = try #require(hits.first?.snippet?.fitted(to: 40), "\(query)")
        #expect(snippet.marks.map { String(decoding: Array(snippet.text.utf8)[$0], as: UTF8.self) } == [marked])
        #expect(snippet.text.displayWidth <= 40)
    }
    #expect(try shelf.hits("heur").isEmpty && shelf.hits("ハッケーシ").isEmpty)
}

@Test func aPageCountsTogetherWithItsBook() throws {
    let shelf = try IndexedLibrary()
    try shelf.shelf.importBook("Bash Manual", pages: ["set a trap", "nothing here", "bash is a shell"])
    try shelf.shelf.importBook("Mice at Home", pages: ["a trap with cheese", "bash the trap"])
    #expect(try shelf.hits("bash", "trap") == ["Bash Manual 1", "Mice at Home 2"])
    #expect(try shelf.hits("bash") == ["Bash Manual", "Bash Manual 3", "Mice at Home 2"])
    #expect(try shelf.hits("id:2", "trap").sorted() == ["Mice at Home 1", "Mice at Home 2"])
    #expect(try shelf.hits("trap", "-bash") == ["Mice at Home 1"])
    #expect(try shelf.hits("title:mice") == ["Mice at Home"])
    #expect(try shelf.hits("trap", "kind:song").isEmpty)
}

@Test func namesComeFirstAndOneLongManualLeavesRoomForTheRest() throws {
    let shelf = try IndexedLibrary()
    let padding = String(repeating: "other words ", count: 150)
    try shelf.shelf.importBook("Long Manual", pages: (1...60).map { "harbour harbour harbour \($0)" })
    try shelf.shelf.importBook("Short Notes", pages: [padding + "harbour"])
    try shelf.song("Quay Song", padding + "harbour")
    try shelf.song("Harbours of the North Sea", "la")
    try shelf.song("Harbour", "lo")
    let results = try shelf.results(["harbour"], limit: 10)
    #expect(results.total == 64)
    #expect(results.hits.prefix(2).map(\.item.title) == ["Harbour", "Harbours of the North Sea"])
    #expect(Set(results.hits.map(\.item.title)).isSuperset(of: ["Short Notes", "Quay Song"]))
}

@Test func editsRemovalsAndUndoShowAtOnce() throws {
    let shelf = try IndexedLibrary()
    try shelf.shelf.importBook("Tide Tables", pages: ["cockles"])
    try shelf.song("Salt", "cockles and mussels")
    _ = try shelf.library.remove([1])
    _ = try shelf.library.edit(2) { $0.song?.lyrics.text = "only mussels" }
    try shelf.shelf.json("index")
    #expect(try shelf.hits("cockles").isEmpty)
    for _ in 1...2 { _ = try shelf.library.undo() }
    #expect(try shelf.hits("cockles").sorted() == ["Salt", "Tide Tables 1"])
}

@Test(arguments: [
    ("eigenvalu", "eigenvalue"), ("igenvalue tag:x", "eigenvalue tag:x"), ("mussles", "mussels"), ("zzzzzz", nil),
    ("ann't", nil),
])
func aMissSuggestsANearSpelling(typed: String, suggestion: String?) throws {
    let shelf = try IndexedLibrary()
    try shelf.shelf.importBook("Matrix Notes", pages: ["an eigenvalue"])
    try shelf.song("Salt", "mussels")
    let query = try Query(typed.split(separator: " ").map { Query.Argument(String($0)) })
    #expect(try shelf.searcher.search(query, positions: 0..<10).suggestion == suggestion)
}

@Test func noQueryCausesAnError() throws {
    let shelf = try IndexedLibrary()
    try shelf.shelf.importBook("Near and Far", pages: ["and or not near a b c++ 夜の港 e-mail don't ½ ﷺ"])
    try shelf.song("And", "near a b 夜")
    var random = SeededGenerator(seed: 3)
    let pieces = [
        "don't", "e-mail", "\"", "AND", "OR", "NOT", "NEAR(", ")", "a:b", "*", "%", "_", "-", " ", "^", "{", "}", "+",
        "#", ":", "\\",
        "a", "c", "夜", "\u{301}", "\u{AD}", "\0", "\u{1B}[", "½", "ﷺ", "🌙", "tag:", "title:", "id:", "kind:",
        "9999999999999999999", "1", ".pdf",
    ]
    var hitCount = 0
    for _ in 0..<1500 {
        let terms = (0..<Int.random(in: 1...3, using: &random)).map { _ in random.text(from: pieces, upTo: 4) }
        let results = try shelf.results(terms)
        #expect(results.indexFailure == nil && results.hits.count == results.total, "\(terms)")
        for hit in results.hits { #expect(hit.snippet?.fitted(to: 12).text.displayWidth ?? 0 <= 12) }
        hitCount += results.total
    }
    #expect(hitCount > 100)
    #expect(try shelf.results((1...1000).map { "w\($0)" }).indexFailure == nil)
}

@Test(.enabled(if: Project.corpus != nil))
func theCorpusAnswersItsKnownQueries() throws {
    let shelf = try IndexedLibrary()
    try shelf.shelf.json("import", try #require(Project.corpus).text)
    for (query, file, page) in [
        ("homoscedastic", "R-intro", 61), ("restablecerlas", "debian-reference.es", 54),
        ("quasi-likelihood", "R-intro", 67),
        ("heuristic identification", "stdlib-4.2", 29), ("Jöreskog", "R-exts", 107), ("joreskog", "R-exts", 107),
        ("防火墙", "debian-reference.zh-cn", 108), ("火墙", "debian-reference.zh-cn", 108),
        ("パッケージ", "debian-reference.ja", 66),
    ] {
        #expect(
            try shelf.results([query], limit: 300).hits.contains {
                $0.item.book?.file?.path.stem == file && $0.page == page
            }, "\(query)")
    }
}
