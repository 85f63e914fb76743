import Support
import TestSupport
import Testing

/// So many that mpv is started while they are put in order.
@Test func aLongQueuePlaysInOrderAndAFailedStartIsReported() throws {
    let music = try MusicShelf()
    try music.add(
        (1...2001).map {
            [
                "kind": "song", "title": JSON("Shanty \($0)"), "artist": "Wren Quay", "duration": JSON(1),
                "path": JSON(music.file("Shanty \($0)").text),
            ]
        })
    let terminal = try PseudoTerminal.shell(music.shelf)
    #expect(try terminal.run("play kind:song --all").contains("Salt Road"))
    try music.wait(for: "Salt Road")
    #expect(try music.shelf.json("queue")["queue"].list.count == 2004)
    try terminal.type("quit\r")
    #expect(terminal.finish() == .exited(0))

    music.shelf.environment["SHELF_MPV_OPTIONS"] = "--no-such-option"
    let failed = try music.shelf.run("play", "kind:song", "--all")
    #expect(failed.status == 1 && failed.errors.contains("mpv would not start"))
}
