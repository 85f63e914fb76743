import Glibc
import Listening
import Support
import TestSupport
import Testing

private func tunedIn(to icecast: Icecast) throws -> (ShelfProgram, PseudoTerminal) {
    let shelf = try ShelfProgram()
    try shelf.json("add", "station", "--title", "Harbour Night FM", "--url", icecast.url)
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.run("play harbour")
    try shelf.waitForState("playing")
    return (shelf, terminal)
}

@Test func songsAreAnnouncedAboveThePromptAndGoIntoHeard() throws {
    let icecast = try Icecast()
    let (shelf, terminal) = try tunedIn(to: icecast)
    try terminal.type("add book --title Half")
    for (announced, shown) in [
        ("Björk &amp; Tarn - Don't Wait; Go", "Björk & Tarn – Don't Wait; Go"), ("Night Signal", nil),
        ("Ana - Salt - Live", "Ana – Salt - Live"), (" - ", nil),
    ] {
        try icecast.announce(announced)
        if let shown { try terminal.expect("♪ Harbour Night FM: \(shown)\nshelf> add book --title Half") }
        try waitUntil { try (shelf.json("now")["title"] == .null) == (shown == nil) }
    }
    #expect(try terminal.run("way").contains("Halfway"))
    let heard = try shelf.json("heard")["heard"]
    #expect(
        heard.each("title") == ["Salt - Live", "Don't Wait; Go"] && heard.each("artist") == ["Ana", "Björk & Tarn"])
    let hit = try shelf.json("search", "bjork")["hits"].list.first
    #expect(hit?["item"] == .null && hit?["heard"]["station"].string == "Harbour Night FM")
    #expect(try shelf.json("fav")["items"].each("title") == ["Harbour Night FM"])
}

@Test func anotherTerminalControlsThePlayerAndTheVolumeIsRemembered() throws {
    let icecast = try Icecast()
    let (shelf, terminal) = try tunedIn(to: icecast)
    #expect(try shelf.json("pause")["state"].string == "paused" && shelf.json("resume")["state"].string == "playing")
    #expect(try shelf.json("volume", "40")["volume"].int == 40 && shelf.run("volume", "101").status == 2)
    #expect(try shelf.sh(#"stat -c %a "$SHELF_LIBRARY/run/player""#).output == "600\n")
    #expect(try shelf.json("stop")["state"].string == "stopped")
    try waitUntil { children(of: terminal.process.id).isEmpty }
    #expect(try shelf.json("volume", "-10")["volume"].int == 30 && shelf.run("pause").status == 1)
    #expect(try terminal.run("play 1 --json").contains(#""volume":30"#))
}

@Test func aDroppedStreamReconnectsAndItsSongIsNotHeardTwice() throws {
    let icecast = try Icecast()
    let (shelf, terminal) = try tunedIn(to: icecast)
    try icecast.announce("Ana - Salt")
    try terminal.expect("Ana – Salt")
    icecast.stop()
    try terminal.expect("Reconnecting")
    try icecast.start()
    try icecast.announce("Ana - Salt")
    try terminal.expect("Reconnected to Harbour Night FM")
    try waitUntil { try shelf.json("now")["title"].string == "Salt" }
    #expect(try shelf.json("heard")["heard"].list.count == 1)
}

@Test func aStationsOtherAddressesAreTried() throws {
    let icecast = try Icecast()
    let shelf = try ShelfProgram()
    let list = "[playlist]\nFile1=\(icecast.url)-gone\nTitle1=Night (#1)\nFile2=\(icecast.url)\nTitle2=Night (#2)\n"
    try shelf.json("import", shelf.scratch.write("night.pls", list).text)
    let single = try PseudoTerminal(shelf, ["play", "night"])
    try shelf.waitForState("playing")
    try single.type("\u{03}")
    #expect(single.finish() == .exited(0))
    let dead = try shelf.run(input: "add station --title Gone --url \(icecast.url)-none\n")
    #expect(
        try dead.status == 0 && shelf.run("play", "gone").errors.contains("could not be reached")
            && shelf.run("play", "gone").status == 1)
}

@Test func noSoundOutlivesShelf() throws {
    let icecast = try Icecast()
    let (shelf, terminal) = try tunedIn(to: icecast)
    let players = children(of: terminal.process.id)
    try #require(players.count == 1)
    terminal.process.send(SIGKILL)
    try waitUntil { !isRunning(players[0]) }
    #expect(try shelf.json("now")["state"].string == "stopped")
    // The end of a script stops the sound too, and the dead process's socket is no obstacle.
    #expect(try shelf.run("--json", input: "play 1\n").objects.map { $0["station"].string } == ["Harbour Night FM"])
    #expect(try shelf.json("now")["state"].string == "stopped")
}

@Test(arguments: ["lrc", "LRC"]) func aFilePlaysToItsEndAndItsLyricsKeepTime(suffix: String) throws {
    let shelf = try ShelfProgram()
    let short = try shelf.scratch.write("--short.wav", bytes: Sound.wav(seconds: 1))
    #expect(try shelf.run("play", short.text).errors.contains("Finished"))
    #expect(try shelf.run("play", shelf.scratch.write("not.mp3", "text").text).status == 1)
    try shelf.scratch.write("Ana - Salt.wav", bytes: Sound.wav(seconds: 120))
    try shelf.scratch.write("Ana - Salt.\(suffix)", "[00:00.00]first line\n[00:02.00]second line\n[01:50.00]last line")
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.run(#"play ~/"Ana - Salt.wav""#)
    try terminal.type("lyrics --follow\r")
    try terminal.expect("  first line\n› second line\n  last line")
    try terminal.type("q")
    try terminal.expect("shelf> ")
    #expect(try shelf.json("lyrics")["lines"].list.map { $0["time"].double } == [0, 2, 110])
}

@Test func playSaysWhatIsWrong() throws {
    let shelf = try ShelfProgram()
    let file = try shelf.scratch.write("a.wav", bytes: Sound.wav(seconds: 1)).text
    #expect(try shelf.run("play", "file://" + file).errors.contains("not the address of a network stream"))
    #expect(try shelf.run("play", "missing.mp3").errors.contains("no such file"))
    shelf.environment["SHELF_MPV_OPTIONS"] = "--no-such-option"
    #expect(try shelf.run("play", file).errors.contains("mpv-options"))
    shelf.environment["PATH"] = shelf.scratch.path.text
    #expect(try shelf.run("play", file).errors.contains("apt install mpv"))
}

@Test(arguments: [
    ("A - B - C", "A – B - C"), ("Jay-Z – 99", "Jay-Z – 99"), ("Only Title", "Only Title"), ("A - ", "A"), (" - ", nil),
    ("", nil),
])
func anAnnouncementIsSplitAtItsFirstDash(text: String, line: String?) {
    #expect(SongName(parsing: text)?.line == line)
}

@Test func withoutASoundDeviceAStationIsNotTriedAgain() throws {
    let icecast = try Icecast()
    let shelf = try ShelfProgram()
    try shelf.json("add", "station", "--title", "Harbour Night FM", "--url", icecast.url)
    let result = try shelf.sh("SHELF_MPV_OPTIONS=--ao=nothing exec \"$0\" play harbour")
    #expect(result.status == 1 && (result.output + result.errors).contains("mpv found no sound device"))
}
