import Support
import TestSupport
import Testing

private func pasted(_ text: String) -> String { "\u{1B}[200~\(text)\u{1B}[201~" }

@Test(arguments: [3, 60], ["", "\r"])
func controlDEndsPastedLyrics(count: Int, ending: String) throws {
    let shelf = try ShelfProgram()
    let lines = (1...count).map { "wave number \($0) breaks" }
    let terminal = try PseudoTerminal(shelf, ["add", "song", "--title", "Waves", "--artist", "Ana"], rows: 12)
    try terminal.expect("Ctrl-D")
    try waitUntil { !terminal.isInNormalMode }
    try terminal.type(pasted(lines.joined(separator: "\r") + ending))
    let shown = try terminal.expect("wave number \(count) breaks")
    #expect(shown.split(separator: "\n").suffix(count).map(String.init) == lines)
    try terminal.type("\u{04}")
    #expect(terminal.finish() == .exited(0))
    let song = try shelf.run("read", "waves").output
    #expect(song.split(separator: "\n").filter { $0.contains("breaks") }.map(String.init) == lines)
}

@Test func aTallPasteOfCommandsWaitsForEnter() throws {
    let shelf = try ShelfProgram()
    let terminal = try PseudoTerminal.shell(shelf)
    let commands = (1...40).map { "config nickname Ana\($0)" }.joined(separator: "\r")
    try terminal.type(pasted(commands))
    try terminal.expect("nickname Ana40")
    try terminal.type("\u{03}")
    try terminal.expect("shelf> ")
    #expect(try terminal.run("config nickname").contains("not set"))
    try terminal.type(pasted(commands) + "\r")
    for number in [1, 39, 40] { try terminal.expect("nickname  Ana\(number)\n") }
}

private func lines(of arguments: [String], in shelf: ShelfProgram, columns: UInt16) throws -> [String] {
    let terminal = try PseudoTerminal(shelf, arguments, columns: columns, rows: 1000)
    try #require(terminal.finish() == .exited(0))
    return String(decoding: terminal.transcript, as: UTF8.self).split(whereSeparator: \.isNewline).map(String.init)
}

@Test(arguments: [(50, "p. 2 of 3"), (36, "2/3"), (24, "2/3")] as [(UInt16, String)])
func aNarrowListingKeepsTheProgress(columns: UInt16, progress: String) throws {
    let shelf = try ShelfProgram()
    shelf.environment["NO_COLOR"] = "1"
    try shelf.importBook("The Lighthouse Keeper's Long Ledger", author: "Anastasia Vellamore", pages: ["a", "b", "c"])
    try shelf.json("read", "1", "2")
    let row = try #require(lines(of: ["books"], in: shelf, columns: columns).first { $0.contains("The Light") })
    #expect(row.hasSuffix(progress))
}

@Test func helpAndHitsAtTwentyColumnsHaveWholeWords() throws {
    let shelf = try ShelfProgram()
    shelf.environment["NO_COLOR"] = "1"
    try shelf.importBook("The Lighthouse Keeper's Ledger", pages: ["the lantern was lit"])
    func words(_ lines: [String]) -> [Substring] { lines.flatMap { $0.split(separator: " ") } }
    let narrow = try lines(of: ["help", "all"], in: shelf, columns: 20)
    let wide = try lines(of: ["help", "all"], in: shelf, columns: 300)
    #expect(narrow.count > 50 && narrow.allSatisfy { $0.count <= 20 })
    // A line may end after a hyphen.
    #expect(Set(words(wide).filter { !$0.contains("-") }).subtracting(words(narrow)).isEmpty)
    #expect(try words(lines(of: ["help", "export"], in: shelf, columns: 20)).contains("|"))
    let hit = words(try lines(of: ["search", "lantern"], in: shelf, columns: 20)).joined(separator: " ")
    #expect(hit.contains("The Lighthouse Keeper's Ledger, p. 1") && hit.contains("lantern"))
}
