import Listening
import Support
import TestSupport
import Testing

/// A stream that announces one title, byte for byte, and then stays open.
private func stream(announcing title: [UInt8]) -> StandInServer.Response {
    let frames = Array(repeatElement([0xFF, 0xFB, 0x90, 0x00] + [UInt8](repeating: 0, count: 413), count: 20).joined())
    let text = Array("StreamTitle='".utf8) + title + "';".utf8
    let blocks = text.count / 16 + 1
    let part = frames + [UInt8(blocks)] + text + [UInt8](repeating: 0, count: blocks * 16 - text.count)
    return StandInServer.Response(
        headers: ["Content-Type": "audio/mpeg", "icy-metaint": String(frames.count)], body: part, delivery: .endless)
}

@Suite struct StreamTitleTests {
    @Test(
        arguments: [
            (#"Bo Tarn - text="Quay" song_spot="M" MediaBaseId="7" length="00:03:10""#, "Bo Tarn – Quay"),
            (#"Bo - Cy - text="The "Old" Quay" song_spot="F""#, #"Bo - Cy – The "Old" Quay"#),
            (#"title="Quay, Again",artist="Bo Tarn",url="song_spot="F" length="00:03:10"""#, "Bo Tarn – Quay, Again"),
            (#"Bo Tarn - text="Quay" song_sp"#, "Bo Tarn – Quay"), (#" - text="Spot Block" song_spot="T""#, nil),
            (#"text="" song_spot="M""#, nil),
            ("Quay~Bo Tarn~Nets~2019~~190~2020-01-01T10:00:00~Harbour FM", "Bo Tarn – Quay"),
            ("Quay - Live~Bo Tarn~~~~~Harbour FM", "Bo Tarn – Quay - Live"), ("Quay~Bo Tarn~Nets", "Bo Tarn – Quay"),
            ("~~~~~~Harbour FM", nil), ("Bo Tarn - Quay ~night~ mix", "Bo Tarn – Quay ~night~ mix"),
            ("Quay ~night~", "Quay ~night~"),
            (#"Bo Tarn - x="y""#, #"Bo Tarn – x="y""#),
        ] as [(String, String?)])
    func aPlayoutSystemsRecordGivesItsSong(announcement: String, line: String?) {
        #expect(SongName(announced: announcement)?.line == line)
    }

    @Test func aStationsEncodingAndRefererAreUsedForItAlone() throws {
        let polish = try "Bo - Będzie".encoded(as: "CP1250")
        let japanese = try "海野みなと - ソラの表".encoded(as: "CP932")
        let server = try StandInServer { stream(announcing: $0.path == "/pl" ? polish : japanese) }
        let shelf = try ShelfProgram()
        let list = "Quay,\(server.url)/pl,cp1250,,,,,,\"http://page.example/a,b\"\nNets,\(server.url)/ja\n"
        try shelf.json("import", shelf.scratch.write("stations.csv", list).text)
        let terminal = try PseudoTerminal.shell(shelf)
        try terminal.run("play quay")
        try waitUntil { try shelf.json("now")["title"].string == "Będzie" }
        try shelf.json("play", "nets")
        try waitUntil { try shelf.json("now")["title"].string == "ソラの表" }
        let referers = Set(server.requests.map { "\($0.path) \($0.headers["referer"] ?? "none")" })
        #expect(referers == ["/pl http://page.example/a,b", "/ja none"])
    }
}
