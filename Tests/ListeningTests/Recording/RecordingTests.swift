import Glibc
import Support
import TestSupport
import Testing

private func isConsecutive(_ numbers: [Int]) -> Bool {
    !numbers.isEmpty && zip(numbers, numbers.dropFirst()).allSatisfy { $1 == $0 + 1 }
}

@Test func aRecordingFromIcecastHasTheRightLengthsAndTagsAndIsImported() throws {
    let icecast = try Icecast()
    let studio = try Studio(url: icecast.url)
    try icecast.announce("Ana - Ebb")
    try studio.terminal.run("play gull")
    try studio.terminal.expect("Ana – Ebb")
    try studio.shelf.json("record", "--output", studio.folder.text)
    #expect(try studio.shelf.json("now")["recording"].bool == true)
    #expect(try studio.shelf.run("now").output.contains("● recording into ~/tapes"))
    try icecast.announce("Björk & Tarn - Salt Road")
    let start = icecast.framesSent
    try waitUntil { icecast.framesSent > start + 150 }
    try icecast.announce("Bo - Flood")
    let end = icecast.framesSent
    try studio.waitForFiles(3)
    let answer = try studio.shelf.json("record", "stop")
    let files = answer["files"].strings.map { Path($0) }
    #expect(try answer["recording"].bool == false && files == studio.folder.children())
    let now = try studio.shelf.json("now")
    #expect(now["state"].string == "playing" && now["recording"].bool == false)
    let names = ["Ana - Ebb (cut short).mp3", "Björk & Tarn - Salt Road.mp3", "Bo - Flood (cut short).mp3"]
    try #require(files.map { String($0.name.dropFirst(20)) } == names)
    #expect(answer["cut_short"].strings == [files[0].text, files[2].text])

    let heard = try studio.check(files)
    #expect(heard.map(\.title) == ["Ebb (cut short)", "Salt Road", "Flood (cut short)"])
    #expect(
        heard[1].artist == "Björk & Tarn" && heard[1].station == "Gull FM" && files[1].name.hasPrefix(heard[1].date))
    let frames = try files.map(Studio.frameNumbers)
    #expect(isConsecutive(Array(frames.joined())))
    #expect(abs(heard[1].statedSeconds - Double(frames[1].count) * Studio.frameSeconds) < 0.01)
    // icecast sends a title only after each 16,000 bytes, which is a second.
    #expect(abs(heard[1].decodedSeconds - Double(end - start) * Studio.frameSeconds) < 1.5)
}

@Test(arguments: [true, false]) func importIsAdvisedOnlyForAFolderThatIsNotWatched(isWatched: Bool) throws {
    let icecast = try Icecast()
    let studio = try Studio(url: icecast.url)
    try studio.folder.createFolder()
    if isWatched { try studio.shelf.json("watch", studio.folder.text) }
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    try studio.terminal.type("record stop\r")
    try studio.terminal.expect(isWatched ? "That folder is watched" : "`import ~/tapes` adds them")
}

@Test func cutsFallWhereTheTitlesChangeAndAPauseLosesNothing() throws {
    let isOnAir = StandInState(false)
    let titles = [1: "Ana - Ebb", 6: "Bo - Salt", 14: "Gull FM", 18: "Cy - Rope"]
    let server = try Broadcast.server(once: isOnAir) { _ in
        Broadcast.icy(Sound.mp3(numbered: 0..<4000), every: 4170, titles: titles)
    }
    let studio = try Studio(url: server.url)
    try studio.recordFromTheStart(isOnAir)
    try studio.terminal.expect("Bo – Salt")
    try studio.shelf.json("pause")
    try studio.shelf.waitForState("paused")
    try studio.shelf.json("resume")
    try studio.waitForFiles(4)
    let files = try studio.stop()
    let frames = try files.map(Studio.frameNumbers)
    #expect(isConsecutive(Array(frames.joined())) && frames[0].first == 0 && server.requests.count == 1)
    for (file, start) in zip(frames, [0, 60, 140, 180]) { #expect(abs((file.first ?? -99) - start) <= 12) }
    let heard = try studio.check(files).map(\.title)
    #expect(heard.prefix(2) == ["Ebb (cut short)", "Salt"] && heard[2].hasPrefix("Gull FM 2"))
}

@Test func aSongThatADropBrokeIsOneMarkedFileWithNothingTwice() throws {
    let (isOnAir, connections) = (StandInState(false), StandInState(0))
    let server = try Broadcast.server(once: isOnAir) { _ in
        connections.update { $0 += 1 }
        return connections.value == 1
            ? Broadcast.icy(
                Sound.mp3(numbered: 0..<140), every: 4170, titles: [1: "Ana - Ebb", 6: "Bo - Salt"], drops: true)
            : Broadcast.icy(Sound.mp3(numbered: 100..<4000), every: 4170, titles: [1: "Bo - Salt", 10: "Cy - Rope"])
    }
    let studio = try Studio(url: server.url)
    try studio.recordFromTheStart(isOnAir)
    try studio.waitForFiles(3)
    let files = try studio.stop()
    #expect(try studio.check(files).map(\.title) == ["Ebb (cut short)", "Salt (cut short)", "Rope (cut short)"])
    #expect(isConsecutive(try files.flatMap(Studio.frameNumbers)))
}

@Test(arguments: ["stop", "play gull", "quit", "kill"])
func aStationWithoutTitlesLeavesOnePlayableFileHoweverItEnds(ending: String) throws {
    let server = try StandInServer { _ in Broadcast.response(Sound.mp3(numbered: 0..<4000)) }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    if ending == "kill" {
        studio.terminal.process.send(SIGKILL)
    } else {
        try studio.terminal.type(ending + "\r")
    }
    if ending != "kill" { try studio.terminal.expect("Recorded 1 file of Gull FM in ~/tapes.") }
    if ["quit", "kill"].contains(ending) { studio.terminal.finish() }
    #expect(try studio.shelf.json("now")["recording"].bool == false)
    let files = try studio.folder.children()
    try #require(files.count == 1)
    #expect(try studio.check(files)[0].decodedSeconds > 1 && isConsecutive(Studio.frameNumbers(in: files[0])))
}

@Test func importLeavesTheSongThatIsBeingRecordedForLater() throws {
    let server = try StandInServer { _ in
        Broadcast.icy(Sound.mp3(numbered: 0..<4000), every: 4170, titles: [1: "Ana - Ebb"])
    }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    let early = try studio.shelf.run("import", studio.folder.text)
    #expect(early.status == 0 && early.errors.contains("(cut short).mp3 is still being written"))
    #expect(try studio.shelf.titles("songs") == [])
    #expect(try studio.check(studio.stop()).map(\.title) == ["Ebb (cut short)"])
}

@Test func aFullDiskEndsTheRecordingButNotTheSound() throws {
    let server = try StandInServer { _ in
        Broadcast.icy(Sound.mp3(numbered: 0..<4000), every: 4170, titles: [1: "Ana - Ebb"])
    }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    let file = try #require(try studio.folder.children().first)
    let limit = (file.status?.size ?? 0) + 40_000
    #expect(try studio.shelf.sh("prlimit --pid \(studio.terminal.process.id) --fsize=\(limit)").status == 0)
    try studio.terminal.expect("The recording has stopped. Could not write")
    try studio.terminal.expect("Free some space")
    #expect(try studio.shelf.json("now")["state"].string == "playing")
    #expect(try studio.shelf.run("now").output.contains("The recording has failed"))
    let result = try studio.shelf.run("--json", "record", "stop")
    #expect(result.status == 1 && result.json["files"].strings == [file.text])
    #expect(result.json["problem"].string?.contains("file too large") == true)
    #expect(try studio.check([file])[0].title == "Ebb (cut short)" && studio.shelf.run("record", "stop").status == 0)
}

@Test func recordSaysWhatIsWrong() throws {
    let server = try StandInServer { _ in Broadcast.response(Sound.mp3(numbered: 0..<4000)) }
    let studio = try Studio(url: server.url)
    let shelf = studio.shelf
    #expect(try shelf.run("record").errors.contains("nothing is playing") && !shelf.scratch["Music"].exists)
    let idle = try shelf.json("record", "stop")
    #expect(idle["recording"].bool == false && idle["files"] == [])
    let song = try shelf.scratch.write("song.wav", bytes: Sound.wav(seconds: 300))
    try studio.terminal.run("play \(song.text)")
    #expect(try shelf.run("record").errors.contains("not a live station"))
    try studio.terminal.run("play gull")
    try shelf.waitForState("playing")
    let refused = try shelf.run("record", "--output", song.appending("tapes").text)
    #expect(refused.status == 1 && refused.errors.contains("not a directory"))
    #expect(try shelf.json("now")["state"].string == "playing" && shelf.run("record", "--output", "").status == 2)
    #expect(try shelf.json("record")["folder"].string == shelf.scratch["Music/Recordings"].text)
    #expect(try shelf.run("record", "--output", studio.folder.text).errors.contains("`record stop` first"))
}

@Test func soundThatCannotBeKeptIsNamed() throws {
    let server = try StandInServer { _ in Broadcast.response(Sound.wav(seconds: 300)) }
    let studio = try Studio(url: server.url)
    try studio.terminal.run("play gull")
    try studio.shelf.waitForState("playing")
    #expect(try studio.shelf.run("record").errors.contains("the station's sound is pcm_u8"))
    #expect(try studio.shelf.json("now")["state"].string == "playing")
}
