import Support
import TestSupport
import Testing

@Test func theQueueSaysHowToGetSongsBackAndHowToStartAgain() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    #expect(try shelf.run("next").errors.contains("`skip`") && shelf.run("prev").errors.contains("`back`"))
    try music.file("Anchor Light").remove()
    let rows: String = try shelf.run("queue").output
    #expect(rows.contains("(missing) Anchor Light") && !rows.contains("(missing) Neap"))
    #expect(try shelf.run("queue", "remove", "@2").output.contains("not cover the queue. `queue add 3` brings it back"))
    try terminal.run("stop")
    for command in ["resume", "toggle", "skip"] {
        let refused = try shelf.run(command)
        #expect(refused.status == 1 && refused.errors.contains("`queue` lists the 2 songs in the queue, and `play @1`"))
    }
    #expect(try !shelf.run("next").errors.contains("`skip`"))
    #expect(try shelf.run("queue", "clear").output.contains("`queue add 2 1` brings them back"))
    #expect(try shelf.run("queue", "clear").output == "The queue is empty.\n")
}

@Test func aFileDoesNotConnectAndASeekNamesTheNextSongOnce() throws {
    let music = try MusicShelf()
    try music.shelf.run(input: "play 2 3 1\n")
    #expect(try !music.shelf.run(input: "resume\n").output.contains("connecting"))
    let terminal = try music.playing()
    var shown: String = try terminal.run("seek 10:00")
    try music.wait(for: "Neap Tide")
    try terminal.type("volume\r")
    shown += try terminal.expect("Volume 100")
    #expect(shown.ranges(of: "♪ Neap Tide").count == 1 && !shown.contains("connecting"), "\(shown)")
}

@Test func skipAndBackTakeANumberAndSleepAUnit() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    for (time, minutes) in [("30m", 30.0), ("1h", 60), ("1h30", 90), ("1.5 hours", 90), ("2 min 60s", 3)] {
        #expect(try abs((shelf.json("sleep", time)["sleep"].double ?? 0) - minutes * 60) < 30, "\(time)")
    }
    for line in [
        ["sleep", "25h"], ["sleep", "5x"], ["sleep", "1 2"], ["sleep", "h"], ["skip", "0"], ["back", "x"],
    ] {
        #expect(try shelf.run(line).status == 2, "\(line)")
    }
    #expect(try shelf.json("skip", "2")["title"].string == "Anchor Light")
    #expect(try shelf.json("back", "9")["title"].string == "Salt Road")
    try shelf.json("repeat", "all")
    #expect(try shelf.json("back", "5")["title"].string == "Neap Tide")
    #expect(try shelf.json("skip", "4")["title"].string == "Anchor Light")
    try shelf.json("repeat", "off")
    #expect(try shelf.json("skip", String(Int.max))["state"].string == "stopped")
    try terminal.expect("The queue has ended.")
}
