import Support
import TestSupport
import Testing

private func online() throws -> (ShelfProgram, StandInServices) {
    let shelf = try ShelfProgram()
    let services = try StandInServices()
    shelf.environment.merge(services.environment) { $1 }
    return (shelf, services)
}

@Test func aSongIsHeardKeptAndFoundAgainWithEveryServerStopped() throws {
    let (shelf, services) = try online()
    let icecast = try Icecast()
    services.update { $0.stations[0].stream = icecast.url }
    try shelf.importBook("Tide Tables", pages: ["low water"])
    let terminal = try PseudoTerminal.shell(shelf)
    #expect(try terminal.run("radio tags jazz").contains("@1  jazz"))
    #expect(try terminal.run("radio tag @1").contains("@1  Harbour Night FM"))
    #expect(try terminal.run("fav @1").contains("★ Harbour Night FM"))
    try terminal.run("play harbour night")
    try terminal.type("read tide\r")
    try terminal.expect("low water")
    try icecast.announce("The Paper Lanterns - Tin Harbour")
    try terminal.expect("♪ Harbour Night FM: The Paper Lanterns – Tin Harbour")
    try terminal.type("q")
    try terminal.expect("shelf> ")
    #expect(try terminal.run("lyrics").contains("from LRCLIB"))
    #expect(try terminal.run("save").contains("Saved as song 3"))
    try terminal.type("quit\r")
    #expect(terminal.finish() == .exited(0))
    #expect(services.requests(to: .radio).contains { $0.path.hasPrefix("/json/url/") })
    icecast.stop()
    services.server.stop()
    #expect(try shelf.json("search", "rusted tide")["hits"].list.map { $0["item"]["id"].int } == [3])
    try shelf.json("heard")
    let kept = try shelf.json("lyrics", "@1")
    #expect(kept["source"].string == "library" && kept["lines"].list.map { $0["time"].double } == [1, 3.5])
}

@Test func missingInstrumentalAndDownAreThreeMessages() throws {
    let (shelf, services) = try online()
    #expect(try shelf.json("lyrics", "--artist", "Vell/Tarn", "--title", "Why + How?")["source"].string == "lyrics.ovh")
    #expect(try shelf.run("lyrics", "Juniper Halt", "-", "Unwritten").errors.contains("not found"))
    #expect(try shelf.run("lyrics", "Juniper Halt - Interlude").errors.contains("instrumental"))
    #expect(try shelf.run("save").status == 1)
    services.update { $0.faults[.lrclib] = .webPage() }
    #expect(try shelf.run("lyrics", "Juniper Halt - Platform Nine").errors.contains("LRCLIB is down"))
    #expect(
        try shelf.json("lyrics", "Vell/Tarn - Why + How?")["lyrics"].string
            == "Ask the kettle\nAsk the kite\n\nGood night")
    #expect(try shelf.json("save")["items"].each("artist") == ["Vell/Tarn"])
}

@Test func oneOfSeveralVersionsCanBeChosen() throws {
    let (shelf, services) = try online()
    services.update { catalogue in
        catalogue.lyrics = (["Live", "Demo"] as [String]).map {
            .init(artist: "Ana", title: "Salt (\($0))", album: $0, plain: "\($0) words")
        }
    }
    #expect(
        try shelf.json("lyrics", "Ana - Salt", "--versions")["results"].each("lyrics") == ["Live words", "Demo words"])
    #expect(try shelf.json("save", "@1")["items"].each("lyrics") == ["Live words"])
    try shelf.json("undo")
    let terminal = try PseudoTerminal(shelf, ["lyrics", "Ana - Salt"])
    try terminal.expect("[1-2] ")
    try terminal.type("2\r")
    #expect(try terminal.expect("Demo words").contains("from LRCLIB"))
}

@Test func aSavedStationFollowsTheDirectoryAndPlaysWhenThatIsDown() throws {
    let (shelf, services) = try online()
    let icecast = try Icecast()
    #expect(try shelf.json("radio", "tag", "jazz", "--limit", "1")["results"].each("title") == ["Harbour Night FM"])
    #expect(try shelf.json("more")["results"].each("title") == ["Radio Deichblick"])
    #expect(try shelf.run("remove", "@2").status == 1 && shelf.json("show", "@2")["id"] == .null)
    try shelf.json("save", "@1", "@2")
    services.update { $0.stations[1].stream = services.url + "/moved" }
    try shelf.json("radio", "search", "deich")
    #expect(try shelf.json("show", "2")["url"].string == services.url + "/moved")
    services.update { $0.stations[0].stream = icecast.url }
    #expect(try shelf.json("radio", "refresh")["items"].each("url") == [icecast.url])
    services.server.stop()
    let single = try PseudoTerminal(shelf, ["play", "1"])
    try shelf.waitForState("playing")
    try shelf.json("stop")
    #expect(single.finish() == .exited(0))
}

@Test func aVideoIsAFourthKindOfItemAndTheKeyIsNeverShown() throws {
    let (shelf, services) = try online()
    #expect(try shelf.run("youtube", "lanterns").errors.contains("config youtube-key"))
    let terminal = try PseudoTerminal.shell(shelf)
    let printed =
        try terminal.run("config youtube-key \(StandInServices.validKey)") + terminal.run("config")
        + terminal.run("config --json")
    #expect(!printed.contains(StandInServices.validKey))
    #expect(
        try shelf.sh(#"cd "$SHELF_LIBRARY"; stat -c '%n %a' $(grep -rl stand-in-key .)"#).output
            == "./settings.json 600\n")
    #expect(try shelf.json("youtube", "last set")["results"].each("title") == ["Salt & Tin: the Lanterns' last set"])
    #expect(try shelf.json("fav", "@1")["items"].each("url") == ["https://www.youtube.com/watch?v=aB3_dE6-gH9"])
    try shelf.json("tag", "kind:video", "--add", "live")
    #expect(try shelf.json("videos").sections.map(\.title) == ["Favourites", "live"])
    services.update { $0.isQuotaSpent = true }
    #expect(try shelf.run("youtube", "lanterns").status == 1)
}

@Test func aTrackHasLyricsAndItsPreviewSaysThatItIsOne() throws {
    let (shelf, services) = try online()
    services.update { $0.files["/previews/tin-harbour.m4a"] = .bytes(Sound.wav(seconds: 1)) }
    #expect(try shelf.json("tracks", "paper lanterns")["results"].each("title") == ["Tin Harbour", "Salt Road"])
    #expect(try shelf.json("lyrics", "@1")["source"].string == "lrclib")
    let played = try shelf.run("play", "@1")
    #expect(played.status == 0 && played.output.contains("(preview)") && played.errors.contains("(preview)"))
    #expect(try shelf.run("play", "@2").errors.contains("no preview"))
}

@Test func settingsAreCheckedAndTheEnvironmentWins() throws {
    let shelf = try ShelfProgram()
    #expect(
        try shelf.run("config", "radio-url", "file:///x").status == 2
            && shelf.run("config", "nicname").errors.contains("nickname?"))
    #expect(try shelf.json("config", "broker", "mqtt://ana:secret@host")["value"].string == "mqtt://ana:***@host")
    #expect(try shelf.json("config", "mpv-options", "--ao=pulse")["value"].string == "--ao=null")
    shelf.environment["SHELF_MPV_OPTIONS"] = ""
    #expect(try shelf.json("config")["settings"]["mpv-options"].string == "--ao=pulse")
    #expect(try shelf.json("config", "broker", "")["value"] == .null)
}

@Test func controlCCancelsARequestAndNotTheShell() throws {
    let (shelf, services) = try online()
    services.update { $0.faults[.radio] = .silent }
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.type("radio tags\r")
    try waitUntil { !services.requests(to: .radio).isEmpty }
    try terminal.type("\u{03}")
    try terminal.expect("Cancelled.\nshelf> ")
}

@Test func commandsThatAreNotAboutTheNetworkLeaveItAlone() throws {
    let (shelf, services) = try online()
    let feed: JSON = [
        "title": "Dune", "pdf_url": JSON(services.url + "/a.pdf"), "image_url": JSON(services.url + "/a.png"),
    ]
    let terminal = try PseudoTerminal.shell(shelf)
    for line in [
        "import \(try shelf.scratch.write("a.json", feed.text))", "books", "show dune", "search dune", "fav dune",
        "now", "index",
    ] {
        #expect(try !terminal.run(line).contains("Could not"))
    }
    #expect(services.server.requests.isEmpty)
}
