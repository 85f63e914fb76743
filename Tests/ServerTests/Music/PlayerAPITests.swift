import Glibc
import Support
import TestSupport
import Testing

@Suite struct PlayerAPITests {
    @Test func theRemoteControlsTheRealPlayer() throws {
        let music = try ServedMusic()
        #expect(try music.order("volume", ["volume": JSON(35)]).json["volume"].int == 35)
        #expect(try music.order("pause").text.contains("nothing is playing"))
        #expect(try music.order("play", ["album": JSON(music["Ebb"])]).json["title"].string == "Salt Road")
        try music.shelf.waitForState("playing")
        #expect(try music.order("pause").json["state"].string == "paused")
        #expect(try music.order("skip").json["song"]["title"].string == "Ebb")
        try music.order("seek", ["seconds": JSON(70)])
        try waitUntil { try abs((music.shelf.json("now")["position"].double ?? 0) - 70) < 1 }
        #expect(try music.order("back").json["queue_position"].int == 0)
        #expect(try music.order("repeat", ["repeat": "all"]).json["repeat"].string == "all")
        #expect(try music.order("shuffle", ["shuffle": JSON(true)]).json["shuffle"].bool == true)
        try music.order("resume")
        try music.shelf.waitForState("playing")
        let stopped = try music.order("stop").json
        #expect(stopped["state"].string == "stopped" && stopped["volume"].int == 35 && stopped["failure"] == .null)
    }

    @Test func theQueueIsPagedAndItsVersionFollowsItsEntries() throws {
        let music = try ServedMusic()
        let version = try music.order("play", ["album": JSON(music["Ebb"])]).json["queue_version"]
        #expect(try music.order("skip").json["queue_version"] == version)
        let added = try music.order("queue", ["item": JSON(music["Zephyr"]), "next": JSON(true)]).json
        #expect(added["queue_version"] != version && added["queue_count"].int == 4)
        let page = try music.get("player/queue?offset=1&limit=2")["queue"]
        #expect(page.each("title") == ["Ebb", "Zephyr"] && page.list.map { $0["current"].bool } == [true, false])
        let keys = page.list.compactMap { $0["key"].int }
        try #require(keys.count == 2)
        #expect(try music.order("queue/\(keys[1])/play").json["title"].string == "Zephyr")
        #expect(try music.served.ask("DELETE /api/player/queue/\(keys[0])").status == 200)
        #expect(try music.served.ask("DELETE /api/player/queue/\(keys[0])").status == 404)
        #expect(try music.shelf.json("queue")["queue"].each("title") == ["Salt Road", "Zephyr", "Mooring"])
        #expect(try music.served.ask("DELETE /api/player/queue").json["queue_count"].int == 0)
    }

    @Test func aStationSaysWhichSongIsOnAir() throws {
        let (music, icecast) = (try ServedMusic(), try Icecast())
        let station = try music.addStation("Night Signal", at: icecast.url)
        #expect(try music.order("play", ["item": JSON(station)]).json["station_item"].int == station)
        try icecast.announce("Ana Vell - Slack Tide")
        try waitUntil { try music.get("player")["title"].string == "Slack Tide" }
        #expect(try music.get("player")["artist"].string == "Ana Vell")
    }

    @Test func aPlayerThatGivesUpSaysWhy() throws {
        let music = try ServedMusic()
        try music.shelf.scratch.write("music/Zephyr.mp3", "no sound at all")
        try music.order("play", ["item": JSON(music["Zephyr"])])
        #expect(try eventually { try music.get("player")["failure"].string }.contains("Zephyr"))
        #expect(try music.order("play", ["item": JSON(music["Ebb"])]).json["failure"] == .null)
    }

    @Test func onlyTheLibrarysOwnItemsCanBePlayed() throws {
        let (music, stream) = (try ServedMusic(), try StandInServer { _ in .silent })
        let file = music.shelf.scratch["music/Zephyr.mp3"].text
        let bodies: [JSON] = [
            [:], ["item": JSON(file)], ["item": JSON(stream.url)], ["url": JSON(stream.url)], ["item": "@1"],
            ["item": JSON(-1)], ["item": JSON(1.5)], ["item": JSON(music["Ebb"]), "album": JSON(music["Ebb"])],
        ]
        for name in ["play", "queue"] {
            for body in bodies { #expect(try music.order(name, body).status == 400) }
            #expect(try music.order(name, ["item": JSON(Int.max)]).status == 404)
            #expect(try music.order(name, ["item": JSON(music["The Net"])]).text.contains("no audio file"))
        }
        #expect(try music.order("volume", ["volume": JSON(101)]).status == 400)
        #expect(try music.order("seek", ["seconds": JSON(1e300)]).status == 400)
        #expect(try music.order("repeat", ["repeat": "twice"]).status == 400)
        #expect(try music.served.send("POST /api/player/stop").status == 401)
        #expect(try music.get("player")["state"].string == "stopped" && stream.requests.isEmpty)
    }

    @Test func aPlayerThatFallsSilentAtAnOrderIsSoonGivenUp() throws {
        let served = try Served(ShelfProgram())
        let socket = served.shelf.library.appending("run/player")
        try socket.parent.createFolder()
        let listener = try Descriptor.listen(at: socket)
        let client = try Loopback.connect(to: served.port)
        let password = Served.basic.map { "\($0): \($1)\r\n" }.joined()
        try client.write("POST /api/player/pause HTTP/1.1\r\nHost: a\r\nContent-Length: 0\r\n\(password)\r\n")
        let order: Descriptor = try eventually {
            guard listener.isReady(within: 0.1), let asker = listener.accept(), asker.isReady(within: 10) else {
                return nil
            }
            if try String(decoding: asker.read(), as: UTF8.self).contains("pause") { return asker }
            try asker.write(#"{"now":{"state":"playing"}}"# + "\n")
            return nil
        }
        defer { order.close() }
        // A command would wait for 30 s.
        #expect(client.isReady(within: 20))
        #expect(try Answer(from: client).text.contains("does not answer"))
    }

    @Test func aSuspendedPlayerHoldsUpNothingAndIsLeftNoOrders() throws {
        let music = try ServedMusic()
        let other = try ChildProcess(
            Project.executable, ["play", String(music["Ebb"])], environment: music.shelf.environment)
        defer {
            other.send(SIGCONT)
            other.stop()
        }
        try waitUntil { try music.get("player")["state"].string == "playing" }
        other.send(SIGSTOP)
        try waitUntil { try music.get("player")["error"].string?.contains("does not answer") == true }
        // More than the player's socket holds, and than would fit into this time if each waited.
        let deadline = Deadline(in: 30)
        for _ in 0..<40 { #expect(try music.order("pause").text.contains("does not answer")) }
        #expect(try music.get("songs")["total"].int == 5 && !deadline.hasPassed)
        other.send(SIGCONT)
        #expect(try eventually { try music.get("player")["state"].string } == "playing")
        other.send(SIGSTOP)
        try waitUntil { try music.get("player")["error"] != .null }
        music.served.process.send(SIGINT)
        #expect(music.served.process.wait() == .exited(0))
    }
}
