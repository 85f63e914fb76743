import Support
import TestSupport
import Testing

@Suite struct MusicAPITests {
    @Test func songsArePagedFromAToZAndShowEveryChange() throws {
        let music = try ServedMusic()
        let first = try music.get("songs?limit=2")
        #expect(first["total"].int == 5 && first["items"].each("title") == ["Ebb", "Mooring"])
        #expect(first["sections"].each("title") == ["E", "M", "N", "S", "Z"])
        let rest = try music.get("songs?offset=2")
        #expect(rest["items"].each("title") == ["The Net", "Salt Road", "Zephyr"] && rest["sections"] == .null)
        #expect(try music.get("songs?offset=100000000")["items"] == [])
        #expect(try music.get("songs?q=artist:vell")["items"].each("title") == ["The Net", "Zephyr"])
        try music.shelf.json("edit", String(music["Zephyr"]), "--title", "Anchor")
        #expect(try music.get("songs?limit=2")["items"].each("title") == ["Anchor", "Ebb"])
        for bad in ["limit=0", "limit=1001", "offset=-1", "offset=x"] {
            #expect(try music.served.ask("GET /api/songs?" + bad).status == 400)
        }
    }

    @Test func anAlbumIsNamedByAnyOfItsSongs() throws {
        let music = try ServedMusic()
        let albums = try music.get("albums")
        #expect(albums["total"].int == 1 && albums["albums"].list.first?["id"].int == music["Salt Road"])
        for name in ["Low Water", "1..2, \"or\" -3"] {
            try music.shelf.json("edit", "artist:lanterns", "--all", "--set", "album=" + name)
            let album = try music.get("albums/\(music["Mooring"])")
            #expect(album["name"].string == name && album["duration"].double == 360)
            #expect(album["items"].each("title") == ["Salt Road", "Ebb", "Mooring"])
        }
        #expect(try music.served.ask("GET /api/albums/\(music["Zephyr"])").status == 404)
    }

    @Test func neighboursAreTheNearestSongsWithSound() throws {
        let music = try ServedMusic()
        func neighbours(_ title: String, _ query: String) throws -> [String?] {
            let found = try music.get("songs/\(music[title])/neighbours?" + query)
            return [found["previous"]["title"].string, found["next"]["title"].string]
        }
        #expect(try neighbours("Mooring", "in=songs") == ["Ebb", "Salt Road"])
        #expect(try neighbours("Ebb", "in=album") == ["Salt Road", "Mooring"])
        #expect(try neighbours("Salt Road", "q=artist:lanterns") == ["Mooring", nil])
        #expect(try neighbours("Zephyr", "q=artist:lanterns") == [nil, nil])
    }

    @Test func aSearchsWordsAreMarkedInUTF16AndOverALinesEnd() throws {
        let music = try ServedMusic()
        func marks(_ query: String) throws -> [String] {
            try music.get("songs/\(music["Ebb"])?q=" + query)["lines"].list.map { $0["marks"].text }
        }
        #expect(try music.get("songs/\(music["Ebb"])")["lines"].list.map { $0["time"].double } == [0.5, 20, 40])
        #expect(try marks("ou+harbour+morning") == ["[[0,2],[10,17]]", "[]", "[[15,22]]"])
        #expect(try marks("%22sleeps+lanterns%22") == ["[[18,24]]", "[[0,8]]", "[]"])
        #expect(try music.get("songs/\(music["Zephyr"])")["lines"] == [])
    }

    @Test func linesWithoutATimeStandAmongTheTimedOnes() throws {
        let served = try Served(ShelfProgram())
        let song: JSON = ["title": "Ebb", "artist": "Tarn", "lyrics": "[Chorus]\nla\n[00:12.00]at noon\nend"]
        try served.ask("POST /api/songs", json: song)
        let lines = try served.get("songs/1")["lines"]
        #expect(lines.each("text") == ["[Chorus]", "la", "at noon", "end"])
        #expect(lines.list.map { $0["time"].double } == [nil, nil, 12, nil])
    }

    @Test func soundIsServedUnchangedByIdAndInRanges() throws {
        let music = try ServedMusic()
        let (file, line) = (music.shelf.scratch["music/Zephyr.mp3"], "GET /api/songs/\(music["Zephyr"])/audio")
        let (whole, bytes) = (try music.served.ask(line), try file.read(limit: .list))
        #expect(whole.body == bytes && whole.headers["content-type"] == "audio/mpeg")
        let part = try music.served.ask(line, headers: ["Range": "bytes=100-199"])
        #expect(part.status == 206 && part.body == Array(bytes[100..<200]))
        #expect(try music.served.send(line).status == 401)
        try file.remove()
        #expect(try music.served.ask(line).text.contains("its file is missing"))
        #expect(try music.served.ask("GET /api/songs/\(music["The Net"])/audio").status == 404)
        let station = try music.addStation("Quay FM", at: "http://127.0.0.1:\(music.served.port)/quay")
        #expect(try music.served.ask("GET /api/songs/\(station)/audio").text.contains("is a station"))
    }

    @Test func stationsStandUnderEachTagWithFavouritesFirst() throws {
        let music = try ServedMusic()
        let base = music.served.url
        _ = try music.addStation("Buoy", at: base + "/buoy", tags: ["folk", "jazz"])
        _ = try music.addStation("Anchor", at: base + "/anchor")
        try music.shelf.json("fav", String(music.addStation("Quay", at: base + "/quay", tags: ["jazz"])))
        let page = try music.get("stations")
        #expect(page["sections"].each("title") == ["Favourites", "folk", "jazz", "Untagged"])
        #expect(page["sections"].list.map { $0["count"].int } == [1, 1, 2, 1])
        #expect(page["items"].each("title") == ["Quay", "Buoy", "Buoy", "Quay", "Anchor"])
    }
}
