import Support
import TestSupport
import Testing

@Suite(.serialized) struct MusicPageTests {
    @Test func aLetterIsJumpedToAndBackReturnsThere() throws {
        let music = try ServedMusic()
        try music.addAlphabet()
        let browser = try Chromium(music.served)
        func seesLastLetter() throws -> Bool {
            try browser.run("return document.elementFromPoint(150, 400).closest('li')?.textContent").string?
                .contains(where: "YZ".contains) == true
        }
        try browser.open("#/songs")
        try browser.wait(for: "265 songs")
        #expect(try !browser.texts(".track").contains { $0.contains("ZZ song") })
        try browser.click(".letter-row button:last-child")
        try waitUntil(seesLastLetter)
        try browser.click(".track a[href='#/songs/\(music["Zephyr"])']")
        try browser.wait(for: "no lyrics yet")
        try browser.back()
        try waitUntil(seesLastLetter)
        try browser.type("net", into: ".list-filter input")
        try waitUntil { try browser.texts(".track a > :first-child") == ["The Net"] }
        #expect(try browser.run("return location.hash") == "#/songs?q=net")
        #expect(try browser.run("return document.documentElement.scrollWidth").int == 390)
        #expect(try browser.faults() == [])
    }

    @Test func anAlbumGoesOnInTheBrowserWhileTheUserIsElsewhere() throws {
        let music = try ServedMusic(opening: 2)
        let browser = try Chromium(music.served)
        try browser.open("#/songs/albums")
        try browser.click(".of-albums a")
        try browser.click(".sheet .primary")
        try browser.open("#/stations")
        try browser.wait(for: "No stations yet")
        try browser.wait(for: "Ebb", in: "#player")
        let session = "const { metadata: it, playbackState } = navigator.mediaSession;"
        try waitUntil {
            try browser.run(session + "return [it?.title, it?.album, playbackState]")
                == ["Ebb", "Low Water", "playing"]
        }
        try browser.click("#player [aria-label='Next song']")
        try browser.wait(for: "Mooring", in: "#player")
        try browser.find("#player [aria-label='Next song']:disabled")
        try browser.click("#player [aria-label='Stop playing']")
        try browser.find("html:not(.with-player) #player[hidden]")
        #expect(try music.shelf.json("now")["state"].string == "stopped" && browser.faults() == [])
    }

    @Test func timedLyricsFollowTheSoundAndLeadIt() throws {
        let music = try ServedMusic()
        let browser = try Chromium(music.served)
        try browser.open("#/songs/\(music["Ebb"])?q=harbour")
        try browser.find("mark")
        #expect(try browser.texts("mark") == ["harbour"] && browser.texts(".lyrics [aria-current]") == [])
        try browser.click(".lyrics button:nth-child(3)")
        try browser.wait(for: "<b>Home</b> by morning", in: ".lyrics [aria-current]")
        try browser.wait(for: "0:41", in: ".sheet .timeline")
        try browser.type("\u{E011}", into: ".sheet [type=range]")
        try browser.wait(for: "harbour sleeps", in: ".lyrics [aria-current]")
        try browser.click("#player [aria-label='Next song']")
        try browser.wait(for: "Mooring", in: "h1")
        #expect(try browser.faults() == [])
    }

    @Test func theNextSongsWordsLeaveTheFocusInTheBar() throws {
        let music = try ServedMusic()
        try music.shelf.json("edit", String(music["Ebb"]), "--lyrics", "[Verse]\n[00:00.10]one\nhum\n[01:50.00]two")
        let browser = try Chromium(music.served)
        try browser.open("#/songs/\(music["Salt Road"])")
        try browser.click(".sheet-play button")
        try browser.type(Chromium.enter, into: "#player [aria-label='Next song']")
        try browser.wait(for: "one", in: ".lyrics [aria-current]")
        #expect(try browser.texts(".lyrics p") == ["[Verse]", "hum"])
        #expect(try browser.run("return document.activeElement.title") == "Next song" && browser.faults() == [])
    }

    @Test func aLinkToAStationShowsItOnce() throws {
        let music = try ServedMusic()
        let id = try music.addStation("Night Signal", at: music.served.url + "/night", tags: ["folk", "jazz"])
        let browser = try Chromium(music.served)
        try browser.click(".entry[href='#/stations/\(id)']")
        try browser.click(".station .favourite")
        try browser.find(".station [aria-pressed=true]")
        #expect(try browser.texts(".station .two-lines > :first-child") == ["Night Signal"])
        try browser.open("#/stations/\(music["Ebb"])")
        try browser.wait(for: "“Ebb” is a song, not a station.")
        #expect(try browser.faults() == [])
    }

    @Test func whatTheBrowserCannotPlayIsExplainedAndPassedOver() throws {
        let music = try ServedMusic(opening: 1)
        var unknownCodec = Sound.wav(seconds: 5)
        unknownCodec[20] = 0x11
        try music.shelf.scratch.write("music/Ebb.wav", bytes: unknownCodec)
        try music.shelf.scratch["music/Zephyr.mp3"].remove()
        let browser = try Chromium(music.served)
        try browser.open("#/songs/\(music["Ebb"])")
        try browser.click(".sheet-play button")
        try browser.wait(for: "This browser cannot play “Ebb”", in: ".sheet .fault")
        try browser.open("#/songs?q=zephyr")
        try browser.click("[aria-label='Play Zephyr']")
        try browser.wait(for: "its file is missing", in: "#toast")
        try browser.open("#/songs/albums/\(music["Ebb"])")
        try browser.click(".sheet .primary")
        try browser.find("[aria-label='Pause Mooring']")
        #expect(try browser.faults() == [])
    }

    @Test func thePageControlsShelfsPlayerAndRestsWhileHidden() throws {
        let (music, icecast) = (try ServedMusic(), try Icecast())
        let station = try music.addStation("Night Signal", at: icecast.url, tags: ["folk", "jazz"])
        let browser = try Chromium(music.served)
        try browser.open("#/songs/albums/\(music["Ebb"])")
        try browser.click(".on-shelf")
        try browser.wait(for: "Salt Road", in: ".deck h2")
        try browser.click(".transport [aria-label='Next song']")
        try browser.wait(for: "Ebb", in: ".queue [aria-current]")
        try browser.click(".transport [aria-label=Pause]")
        try music.shelf.waitForState("paused")
        try browser.type("\u{E012}", into: "[aria-label=Volume]")
        try waitUntil { try music.shelf.json("now")["volume"].int == 95 }
        try browser.click("[aria-label='Take Salt Road out of the queue']")
        try waitUntil { try browser.texts(".queue a > :first-child") == ["Ebb", "Mooring"] }
        try music.shelf.json("skip")
        try browser.wait(for: "Mooring", in: ".deck h2")

        try browser.open("#/stations")
        try browser.click("[aria-label='Play Night Signal on Shelf']")
        try icecast.announce("Ana Vell - Slack Tide")
        try browser.wait(for: "Slack Tide · Ana Vell", in: ".on-air")
        try browser.click(".station .favourite")
        try waitUntil { try browser.texts(".station [aria-pressed=true]").count == 2 }
        #expect(try music.shelf.json("show", String(station))["favourite"].bool == true)

        // It is idle once a timer has fired and led to no request.
        try browser.run(
            """
            const [wait, ask] = [setTimeout, fetch];
            window.setTimeout = (work, time) => wait(() => { if (time === 2000) window.isIdle = true; work(); }, time);
            window.fetch = (...all) => { window.isIdle = false; return ask(...all); };
            """)
        try browser.wait(for: "Night Signal", in: ".on-air")
        try waitUntil { try browser.run("return window.isIdle === false").bool == true }
        try browser.run("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
        try waitUntil { try browser.run("return window.isIdle").bool == true }
        try music.shelf.json("stop")
        try browser.run("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
        try browser.wait(for: "Nothing is playing", in: ".on-air")
        #expect(try browser.faults() == [])
    }
}
