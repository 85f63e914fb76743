import Glibc
import Support
import TestSupport
import Testing

/// A session bus of the test's own, which is the only one that this Shelf and its `playerctl` know.
private final class PrivateBus {
    let daemon: ChildProcess
    private let shelf: ShelfProgram

    init(for shelf: ShelfProgram) throws {
        let socket: Path = shelf.scratch["bus"]
        let rules: Path = try shelf.scratch.write(
            "bus.conf",
            """
            <busconfig><type>session</type><listen>unix:path=\(socket.text)</listen><policy context="default">
            <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
            """)
        daemon = try ChildProcess(
            #require(Environment.program(named: "dbus-daemon")), ["--config-file=\(rules.text)", "--nofork"])
        try waitUntil { Descriptor.connect(to: socket) != nil }
        shelf.environment["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=\(socket.text)"
        self.shelf = shelf
    }

    deinit { daemon.stop() }

    @discardableResult
    func playerctl(_ arguments: String) throws -> String {
        String(try shelf.sh("playerctl --player=shelf \(arguments)").output.dropLast())
    }

    func call(_ method: String, _ arguments: String = "") throws -> ShelfProgram.Result {
        try shelf.sh(
            "dbus-send --print-reply --dest=org.mpris.MediaPlayer2.shelf /org/mpris/MediaPlayer2 \(method) \(arguments)"
        )
    }
}

@Test func mediaKeysSteerTheQueue() throws {
    let music = try MusicShelf()
    let bus = try PrivateBus(for: music.shelf)
    let (shelf, terminal) = (music.shelf, try music.playing())
    try waitUntil { try bus.playerctl("status") == "Playing" }
    #expect(
        try bus.playerctl("metadata --format '{{title}}|{{artist}}|{{album}}|{{duration(mpris:length)}}'")
            == "Salt Road|The Paper Lanterns|Low Water|5:00")
    try shelf.json("edit", "2", "--artist", "The Tin Lanterns")
    try waitUntil { try bus.playerctl("metadata artist") == "The Tin Lanterns" }
    #expect(try shelf.json("now")["artist"].string == "The Tin Lanterns")
    try bus.playerctl("next")
    try terminal.expect("♪ Neap Tide")
    try bus.playerctl("play-pause")
    #expect(try bus.playerctl("status") == "Paused")
    for command in ["position 90", "position 10+", "volume 0.4", "loop Playlist", "shuffle On"] {
        try bus.playerctl(command)
    }
    let now = try shelf.json("now")
    #expect(try abs((now["position"].double ?? 0) - 100) < 1 && abs((Double(bus.playerctl("position")) ?? 0) - 100) < 1)
    #expect(now["volume"].int == 40 && now["repeat"].string == "all" && now["shuffle"].bool == true)
    try bus.playerctl("previous")
    try music.wait(for: "Salt Road", state: "paused")
    try bus.playerctl("stop")
    try shelf.waitForState("stopped")
    #expect(try shelf.json("volume")["volume"].int == 40)
}

@Test func widgetsAreToldOfTheSongOnAir() throws {
    let (icecast, shelf) = (try Icecast(), try ShelfProgram())
    let bus = try PrivateBus(for: shelf)
    try shelf.json("add", "station", "--title", "Harbour Night FM", "--url", icecast.url)
    let log: Path = try shelf.scratch.write("followed", "")
    let widget = try ChildProcess(
        #require(Environment.program(named: "playerctl")),
        ["--follow", "metadata", "--format", "{{artist}}|{{title}}|{{album}}"],
        descriptors: [1: Descriptor(log, flags: O_WRONLY)], environment: shelf.environment)
    defer { widget.stop() }
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.run("play harbour")
    try waitUntil { try log.contents().contains("|Harbour Night FM|") }
    try shelf.waitForState("playing")
    try icecast.announce("Ana - Salt")
    try waitUntil { try log.contents().contains("Ana|Salt|Harbour Night FM") }
    let answer = try bus.call(
        "org.freedesktop.DBus.Properties.Get", "string:org.mpris.MediaPlayer2.Player string:CanSeek")
    #expect(answer.output.contains("boolean false"))
    try terminal.run("stop")
}

@Test func wrongCallsASecondCopyAndTheEndOfTheBusLeaveTheMusicOn() throws {
    let (music, other) = (try MusicShelf(), try MusicShelf())
    let bus = try PrivateBus(for: music.shelf)
    let terminal = try music.playing()
    try waitUntil { try bus.playerctl("status") == "Playing" }
    let player = "org.mpris.MediaPlayer2.Player"
    #expect(try bus.call("\(player).Seek", "string:soon").errors.contains("InvalidArgs"))
    #expect(try bus.call("\(player).Dance").errors.contains("UnknownMethod"))
    #expect(try bus.call("\(player).SetPosition", "objpath:/another/track int64:200000000").status == 0)
    #expect(try music.shelf.json("now")["position"].double ?? 200 < 190)
    #expect(try bus.call("org.freedesktop.DBus.Introspectable.Introspect").output.contains(#"<signal name="Seeked">"#))
    other.shelf.environment["DBUS_SESSION_BUS_ADDRESS"] = music.shelf.environment["DBUS_SESSION_BUS_ADDRESS"]
    let second = try other.playing()
    try waitUntil { try bus.playerctl("--list-all").contains("shelf.instance\(second.process.id)") }
    bus.daemon.stop()
    try music.shelf.json("skip")
    let said: String = try terminal.expect("♪ Neap Tide")
    #expect(said.replacing("shelf>", with: "").filter { !$0.isWhitespace } == "♪NeapTide")
}
