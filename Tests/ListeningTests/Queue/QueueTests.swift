import Glibc
import Support
import TestSupport
import Testing

@Test func anAlbumPlaysInTrackOrderAndEachSongIsAnnouncedOnce() throws {
    let music = try MusicShelf(seconds: 2)
    let played = try music.shelf.run("play", "album:low water")
    #expect(played.status == 0 && played.output == "♪ Salt Road · The Paper Lanterns (1 of 3)\n")
    #expect(
        played.errors == """
            ♪ Neap Tide · The Paper Lanterns (2 of 3)
            ♪ Anchor Light · The Paper Lanterns (3 of 3)
            The queue has ended.

            """)
    #expect(try music.shelf.run("resume").status == 1 && music.queue() == MusicShelf.album)
}

@Test func anotherTerminalSteersTheQueue() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    let now = try shelf.json("skip")
    #expect(now["item"].int == 3 && now["album"].string == "Low Water")
    try terminal.expect("♪ Neap Tide · The Paper Lanterns (2 of 3)")
    #expect(try shelf.json("fav")["items"].each("title") == ["Neap Tide"])
    #expect(try shelf.json("unfav")["items"].each("title") == ["Neap Tide"])
    #expect(try shelf.json("toggle")["state"].string == "paused")
    for (time, seconds) in [("1:30", 90.0), ("+10", 100), ("-30", 70)] {
        #expect(try abs((shelf.json("seek", time)["position"].double ?? 0) - seconds) < 1, "\(time)")
    }
    #expect(try shelf.run("seek", "soon").status == 2 && shelf.json("toggle")["state"].string != "paused")
    #expect(try shelf.json("back")["title"].string == "Salt Road" && shelf.json("back")["title"].string == "Salt Road")
    #expect(try shelf.json("seek", "10:00")["title"].string == "Neap Tide")
    try shelf.json("skip")
    #expect(try shelf.json("skip")["state"].string == "stopped" && shelf.run("skip").status == 1)
}

@Test func rowsOfTheQueueKeepTheirMeaningWhileItChanges() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    try shelf.json("queue", "add", "neap")
    #expect(try shelf.json("queue", "add", "1", "--next")["queue"].list.count == 5)
    #expect(try music.queue() == ["Salt Road*", "Anchor Light", "Neap Tide", "Anchor Light", "Neap Tide"])
    try shelf.json("queue", "remove", "@3")
    try shelf.json("queue", "remove", "@4", "@1")
    #expect(try shelf.run("queue", "remove", "@3").errors.contains("no longer in the queue"))
    try music.wait(for: "Anchor Light")
    #expect(try shelf.json("play", "@5")["title"].string == "Neap Tide")
    #expect(try music.queue() == ["Anchor Light", "Neap Tide*"])
    // Each announcement brings a prompt of its own, so the next prompt need not follow this command.
    try terminal.type("queue\r")
    try terminal.expect("@2  ♪  Neap Tide")
    let cleared = try shelf.json("queue", "clear")
    #expect(cleared["queue"] == [] && cleared["state"].string == "stopped")
}

@Test func shufflingKeepsTheSongThatIsOnAndCanBeTakenBack() throws {
    let music = try MusicShelf()
    let titles: [String] = (11...40).map { "Part \($0)" }
    try music.add(zip(titles, 11...).map { try music.song($0, track: $1, seconds: 1) })
    let terminal = try music.playing()
    let plain = try music.queue()
    #expect(try music.shelf.json("shuffle")["shuffle"].bool == true)
    let shuffled = try music.queue()
    #expect(shuffled != plain && shuffled.sorted() == plain.sorted() && shuffled.first == "Salt Road*")
    try music.shelf.json("shuffle", "off")
    #expect(try music.queue() == plain)
    try terminal.run(#"play album:"low water" --shuffle"#)
    #expect(try music.shelf.json("queue")["queue"].each("title") != MusicShelf.album + titles)
}

@Test func oneSongOrAllOfThemRepeat() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    #expect(try shelf.json("repeat", "one")["repeat"].string == "one" && shelf.run("repeat", "twice").status == 2)
    try shelf.json("seek", "299")
    try waitUntil { try shelf.json("now")["position"].double ?? 300 < 100 }
    #expect(try music.queue().first == "Salt Road*")
    try shelf.json("repeat", "all")
    try shelf.json("back")
    try music.wait(for: "Anchor Light")
    try shelf.json("seek", "299")
    try terminal.expect("(3 of 3)")
    try terminal.expect("♪ Salt Road · The Paper Lanterns (1 of 3)")
}

@Test(arguments: [SIGKILL, SIGTERM]) func theQueueAndItsPlaceOutliveShelf(signal: Int32) throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    try shelf.json("skip")
    try music.wait(for: "Neap Tide")
    try shelf.json("seek", "120")
    terminal.process.send(signal)
    terminal.finish()
    #expect(try shelf.run("now").output.contains("`resume` goes on with the queue, at song 2 of 3"))
    #expect(try shelf.json("queue", "add", "2")["state"].string == "stopped")
    let single = try PseudoTerminal(shelf, ["resume"])
    #expect(try (119..<200).contains(music.wait(for: "Neap Tide")["position"].double ?? 0))
    #expect(try music.queue() == ["Salt Road", "Neap Tide*", "Anchor Light", "Salt Road"])
    try shelf.json("stop")
    #expect(try single.finish() == .exited(0) && shelf.run("resume").status == 1)
}

@Test func resumeHasNothingAfterAFileOrAfterStop() throws {
    let music = try MusicShelf()
    let shelf = music.shelf
    let file = try shelf.scratch.write("loose.wav", bytes: Sound.wav(seconds: 300))
    #expect(try shelf.run(input: "play 1 2\nplay \(file.text)\n").status == 0 && shelf.run("resume").status == 1)
    #expect(try shelf.run(input: "play 1 2\n").status == 0 && music.queue() == ["Anchor Light*", "Salt Road"])
    try shelf.json("stop")
    #expect(try shelf.run("resume").status == 1)
    #expect(try shelf.run("--json", input: "play '\(music.file("Salt Road").text)'\n").json["item"].int == 2)
    try shelf.scratch.write("library/run/queue.json", "{\"entries\":\"7 x")
    #expect(try music.queue().isEmpty && shelf.run("resume").status == 1)
}

@Test func theSleepTimerStopsTheSoundAndKeepsThePlace() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    #expect(try (1700...1800).contains(shelf.json("sleep", "30")["sleep"].double ?? 0))
    #expect(try shelf.json("sleep", "off")["sleep"] == .null && shelf.run("sleep", "nan").status == 2)
    try shelf.json("sleep", "0.01")
    try terminal.expect("The sleep timer has stopped the sound.")
    #expect(try music.queue().first == "Salt Road*" && shelf.run("sleep", "5").status == 1)
}

@Test func missingBrokenAndRemovedSongsAreReportedAndSkipped() throws {
    let music = try MusicShelf()
    try music.add([music.song("Ebb", track: 11), music.song("Flood", track: 12)])
    let (shelf, terminal) = (music.shelf, try music.playing())
    try music.file("Neap Tide").remove()
    try shelf.scratch.write("music/Anchor Light.wav", "no sound at all")
    try shelf.json("remove", "ebb")
    try shelf.json("seek", "299")
    try terminal.expect("Skipped “Neap Tide”: its file")
    try terminal.expect("Skipped “Anchor Light”: mpv could not play")
    try terminal.expect("Skipped song 4: it is no longer in the library.")
    try terminal.expect("♪ Flood · The Paper Lanterns (5 of 5)")
    #expect(try music.queue()[3] == "gone" && shelf.json("back")["title"].string == "Salt Road")
    #expect(try shelf.run("play", "neap").errors.contains("is missing") && music.queue().count == 5)
}

@Test(arguments: ["off", "one", "all"]) func aQueueOfNothingButBadFilesEnds(mode: String) throws {
    let music = try MusicShelf(seconds: 1)
    try music.file("Neap Tide").remove()
    for title in ["Salt Road", "Anchor Light"] { try music.shelf.scratch.write("music/\(title).wav", "no sound") }
    try music.shelf.json("repeat", mode)
    let played = try music.shelf.run("play", "album:low")
    #expect(played.status == 1 && played.errors.contains("no song that is left could be played"))
    #expect(try music.queue().first == "Salt Road*")
}

@Test func theEndOfMPVKeepsThePlace() throws {
    let music = try MusicShelf()
    let terminal = try music.playing()
    for child in children(of: terminal.process.id) { kill(child, SIGTERM) }
    try terminal.expect("Salt Road”: mpv ended unexpectedly.")
    #expect(try music.queue().first == "Salt Road*")
}

@Test func aCommandThatDoesNotReadItsAnswerHoldsUpNoOther() throws {
    let music = try MusicShelf()
    let terminal = try music.playing()
    func send(_ request: JSON) throws -> Descriptor {
        let socket: Descriptor = try #require(Descriptor.connect(to: music.shelf.library.appending("run/player")))
        try socket.write((["do": "queue", "request": request] as JSON).text + "\n")
        try #require(socket.isReady(within: 60))
        return socket
    }
    _ = try send(["do": "add", "songs": JSON(String(repeating: "1 ", count: 100_000))])
    let suspended: Descriptor = try send(["do": "list"])
    #expect(try music.shelf.json("skip")["title"].string == "Neap Tide")
    var answer: [UInt8] = []
    while let bytes = try suspended.read().nonEmpty { answer += bytes }
    #expect(try JSON(parsing: answer)["now"]["entries"].string?.hasSuffix(" 100002 1 ") == true)
    try terminal.run("stop")
}

@Test func aDamagedQueueIsNoLongerPromised() throws {
    let music = try MusicShelf()
    try music.shelf.run(input: "play 1 2\n")
    try music.shelf.scratch.write("library/run/queue.json", "{")
    #expect(try music.shelf.run("resume").status == 1 && music.shelf.run("now").output == "Nothing is playing.\n")
}
