import Glibc
import Rooms
import Support
import TestSupport
import Testing

private func withRules(_ rules: String, _ body: (Broker) throws -> Void) throws {
    let scratch = try Scratch()
    try body(Broker(settings: "acl_file \(scratch.write("rules", rules))"))
    withExtendedLifetime(scratch) {}
}

/// Puts a script in front of the real mosquitto.
private func install(standIn script: String, for shelf: ShelfProgram) throws {
    chmod(try shelf.scratch.write("usr/bin/mosquitto", "#!/bin/sh\n\(script)\n").text, 0o755)
    shelf.environment["PATH"] = "\(shelf.scratch["usr/bin"].text):\(Environment["PATH"] ?? "")"
}

@Test func aPauseDoesNotWaitBehindTheTrack() throws {
    let broker = try Broker()
    let relay = try Relay(to: broker.port, allowance: 200_000)
    let dj = try Member("Ana", broker: broker.address)
    let bo = try Member("Bo", broker: relay.address)
    try dj.host("Friday")
    try bo.join("Friday")
    try waitUntil { relay.isHolding }
    try dj.shelf.json("pause")
    try bo.terminal.expect("The DJ paused.")
    try dj.shelf.json("dj", "next")
    relay.release()
    try dj.shelf.json("resume")
    try bo.waitFor(title: "10 Two")
}

@Test func controlCGivesUpAJoinWhichThenCannotSucceed() throws {
    let broker = try Broker()
    let relay = try Relay(to: broker.port, allowance: 0)
    let dj = try Member("Ana", broker: broker.address)
    let bo = try Member("Bo", broker: relay.address)
    try dj.host("Friday")
    try bo.terminal.type("join Friday\r")
    try waitUntil { relay.openConnections == 1 }
    try bo.terminal.type("\u{03}")
    try bo.terminal.expect("Cancelled.")
    relay.release()
    #expect(try bo.now["room"] == .null && bo.now["state"].string == "stopped")
}

@Test func ofSeveralDJsWhoOpenOneNameAtOnceOnlyOneHasIt() throws {
    let broker = try Broker()
    let djs = try ["Ana", "Bo", "Cy"].map { try Member($0, broker: broker.address) }
    for dj in djs { try dj.terminal.type("dj start Friday\r") }
    let answers = try djs.map { try $0.terminal.expect("shelf> ") }
    #expect(answers.count { $0.contains("in use") } == 2)
    #expect(try djs.count { try $0.now["room"] != .null } == 1)
    try waitUntil { try djs[0].shelf.json("rooms")["results"].each("name") == ["Friday"] }
}

@Test func aDJWhoIsSlowToSpeakKeepsItsName() throws {
    let broker = try Broker()
    let newcomer = try Member("Bo", broker: broker.address)
    let slow = try ChildProcess(
        Environment.program(named: "mosquitto_pub") ?? Path("mosquitto_pub"),
        ["-h", "127.0.0.1", "-p", String(broker.port), "-t", Topics(room: "Room").state, "-m", stateMessage().text]
            + ["-r", "--repeat", "100", "--repeat-delay", "4"])
    defer { slow.stop(grace: 5) }
    try waitUntil { try !broker.retainedTopics().isEmpty }
    #expect(try newcomer.terminal.run("dj start Room").contains("in use"))
}

@Test func aStaleStateDoesNotHoldAName() throws {
    let broker = try Broker()
    try broker.publish(stateMessage().text, to: Topics(room: "Room").state, retained: true)
    try Member("Ana", broker: broker.address).host("Room")
}

@Test func aBrokerThatDeniesTheDJsWritesIsNamed() throws {
    try withRules("topic read shelf/#\n") { broker in
        let dj = try Member("Ana", broker: broker.address)
        #expect(try dj.terminal.run("dj start Friday").contains("does not pass on what you publish"))
        #expect(try dj.now["room"] == .null)
    }
}

@Test func aBrokerThatDeniesAListenersWritesIsNamed() throws {
    try withRules("topic read shelf/#\ntopic write shelf/rooms/+\ntopic write shelf/room/+/track/#\n") { broker in
        let dj = try Member("Ana", broker: broker.address)
        try dj.host("Friday")
        let bo = try Member("Bo", broker: broker.address)
        #expect(try bo.terminal.run("join Friday").contains("its DJ does not answer you"))
    }
}

private func expectFilesRefused(at broker: Broker, because reason: String) throws {
    let dj = try Member("Ana", broker: broker.address)
    try dj.terminal.type("dj start Friday\r")
    try dj.terminal.expect(reason)
    let file = try dj.shelf.scratch.write("Tide.wav", bytes: Sound.wav(seconds: 1))
    #expect(try dj.shelf.run("dj", "add", file.text).errors.contains(reason))
    #expect(try dj.shelf.json("rooms")["results"].each("name") == ["Friday"])
}

@Test(arguments: ["max_packet_size 65536", "message_size_limit 65536"])
func aBrokerWithASmallLimitIsNamed(setting: String) throws {
    try expectFilesRefused(at: Broker(settings: setting), because: "refuses messages of 256 kB")
}

@Test func aBrokerThatDeniesTracksIsNamed() throws {
    try withRules("topic readwrite shelf/rooms/+\ntopic read shelf/#\n") {
        try expectFilesRefused(at: $0, because: "does not pass them on")
    }
}

private let canHaveOwnHostsFile = (try? ShelfProgram().sh("unshare -rm mount --bind /dev/null /etc/hosts"))?.status == 0

@Test(.enabled(if: canHaveOwnHostsFile), arguments: ["::1 localhost", "::1 tide.test\n127.0.0.1 tide.test"])
func everyAddressOfABrokerIsTried(hosts: String) throws {
    let broker = try Broker()
    let shelf = try ShelfProgram()
    let file = try shelf.scratch.write("hosts", hosts + "\n")
    shelf.environment["SHELF_BROKER"] = "mqtt://\(hosts.split(separator: " ").last ?? ""):\(broker.port)"
    let result = try shelf.sh(#"unshare -rm sh -c 'mount --bind \#(file) /etc/hosts && "$0" rooms' "$0""#)
    #expect(result.errors.contains("No rooms are open"))
    withExtendedLifetime(broker) {}
}

@Test func thePrivateBrokersOwnErrorIsShown() throws {
    let shelf = try ShelfProgram()
    try install(standIn: #"echo "1700000000: Error: Unable to open config file $2." >&2; exit 3"#, for: shelf)
    let errors = try shelf.run("dj", "start", "Friday").errors
    #expect(errors.contains("(Error: Unable to open config file") && errors.contains("/run/broker/*\" r,"))
}

@Test(arguments: [true, false])
func thePrivateBrokerPrefersItsPluginsAndDoesWithoutThem(pluginsWork: Bool) throws {
    let shelf = try ShelfProgram()
    let real = try #require(Environment.program(named: "mosquitto"))
    for name in ["acl_file", "password_file"] { try shelf.scratch.write("usr/lib/mosquitto_\(name).so", "") }
    // As version 3 is to: it takes the plugins, and refuses the old options.
    let newer = #"grep -q ^acl_file "$2" && exit 3; sed -i '/^global_plugin/d; s/^plugin_opt_//' "$2""#
    try install(
        standIn: "cat \"$2\" >> \"$HOME/tried\"\n\(pluginsWork ? newer : "")\nexec \(real.text) \"$@\"", for: shelf)
    let terminal = try PseudoTerminal.shell(shelf, columns: 300)
    #expect(try terminal.run("dj start Friday").contains("join mqtt://"))
    let tried = try shelf.scratch["tried"].contents()
    #expect(tried.contains("plugin_opt_acl_file") && tried.contains("\nacl_file") != pluginsWork)
}
