import Glibc
import Support
import TestSupport
import Testing

/// Its headers, and then its pages from that one on, as a listener gets a song that has begun.
private func joined(_ link: [UInt8], fromPage first: Int) -> [UInt8] {
    let starts: [Int] = link.ranges(of: Array("OggS\0".utf8)).map(\.lowerBound)
    let sound: [Int] = starts.filter { link[$0 + 6..<$0 + 14].contains { $0 != 0 } }
    return Array(link[..<sound[0]] + link[sound[first]...])
}

@Test(arguments: [("libvorbis", "ogg"), ("libopus", "opus"), ("flac", "flac")])
func eachLinkOfAnOggStationIsASong(codec: String, fileExtension: String) throws {
    let songs = [(6, "title=Ebb,artist=Ana"), (4, "title=Sält,artist=Bo"), (20, "title=Rope")]
    let links = try songs.map { try Broadcast.encode(codec, as: "ogg", seconds: $0, tags: $1, seed: UInt64($0)) }
    let server = try StandInServer { _ in Broadcast.response(joined(links[0], fromPage: 2) + links[1] + links[2]) }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(3)
    let files = try studio.stop()
    let heard = try studio.check(files).sorted { $0.title < $1.title }
    try #require(heard.map(\.title) == ["Ebb (cut short)", "Rope (cut short)", "Sält"])
    #expect(files.allSatisfy { $0.fileExtension == fileExtension } && heard[2].artist == "Bo")
    let sent = try studio.hear(studio.shelf.scratch.write("sent.ogg", bytes: links[1]))
    #expect(heard[2].soundHash == sent.soundHash && abs(heard[2].decodedSeconds - 4) < 0.1)
    #expect((2..<5.9).contains(heard[0].decodedSeconds))
}

@Test(arguments: ["libvorbis", "libopus", "flac"])
func aChainWithoutTitlesIsOneFile(codec: String) throws {
    let chain = try [3, 4].flatMap { try Broadcast.encode(codec, as: "ogg", seconds: $0, seed: UInt64($0)) }
    let server = try StandInServer { _ in Broadcast.response(chain) }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    try waitUntil { try studio.folder.children().contains { try studio.hear($0).statedSeconds > 5.9 } }
    let heard = try studio.check(studio.stop())
    #expect(heard.count == 1 && heard.allSatisfy { abs($0.decodedSeconds - 7) < 0.2 })
}

@Test func anOggStationThatRefusesASecondConnectionPlaysOn() throws {
    let link = try Broadcast.encode("libopus", as: "ogg", seconds: 60)
    let server = try StandInServer {
        $0.headers["icy-metadata"] == nil ? StandInServer.Response(status: 403) : Broadcast.response(link)
    }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.terminal.expect("needs a second connection")
    #expect(try studio.shelf.json("now")["state"].string == "playing" && studio.folder.children().isEmpty)
}

@Test(arguments: [(20, true), (70, true), (70, false)])
func anOggFileThatWasSavedAsAStationIsRecordedOnce(seconds: Int, statesSize: Bool) throws {
    let link = try Broadcast.encode("libvorbis", as: "ogg", seconds: seconds)
    let server = try StandInServer { _ in statesSize ? .bytes(link) : Broadcast.response(link, drops: true) }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    try studio.listen(for: 4)
    let heard = try studio.check(studio.stop())
    #expect(heard.count == 1 && heard.allSatisfy { abs($0.decodedSeconds - Double(seconds)) < 0.2 })
    #expect(server.requests.count { $0.headers["icy-metadata"] == nil } == 1)
}

@Test func anOggStationThatDoesNotKeepTimeIsHeldBack() throws {
    let link = try Broadcast.encode("libvorbis", as: "ogg", seconds: 130)
    let chain = Array(repeatElement(link, count: (16 << 20) / link.count).joined())
    let server = try StandInServer { _ in Broadcast.response(chain) }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    let size = { try studio.folder.children().reduce(0) { $0 + ($1.status?.size ?? 0) } }
    try waitUntil { try size() > link.count }
    for _ in 0..<4 { try studio.listen(for: 0.5) }
    #expect(try size() < chain.count / 2 && studio.shelf.json("now")["recording"].bool == true)
}

@Test func aacBecomesM4AThatSurvivesAKill() throws {
    let sound = try Broadcast.encode("aac", as: "adts", seconds: 40)
    let isOnAir = StandInState(false)
    let server = try Broadcast.server(once: isOnAir) { _ in
        Broadcast.icy(sound, every: sound.count / 160, titles: [1: "Ana - Ebb", 8: "Bo - Sält", 20: "Cy - Rope"])
    }
    let studio = try Studio(url: server.url)
    try studio.recordFromTheStart(isOnAir)
    try studio.waitForFiles(3)
    try waitUntil { try studio.shelf.json("now")["position"].double ?? 0 > 8 }
    studio.terminal.process.send(SIGKILL)
    studio.terminal.finish()
    let files = try studio.folder.children()
    let heard = try studio.check(files)
    try #require(heard.map(\.title) == ["Ebb (cut short)", "Sält", "Rope (cut short)"])
    #expect(files.allSatisfy { $0.fileExtension == "m4a" } && abs(heard[1].decodedSeconds - 3) < 0.4)
    #expect(heard[2].decodedSeconds > 1.5)
}

@Test(arguments: [0, 20])
func hlsIsCutAtTheTitlesOfItsSegments(skippedSeconds: Int) throws {
    let stream = try Broadcast.encode("aac", as: "mpegts", seconds: 90)
    let segments = stream.chunks(of: stream.count / 188 / 90 * 188).map(Array.init)
    let start = StandInState<Double?>(nil)
    let server = try StandInServer { request in
        if let number = Int(Path(request.path).stem) {
            return .bytes(segments[safe: number + (number > 7 ? skippedSeconds : 0)] ?? [])
        }
        start.update { $0 = $0 ?? Deadline.now }
        let first = Int(Deadline.now - (start.value ?? 0))
        let entries = (first..<first + 3).map {
            "#EXTINF:1,Bo - \($0 < 5 ? "Ebb" : $0 < 12 ? "Salt" : "Rope")\n\($0).ts\n"
        }
        return .text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:\(first)\n" + entries.joined())
    }
    let studio = try Studio(url: server.url + "/live.m3u8")
    try studio.playAndRecord()
    try studio.waitForFiles(3)
    let heard = try studio.check(studio.stop())
    let middle = skippedSeconds == 0 ? "Salt" : "Salt (cut short)"
    try #require(heard.map(\.title) == ["Ebb (cut short)", middle, "Rope (cut short)"])
    #expect(abs(heard[1].decodedSeconds - 7) < 2.5)
}

@Test(arguments: [("flac", "flac", "flac"), ("libopus", "webm", "opus"), ("mp2", "mp2", "mp3")])
func soundInOtherContainersIsKeptToo(codec: String, format: String, fileExtension: String) throws {
    let sound = try Broadcast.encode(codec, as: format, seconds: 30)
    let server = try StandInServer { _ in Broadcast.response(sound) }
    let studio = try Studio(url: server.url)
    try studio.playAndRecord()
    try studio.waitForFiles(1)
    let files = try studio.stop()
    try #require(files.map(\.fileExtension) == [fileExtension])
    #expect(try studio.check(files, isMP2: codec == "mp2")[0].decodedSeconds > 1)
}
