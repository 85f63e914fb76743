import Listening
import Support
import TestSupport
import Testing

@testable import Rooms

func stateMessage(_ changes: JSON = [:]) -> JSON {
    (["v": JSON(1), "session": "s", "sequence": JSON(1), "name": "Room", "position": JSON(0), "clock": JSON(0)] as JSON)
        .adding(changes)
}

func track(_ kind: String, _ address: String, file: JSON = .null) -> JSON {
    ["track": ["number": JSON(99), "kind": JSON(kind), "name": "Bait", "addresses": [JSON(address)], "file": file]]
}

@Test(
    arguments: [
        ["v": JSON(2)], ["sequence": JSON(-1)], ["clock": JSON(1e300)], ["name": ""],
        ["dj": JSON(String(repeating: "x", count: 40_000))],
        track("file", "/etc/passwd"), track("roomTrack", "/etc/passwd"), track("station", "file:///etc/passwd"),
        track("address", "av://lavfi:sine"),
        track("roomTrack", "", file: ["hash": "../../library.sqlite", "size": JSON(1)]),
        track("roomTrack", "", file: ["hash": JSON(Digest.of("x")), "size": JSON(65 << 20)]),
    ] as [JSON])
func aBadStateIsIgnored(changes: JSON) {
    #expect(RoomState(payload: Array(stateMessage().text.utf8)) != nil)
    #expect(RoomState(payload: Array(stateMessage(changes).text.utf8)) == nil)
}

@Test func noDamageToAMessageCrashesOrNamesAPath() throws {
    var random = SeededGenerator(seed: 9)
    var state = RoomState(name: "a/b #", host: "Ana", isPrivate: true)
    let source = PlayableSource(
        .file, name: "a.wav", addresses: ["/home/ana/a.wav"], song: SongName(artist: "Ana", title: "Salt"))
    state.track = RoomTrack(number: 3, source: source, file: TrackFile(hash: Digest.of("x"), size: 9))
    let presence = Presence(
        nickname: "Bo", sent: 1.5, vote: .init(track: 3, isUp: false), wants: [.init(hash: "h", firstChunk: 2)])
    #expect(RoomState(payload: state.payload) == state && Presence(payload: presence.payload) == presence)
    #expect(!String(decoding: state.payload, as: UTF8.self).contains("/home"))
    for _ in 0..<3000 {
        var bytes = Bool.random(using: &random) ? state.payload : presence.payload
        for _ in 0..<2 {
            bytes[Int.random(in: bytes.indices, using: &random)] =
                Array("019e-/\"{}[] ,x".utf8).randomElement(using: &random) ?? 0
        }
        #expect(RoomState(payload: bytes)?.track?.source.addresses ?? [] == [])
        #expect(Presence(payload: bytes)?.sent.isFinite != false)
    }
}

@Test func anyNameSurvivesItsAddressAndMakesAPlainTopic() {
    var random = SeededGenerator(seed: 4)
    for _ in 0..<500 {
        var address = BrokerAddress(
            host: Bool.random(using: &random) ? "::1" : "host", port: 1884, user: "a@b", password: "p:/%")
        address.room = "r" + random.text(from: ["a/b", "#", "+", "🌙", "%", "?", "@", ":", " x", ".."], upTo: 5)
        #expect(BrokerAddress(address.text) == address)
        #expect(Topics(room: address.room ?? "").state.dropFirst("shelf/rooms/".count).allSatisfy { $0.isHexDigit })
    }
}

@Test func aBrokersAddressHasDefaultPortsAndAnyRoomName() {
    #expect(BrokerAddress("mqtt://a.example")?.port == 1883 && BrokerAddress("mqtts://[::1]/")?.port == 8883)
    #expect(BrokerAddress("mqtt://a.example/Who? #1/2")?.room == "Who? #1/2")
    for text in ["mqtt://a.example:0", "mqtt://a.example:65536", "mqtt://a.example:x", "http://a.example"] {
        #expect(BrokerAddress(text) == nil)
    }
}

@Test func theCacheChecksHashesAndStaysWithinItsBound() throws {
    let scratch = try Scratch()
    let cache = try TrackCache(in: scratch.path, limit: 250)
    for seed in 0..<6 as Range<UInt8> {
        let bytes = [UInt8](repeating: seed, count: 100)
        let file = TrackFile(hash: Digest.of(bytes), size: 100)
        cache.want([file])
        cache.receive([UInt8](repeating: 9, count: 100), chunk: 0, of: file.hash)
        #expect(cache.path(of: file) == nil && !cache.receive(bytes, chunk: 1, of: file.hash))
        cache.receive(bytes, chunk: 0, of: file.hash)
        #expect(try cache.path(of: file)?.read(limit: .list) == bytes && scratch.path.children().count <= 2)
    }
}
