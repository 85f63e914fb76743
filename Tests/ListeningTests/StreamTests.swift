import Glibc
import Support
import TestSupport
import Testing

private typealias Response = StandInServer.Response

/// Noise, so that it is not packed into less than mpv reads to tell a format.
private func ogg(_ codec: String, seconds: Int, tags: String) throws -> [UInt8] {
    let shelf = try ShelfProgram()
    var generator = SeededGenerator(seed: 1)
    let noise = Sound.wav(seconds: seconds).enumerated().map {
        $0 < 44 ? $1 : UInt8(truncatingIfNeeded: generator.next())
    }
    try shelf.scratch.write("in.wav", bytes: noise)
    _ = try shelf.sh("mpv --no-config ~/in.wav --o=$HOME/out.ogg --of=ogg --oac=\(codec) --oset-metadata='\(tags)'")
    return try shelf.scratch["out.ogg"].read(limit: .list)
}

private func broadcast(_ bytes: [UInt8]) -> Response {
    Response(headers: ["icy-name": "Gull FM"], body: bytes + [0]).stalled(after: bytes.count)
}

private func segment(_ number: Int, title: String?) -> Response {
    func bytes(_ value: Int, count: Int, bits: Int) -> [UInt8] {
        (0..<count).reversed().map { UInt8(value >> (bits * $0) & (1 << bits - 1)) }
    }
    func frame(_ name: String, _ body: [UInt8]) -> [UInt8] {
        Array(name.utf8) + bytes(body.count, count: 4, bits: 7) + [0, 0] + body
    }
    let stamp = Array("com.apple.streaming.transportStreamTimestamp\0".utf8) + bytes(number * 90_000, count: 8, bits: 8)
    var frames = frame("PRIV", stamp)
    if let title { frames += frame("TIT2", [3] + title.utf8) + frame("TPE1", [1, 0xFF, 0xFE, 0x42, 0, 0xF6, 0]) }
    let header = Array("ID3".utf8) + [4, 0, 0] + bytes(frames.count, count: 4, bits: 7)
    return .bytes(header + frames + Sound.mp3(frames: 38))
}

private func segments(from first: Int, title: String = "", ending: String = "") -> Response {
    let entries = (first..<first + 3).map { "#EXTINF:1,\(title)\n\($0).mp3\n" }.joined()
    return .text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:\(first)\n\(entries)\(ending)")
}

@Test(arguments: ["libopus", "libvorbis"])
func oggTagsNeitherAccumulateNorStay(codec: String) throws {
    let songs = [(4, "title=Ebb,artist=Ana"), (4, "title=\"Salt; Tin\",artist=Bo"), (120, "title=Rope")]
    let links = try songs.map { try ogg(codec, seconds: $0, tags: $1) }
    let server = try StandInServer { broadcast($0.headers["icy-metadata"] == nil ? links[2] : links.flatMap(\.self)) }
    let shelf = try ShelfProgram()
    let terminal = try PseudoTerminal(shelf, ["play", server.url + "/gull"])
    for line in ["Ana – Ebb", "Bo – Salt; Tin", "Rope"] { try terminal.expect("♪ Gull FM: \(line)\n") }
    #expect(try shelf.json("heard")["heard"].each("title") == ["Rope", "Salt; Tin", "Ebb"])
}

@Test(arguments: ["libopus", "libvorbis"])
func anArtistOfTwoSongsStaysIfTheServerBeginsWithAnother(codec: String) throws {
    let chain = try [(4, "Ebb"), (120, "Rope")].flatMap { try ogg(codec, seconds: $0, tags: "title=\($1),artist=Ana") }
    let server = try StandInServer { _ in broadcast(chain) }
    let terminal = try PseudoTerminal(try ShelfProgram(), ["play", server.url + "/gull"])
    for title in ["Ebb", "Rope"] { try terminal.expect("♪ Gull FM: Ana – \(title)\n") }
}

@Test func aTagThatTheServerConfirmsIsAsThePlayerReadIt() throws {
    let links = try [(4, "Ebb"), (120, "Rope")].map {
        try ogg("libvorbis", seconds: $0, tags: "title=\($1),artist=Ana")
    }
    let headers = try ogg("libvorbis", seconds: 4, tags: "title=Rope,artist=An")
    let server = try StandInServer { broadcast($0.headers["icy-metadata"] == nil ? headers : links.flatMap(\.self)) }
    let terminal = try PseudoTerminal(try ShelfProgram(), ["play", server.url + "/gull"])
    for title in ["Ebb", "Rope"] { try terminal.expect("♪ Gull FM: Ana – \(title)\n") }
}

@Test func anArtistThatTheServerGivesAsEmptyDoesNotStay() throws {
    let links = try [(4, "title=Ebb,artist=Ana"), (120, "title=Rope")].map {
        try ogg("libvorbis", seconds: $0, tags: $1)
    }
    // The encoder writes no empty comment.
    let headers: [UInt8] = [7, 0, 0, 0] + Array("artist=".utf8) + links[1]
    let server = try StandInServer { broadcast($0.headers["icy-metadata"] == nil ? headers : links.flatMap(\.self)) }
    let terminal = try PseudoTerminal(try ShelfProgram(), ["play", server.url + "/gull"])
    for line in ["Ana – Ebb", "Rope"] { try terminal.expect("♪ Gull FM: \(line)\n") }
}

@Test func flacTitlesFollowTheChain() throws {
    let first = try ogg("flac", seconds: 3, tags: "title=Ebb,artist=Ana")
    let second = try ogg("flac", seconds: 60, tags: "title=Flood,artist=Bo")
    let server = try StandInServer { broadcast($0.headers["icy-metadata"] == nil ? second : first + second) }
    let terminal = try PseudoTerminal(try ShelfProgram(), ["play", server.url + "/gull"])
    try terminal.expect("♪ Gull FM: Ana – Ebb")
    try terminal.expect("♪ Gull FM: Bo – Flood")
}

@Test(arguments: [true, false])
func liveHLSIsAStationWhoseTitlesChange(isInSegments: Bool) throws {
    let title = StandInState("Ebb")
    let start = Deadline.now
    let server = try StandInServer { request in
        switch request.path {
        case "/all.m3u8": .text("#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=128000\nlow/live.m3u8\n")
        case "/low/live.m3u8":
            segments(
                from: Int(Deadline.now - start), title: isInSegments ? "" : "title=\"\(title.value)\",artist=\"Bö\"")
        default: segment(Int(Path(request.path).stem) ?? 0, title: isInSegments ? title.value : nil)
        }
    }
    let shelf = try ShelfProgram()
    let terminal = try PseudoTerminal(shelf, ["play", server.url + "/all.m3u8"])
    try terminal.expect("♪ 127.0.0.1: Bö – Ebb")
    title.update { $0 = "Flüt" }
    try terminal.expect("♪ 127.0.0.1: Bö – Flüt")
    #expect(try shelf.json("now")["station"].string == "127.0.0.1")
}

private func recordings() throws -> StandInServer {
    try StandInServer { request in
        let base = "http://\(request.headers["host"] ?? "")"
        return switch request.path {
        case "/sized": .bytes(Sound.wav(seconds: 1))
        case "/unsized": Response(body: Sound.mp3(frames: 38), delivery: .unsized)
        case "/whole.m3u8": segments(from: 0, ending: "#EXT-X-ENDLIST\n")
        case "/list.m3u": .text("#EXTM3U\n\(base)/gone\n\(base)/sized\n\(base)/gone\n\(base)/sized?last=yes\n")
        case "/list.xspf":
            .text(
                "<playlist xmlns='http://xspf.org/ns/0/'><trackList><track><location>gone</location></track>"
                    + "<track><location>\(base)/sized?a=1&amp;last=yes</location></track></trackList></playlist>")
        case "/list.asx":
            .text(
                "<ASX version='3.0'><!-- <ref href='\(base)/old'/> --><Entry><Title>Ebb & Flood</title>"
                    + "<REF HREF = \"\(base)/sized?a=1&last=yes\" /></entry></asx>")
        case "/outer.asx": .text("<asx version='3'><entryref href='list.xspf'/></asx>")
        case "/loop.asx": .text("<asx version='3'><entryref href='loop.asx'/></asx>")
        case "/page": .webPage()
        default:
            request.path.hasSuffix(".mp3")
                ? segment(Int(Path(request.path).stem) ?? 0, title: nil) : Response(status: 404)
        }
    }
}

@Test(arguments: ["/sized", "/unsized", "/whole.m3u8"])
func aRecordingPlaysOnce(path: String) throws {
    let server = try recordings()
    let terminal = try PseudoTerminal(try ShelfProgram(), ["play", server.url.replacing("http", with: "Http") + path])
    #expect(try !terminal.expect("Finished").contains("Reconnecting"))
    #expect(terminal.finish() == .exited(0))
}

@Test(arguments: ["/list.m3u", "/list.xspf", "/list.asx", "/outer.asx"], [true, false])
func whatAPlaylistListsIsPlayed(path: String, isSaved: Bool) throws {
    let server = try recordings()
    let shelf = try ShelfProgram()
    try shelf.json("add", "station", "--title", "Gull FM", "--url", server.url.replacing("http", with: "HTTP") + path)
    let terminal = try PseudoTerminal(shelf, ["play", isSaved ? "gull" : server.url + path])
    try terminal.expect("Finished")
    #expect(server.requests.last?.query["last"] == "yes" && !server.requests.contains { $0.path == "/old" })
}

@Test(arguments: [("/gone", "404"), ("/page", "unrecognized file format"), ("/loop.asx", "unrecognized file format")])
func mpvsReasonIsGiven(path: String, reason: String) throws {
    let server = try recordings()
    let result = try ShelfProgram().run("play", server.url + path)
    #expect(result.status == 1 && result.errors.contains(reason), "\(result.errors)")
}

@Test func anMpvWithoutLuaPlaysAndABadOptionIsNamed() throws {
    let shelf = try ShelfProgram()
    let mpv = try #require(Environment.program(named: "mpv"))
    let script = try shelf.scratch.write(
        "bin/mpv", "#!/bin/sh\ncase \"$*\" in *--ytdl*|*--load-scripts*) exit 1;; esac\nexec \(mpv.text) \"$@\"\n")
    chmod(script.text, 0o755)
    shelf.environment["PATH"] = script.parent.text
    let file = try shelf.scratch.write("a.wav", bytes: Sound.wav(seconds: 1)).text
    #expect(try shelf.run("play", file).errors.contains("Finished"))
    shelf.environment["SHELF_MPV_OPTIONS"] = "--gull-mode=on"
    #expect(try shelf.run("play", file).errors.contains("gull-mode"))
}

@Test func playSaysWhatARowIs() throws {
    let shelf = try ShelfProgram()
    let terminal = try PseudoTerminal.shell(shelf, columns: 200)
    try terminal.run("dj start harbour")
    try shelf.json("dj", "add", shelf.scratch.write("Ana - Salt.wav", bytes: Sound.wav(seconds: 300)).text)
    try shelf.json("dj", "queue")
    let result = try shelf.run("play", "@1")
    #expect(result.status == 1 && result.errors.contains("a track in the DJ's queue"))
    try terminal.type("quit\r")
    terminal.finish()
}
