import Support
import TestSupport
import Testing

@Test func songsAreStillAnnouncedAfterALineForAnotherLibrary() throws {
    let (icecast, shelf) = (try Icecast(), try ShelfProgram())
    try shelf.json("add", "station", "--title", "Harbour Night FM", "--url", icecast.url)
    let terminal = try PseudoTerminal.shell(shelf)
    #expect(try terminal.run("now --library \(shelf.scratch["other"])").contains("Nothing is playing"))
    try terminal.run("play harbour")
    try shelf.waitForState("playing")
    try icecast.announce("Ana - Salt")
    try terminal.expect("Ana – Salt")
}
