import Support
import TestSupport
import Testing

/// What a script's `play` puts in the queue.
private func queued(by line: String, in music: MusicShelf) throws -> [String] {
    try music.shelf.run("--json", input: "play \(line)\nqueue\n").objects.last?["queue"].each("title") ?? []
}

@Test func aLineThatPickedAStationStillPicksIt() throws {
    let music = try MusicShelf()
    let server = try StandInServer { _ in .silent }
    for title in ["Salt Road Radio", "2"] {
        try music.shelf.json("add", "station", "--title", title, "--url", server.url + "/\(title.count)")
    }
    for (line, station) in [("salt road", "Salt Road Radio"), ("2", "2"), ("4", "Salt Road Radio")] {
        #expect(try music.shelf.run("--json", input: "play \(line)\n").json["station"].string == station)
    }
    for line in ["salt road kind:song", "salt album:low", "salt artist:lanterns"] {
        #expect(try queued(by: line, in: music) == ["Salt Road"], "\(line)")
    }
    #expect(
        try queued(by: "neap", in: music) == ["Neap Tide"]
            && queued(by: "3 1", in: music) == ["Neap Tide", "Anchor Light"])
    #expect(try music.shelf.run("play", "zither").errors.contains("no station or song matches"))
}

@Test func listsKeepTheirOrderAndOtherQueriesNeedAll() throws {
    let music = try MusicShelf()
    let shelf = music.shelf
    try music.add([["kind": "song", "title": "Only Words", "artist": "The Paper Lanterns", "lyrics": "La la"]])
    for id in ["3", "4", "1", "2"] { try shelf.json("list", "add", "mix", id) }
    #expect(try queued(by: "list:mix", in: music) == ["Neap Tide", "Anchor Light", "Salt Road"])
    #expect(try shelf.run("queue", "add", "list:mix").errors == "Left out 1 song with no audio file.\n")
    #expect(try shelf.run("play", "artist:lanterns").errors.contains("--all"))
    #expect(try queued(by: "artist:lanterns --all", in: music) == MusicShelf.album)
    #expect(try shelf.run("play", "only words").errors.contains("it has no audio file"))
    try shelf.json("edit", "1", "--artist", "AC/DC Tribute")
    #expect(
        try queued(by: "artist:AC/DC", in: music) == ["Anchor Light"]
            && queued(by: "AC/DC", in: music) == ["Anchor Light"])
}

@Test func anAlbumOrAListIsFoundByItsName() throws {
    let music = try MusicShelf()
    let shelf = music.shelf
    try music.add([music.song("Wing", on: "High Water", track: 3), music.song("Beak", on: "Neap", track: 4)])
    try shelf.json("list", "add", "Late Evening", "3", "1")
    for line in ["low water", "LOW", "lanterns low"] { #expect(try queued(by: line, in: music) == MusicShelf.album) }
    #expect(try queued(by: "evening", in: music) == ["Neap Tide", "Anchor Light"])
    #expect(try queued(by: "neap", in: music) == ["Neap Tide"])
    #expect(try shelf.run("play", "water").errors.contains("Several albums"))
    #expect(try queued(by: "water --all", in: music) == ["Wing"] + MusicShelf.album)
    #expect(try shelf.json("queue", "add", "late", "evening")["queue"].list.count == 6)
    #expect(try shelf.json("albums", "low", "water")["albums"].each("name") == ["Low Water"])
    #expect(try shelf.json("albums", "lanterns", "-water")["albums"].each("name") == ["Neap"])
    for command in ["songs", "search"] {
        #expect(try shelf.run(command, "low", "water").errors.contains(#"`songs album:"Low Water"` lists it"#))
        #expect(try shelf.run(command, "evening").errors.contains(#"`play list:"Late Evening"` plays it"#))
    }
    #expect(try shelf.json("search", "low", "water")["total"].int == 0)
}

@Test func aFolderOrAPlaylistOfTheLibrarysTracksIsQueued() throws {
    let music = try MusicShelf()
    let shelf = music.shelf
    try shelf.scratch.write("music/mix.m3u", "Neap Tide.wav\ngone.wav\nAnchor Light.wav\n")
    #expect(try queued(by: "~/music/mix.m3u", in: music) == ["Neap Tide", "Anchor Light"])
    for line in ["~/music", "--all"] { #expect(try queued(by: line, in: music) == MusicShelf.album) }
    #expect(try queued(by: "--shuffle", in: music).sorted() == MusicShelf.album.sorted())
    #expect(try shelf.json("queue", "add", shelf.scratch["music"].text)["queue"].list.count == 6)
    try shelf.scratch.write("music/gone.wav", bytes: Sound.wav(seconds: 1))
    #expect(try shelf.run(input: "play ~/music\n").errors.contains("`import ~/music` brings them in"))
    let played = try shelf.run(input: "play ~/music/mix.m3u\n")
    #expect(try played.status == 0 && played.errors.contains("`import ~/music/mix.m3u`") && music.queue().isEmpty)
    #expect(try shelf.run("play").status == 2 && ShelfProgram().run("play", "--shuffle").errors.contains("`import"))
}

@Test func tracksOfOneNameAreToldApart() throws {
    let music = try MusicShelf()
    try music.add([music.song("Encore", on: "Live at Sea", track: 3, seconds: 7)])
    try music.shelf.json("edit", "4", "--title", "Salt Road")
    let listed: String = try music.shelf.run("play", "salt", "road").errors
    #expect(listed.contains("Low Water · 5:00") && listed.contains("Live at Sea · 0:07"))
    let terminal = try PseudoTerminal.shell(music.shelf)
    try terminal.type("play salt road\r")
    try terminal.expect("Live at Sea · 0:07")
}

@Test func aHitInTimedLyricsStartsAtItsLine() throws {
    let music = try MusicShelf()
    for (words, seconds) in [("gulls", 100.0), ("home tide", 200), ("moon lets", 150), ("anchor", 0)] {
        let now = try music.shelf.run("--json", input: "search \(words)\nplay @1\n").objects.last
        #expect(abs((now?["position"].double ?? -9) - seconds) < 1, "\(words)")
    }
}

@Test func lyricsAreTheSongsOwnAndFollowTheQueue() throws {
    let music = try MusicShelf()
    let shelf = music.shelf
    try shelf.json("edit", "3", "--title", "Salt Road")
    let terminal = try music.playing()
    let follower = try PseudoTerminal(shelf, ["lyrics", "--follow"])
    try follower.expect("› Grey morning")
    try shelf.json("seek", "299")
    try follower.expect("› Slack water")
    #expect(try shelf.json("lyrics")["lyrics"].string == "Slack water\nThe moon lets go")
    try follower.type("n")
    try follower.expect("No lyrics")
    try terminal.run("stop")
    #expect(follower.finish() == .exited(0))
}

@Test func aFolderOfTheLibrarysTracksIsQueuedAsItsSongs() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    try terminal.run("dj start Kitchen")
    try shelf.json("dj", "add", shelf.scratch["music"].text)
    #expect(try shelf.json("dj", "queue")["queue"].each("artist") == Array(repeating: "The Paper Lanterns", count: 3))
    #expect(try shelf.run("dj", "remove", "@2", "@3").output.hasPrefix("Removed 2 tracks.\n"))
}

@Test func inARoomTheDJQueuesSongsAndTheQueueWaits() throws {
    let music = try MusicShelf()
    let (shelf, terminal) = (music.shelf, try music.playing())
    try shelf.json("skip")
    try terminal.run("dj start Kitchen")
    try shelf.json("dj", "add", "album:low water")
    try shelf.json("dj", "add", "3")
    try shelf.json("dj", "add", "low", "water")
    #expect(try shelf.json("dj", "queue")["queue"].each("title") == MusicShelf.album + ["Neap Tide"] + MusicShelf.album)
    #expect(try music.wait(for: "Salt Road")["item"].int == 2 && shelf.json("toggle")["state"].string == "paused")
    for command in [["skip"], ["queue"], ["seek", "5"], ["sleep", "5"], ["play", "1"]] {
        #expect(try shelf.run(command).errors.contains("`dj next`"), "\(command)")
    }
    try terminal.type("dj stop\rresume\r")
    try terminal.expect("Neap Tide · The Paper Lanterns (2 of 3)")
}
