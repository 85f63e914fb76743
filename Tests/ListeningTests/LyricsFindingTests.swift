import Listening
import Support
import TestSupport
import Testing

private func online(_ songs: [StandInServices.Song]) throws -> (ShelfProgram, StandInServices) {
    let shelf = try ShelfProgram()
    let services = try StandInServices()
    services.update { $0.lyrics = songs }
    shelf.environment.merge(services.environment) { $1 }
    return (shelf, services)
}

@Test(arguments: [
    ("Ana - Rope - 2011 Remaster", "Ana – Rope"), ("Ana feat. Bo - Rope", "Ana – Rope"),
    ("Ana Ft. Bo & Cy - Rope (Live) [Mono]", "Ana – Rope"), ("Ana - Rope (feat. Bo) - Radio Edit", "Ana – Rope"),
    ("Ana - Rope featuring Bo", "Ana – Rope"), ("Ana - Rope [with Bo Remix]", "Ana – Rope"),
    ("Ana - Rope (with Bo) Song", "Ana – Rope Song"), ("Ana - Rope - Live at Low Water", "Ana – Rope"),
    ("Ana - Live", "Ana – Live"), ("Ana - Rope (Part 2)", "Ana – Rope (Part 2)"),
    ("Ana - Ebb - Flood", "Ana – Ebb - Flood"),
    ("Small Feat Band - A Feat of Rope", "Small Feat Band – A Feat of Rope"), ("Ana - (Live)", "Ana – (Live)"),
])
func aPlainNameHasNoGuestsOrRemarks(text: String, line: String) {
    #expect(SongName(parsing: text)?.plain.line == line)
}

@Test func ownLyricsAreFoundWhicheverSideHasTheRemark() throws {
    let shelf = try ShelfProgram()
    for name in ["Ana - Rope", "Ana feat. Bo - Ebb (2004 Remaster)", "Ana - Tide (Part 1)", "Ana - Tide"] {
        try shelf.json("import", shelf.scratch.write("\(name).txt", "words of \(name)").text)
    }
    for asked in ["Ana - Rope - 2011 Remaster", "Ana ft. Cy - Rope", "Ana - Rope (feat. Cy)", "Rope - 2011 Remaster"] {
        #expect(try shelf.json("lyrics", asked)["lyrics"].string == "words of Ana - Rope")
    }
    for asked in ["Ana - Ebb", "Ana - Ebb feat. Bo - Live"] {
        #expect(try shelf.json("lyrics", asked)["source"].string == "library")
    }
    for other in ["Bo - Rope", "Ana - Tide (Part 2)", "Rope - Live Forever"] {
        #expect(try shelf.run("lyrics", other).errors.contains("is down"))
    }
}

@Test func theServicesAreAskedForThePlainNameToo() throws {
    let (shelf, services) = try online([.init(artist: "Ana", title: "Rope", plain: "coil it")])
    #expect(try shelf.json("lyrics", "Ana feat. Bo - Rope - 2011 Remaster")["lyrics"].string == "coil it")
    #expect(try shelf.json("lyrics", "Ana - Rope (Live)", "--versions")["results"].each("lyrics") == ["coil it"])
    services.update { $0.scrapedLyrics = [.init(artist: "Ana", title: "Ebb", plain: "going out")] }
    #expect(try shelf.json("lyrics", "Ana - Ebb (feat. Bo)")["lyrics"].string == "going out")
}

@Test func lyricsPastTheLimitAreNoOutage() throws {
    let (shelf, services) = try online([])
    defer { services.server.stop() }
    services.update { $0.faults[.lyricsOvh] = .text(#"{"lyrics":"\#(String(repeating: "a", count: 1 << 20 + 1))"}"#) }
    let errors: String = try shelf.run("lyrics", "Ana - Rope").errors
    #expect(errors.contains("lyrics.ovh sent too much (it is larger than 1 MB") && !errors.contains("Try again"))
}

@Test func oneInstrumentalRecordDoesNotHideTheWords() throws {
    let (shelf, services) = try online([
        .init(artist: "Ana", title: "Rope", isInstrumental: true),
        .init(artist: "Ana", title: "Rope", plain: "coil it"),
    ])
    defer { services.server.stop() }
    #expect(try shelf.json("lyrics", "Ana - Rope")["lyrics"].string == "coil it")
}

@Test func theLengthChoosesAmongRecords() throws {
    let (shelf, services) = try online([
        .init(artist: "Ana", title: "Rope (Live)", duration: 400, synced: "[00:30.00]coil it"),
        .init(artist: "Ana", title: "Rope (Demo)", duration: 90, synced: "[00:02.00]other words"),
        .init(artist: "Ana", title: "Rope (Single)", duration: 201, synced: "[00:07.00]coil it"),
    ])
    let file = try shelf.scratch.write("Ana - Rope.wav", bytes: Sound.wav(seconds: 200))
    let terminal = try PseudoTerminal(shelf, ["play", file.text])
    try shelf.waitForState("playing")
    #expect(try shelf.json("lyrics")["lines"].list.map { $0["time"].double } == [7])
    withExtendedLifetime((terminal, services)) {}
}

@Test func theNextServiceIsAskedWhileLRCLIBStalls() throws {
    let (shelf, services) = try online([])
    services.update { $0.faults[.lrclib] = .silent }
    #expect(try shelf.json("lyrics", "Vell/Tarn - Why + How?")["source"].string == "lyrics.ovh")
    services.update { $0.faults[.lyricsOvh] = .silent }
    let errors: String = try shelf.run("lyrics", "Ana - Rope").errors
    #expect(errors.contains("LRCLIB is down (it did not answer in time), and lyrics.ovh is down (it did not"))
}
