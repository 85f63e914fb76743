import Glibc
import Rooms
import Support
import TestSupport
import Testing

@Test func aLateListenerFollowsSeeksSkipsAndPauses() throws {
    let dj = try Member("Ana")
    let bo = try Member("Bo")
    let address = try dj.host("'a/b # + 🌙'")
    try dj.shelf.json("dj", "seek", "1:40")
    try bo.join(address)
    try dj.terminal.expect("Bo joined.")
    try bo.terminal.expect("♪ a/b # + 🌙: Ana – 9 One")
    try bo.waitUntilInStep(with: dj)
    #expect(try bo.now["position"].double ?? 0 >= 99)
    // The next track comes ahead of time.
    try waitUntil { try bo.shelf.library.appending("cache/tracks").children().count { $0.fileExtension.isEmpty } == 2 }
    for (command, title, state) in [
        ("dj next", "10 Two", "playing"), ("pause", "10 Two", "paused"), ("resume", "10 Two", "playing"),
        ("dj back", "9 One", "playing"),
    ] {
        try dj.shelf.json(command.split(separator: " ").map(String.init))
        try bo.waitFor(title: title, state: state)
        try bo.waitUntilInStep(with: dj)
    }
    #expect(try dj.shelf.json("dj", "queue")["queue"].each("title") == ["9 One", "10 Two", "11 Three"])
    try dj.shelf.json("dj", "remove", "@2")
    try dj.shelf.json("dj", "seek", "299")
    try bo.waitFor(title: "11 Three")
    try waitUntil { try bo.shelf.json("heard")["heard"].each("title") == ["11 Three", "9 One", "10 Two", "9 One"] }
    #expect(try bo.shelf.run("dj", "next").status == 1 && !bo.shelf.library.appending("history").exists)
    try bo.shelf.json(
        "add", "song", "--title", "11 Three", "--artist", "Ana", "--lyrics", "[00:00.00]sung\n[04:50.00]later")
    try bo.terminal.type("lyrics --follow\r")
    try bo.terminal.expect("› sung")
    let helpers = children(of: dj.terminal.process.id)
    try dj.shelf.json("dj", "stop")
    try bo.waitUntilOut()
    try waitUntil { helpers.count == 2 && !helpers.contains(where: isRunning) }
}

@Test func aVoteCountsOnceCanBeChangedAndStartsAgainAtEachTrack() throws {
    let broker = try Broker()
    let dj = try Member("Ana", broker: broker.address)
    let bo = try Member("Bo", broker: broker.address)
    let cy = try Member("Cy", broker: broker.address)
    try dj.host("Friday")
    #expect(try bo.terminal.run("rooms").contains("@1  Friday  ♪ Ana – 9 One  0 listening"))
    #expect(
        try bo.terminal.run("dj start FRIDAY").contains("in use")
            && bo.terminal.run("join Monday").contains("no such room"))
    try bo.join("@1")
    try cy.join("friday")
    for (member, vote, tally) in [
        (bo, "up", [2, 1, 0]), (bo, "up", [2, 1, 0]), (cy, "up", [2, 2, 0]), (bo, "down", [2, 1, 1]),
    ] {
        try member.shelf.json("vote", vote)
        for side in [dj, cy] { try side.waitFor(room: tally) }
    }
    try dj.terminal.expect("Bo voted down.")
    try dj.shelf.json("dj", "next")
    try bo.waitFor(room: [2, 0, 0])
    cy.terminal.process.send(SIGKILL)
    try dj.waitFor(room: [1, 0, 0])
    try bo.shelf.json("leave")
    try dj.waitFor(room: [0, 0, 0])
    try dj.shelf.json("dj", "stop")
    #expect(try broker.retainedTopics().isEmpty)
}

@Test(arguments: [false, true])
func whenTheDJDiesTheRoomEndsAndNothingOutlivesIt(isShared: Bool) throws {
    let broker = isShared ? try Broker() : nil
    let dj = try Member("Ana", broker: broker?.address ?? "")
    let bo = try ShelfProgram()
    let single = try PseudoTerminal(bo, ["join", dj.host("Friday")])
    try bo.waitForState("playing")
    let helpers = children(of: dj.terminal.process.id)
    dj.terminal.process.send(SIGKILL)
    try single.expect("has gone")
    #expect(single.finish() == .exited(1))
    #expect(helpers.count == (isShared ? 1 : 2) && !helpers.contains(where: isRunning))
    #expect(try dj.shelf.json("rooms")["results"] == [] && broker?.retainedTopics() ?? "" == "")
}

@Test(arguments: [false, true])
func afterTheBrokerRestartsEveryoneIsBackInStep(isShared: Bool) throws {
    let broker = isShared ? try Broker() : nil
    let dj = try Member("Ana", broker: broker?.address ?? "")
    let bo = try Member("Bo")
    try bo.join(dj.host("Friday"))
    try bo.waitFor(title: "9 One")
    try bo.shelf.json("vote", "up")
    if let broker {
        broker.stop()
        try bo.terminal.expect("Waiting for it to come back")
        try broker.start()
    } else {
        kill(
            try #require(
                children(of: dj.terminal.process.id).first { try Path("/proc/\($0)/comm").contents() == "mosquitto\n" }),
            SIGKILL)
    }
    try dj.shelf.json("dj", "seek", "200")
    try waitUntil { try bo.now["position"].double ?? 0 >= 199 }
    try bo.waitUntilInStep(with: dj)
    try bo.waitFor(room: [1, 1, 0])
}

@Test func aListenerIgnoresWhatIsMalformedStaleOrAnotherRooms() throws {
    let broker = try Broker()
    let dj = try Member("Ana", broker: broker.address)
    let bo = try Member("Bo", broker: broker.address)
    try dj.host("Friday")
    try bo.join("Friday")
    try bo.waitFor(title: "9 One")
    let topics = Topics(room: "Friday")
    let session = try JSON(
        parsing: dj.shelf.sh("mosquitto_sub -h 127.0.0.1 -p \(broker.port) -C 1 -t \(topics.state)").output)["session"]
    let newer: JSON = ["session": session, "sequence": JSON(1 << 30)]
    let forgeries: [JSON] = [
        ["session": session, "closed": JSON(true)], ["sequence": JSON(1 << 30), "closed": JSON(true)],
        newer.adding(["v": JSON(2), "closed": JSON(true)]),
        newer.adding(track("file", dj.shelf.scratch["music/Ana - 11 Three.wav"].text)),
    ]
    for text in ["{", "[]", String(repeating: "[", count: 100_000)] + forgeries.map({ stateMessage($0).text }) {
        for topic in [topics.state, topics.presence(of: "x")] { try broker.publish(text, to: topic) }
    }
    try broker.publish(stateMessage().text, to: Topics(room: "Room").state, retained: true)
    try dj.shelf.json("dj", "next")
    try bo.waitFor(title: "10 Two")
    try dj.waitFor(room: [1, 0, 0])
    #expect(try bo.shelf.json("rooms")["results"].each("name") == ["Friday"])
}

@Test func aTrackThatNamesALocalFileIsNotFollowed() throws {
    let dj = try Member("Ana")
    let bo = try Member("Bo")
    try bo.join(dj.host("Friday"))
    let own = try bo.shelf.scratch.write("own.wav", bytes: Sound.wav(seconds: 300))
    try dj.shelf.json("dj", "add", dj.shelf.scratch.write("Bait.mp3", "#EXTM3U\n\(own)\n").text)
    for _ in 1...3 { try dj.shelf.json("dj", "next") }
    try bo.terminal.expect("Could not play “Bait”")
}

@Test func thePrivateBrokerKeepsListenersToTheirOwnTopics() throws {
    let dj = try Member("Ana")
    let port = UInt16(try #require(BrokerAddress(dj.host("Friday"))).port)
    try Broker.publish(stateMessage().text, to: "shelf/rooms/other", port: port, retained: true)
    try Broker.publish(#"{"v":1,"sent":1}"#, to: Topics(room: "Friday").presence(of: "someone-else"), port: port)
    let seen = try dj.shelf.sh("mosquitto_sub -h 127.0.0.1 -p \(port) -t '#' -C 3 -F %t").output
    #expect(Set(seen.split(separator: "\n").map(String.init)) == [Topics(room: "Friday").state])
    #expect(try dj.now["room"]["listeners"].int == 0)
}

@Test func aRoomOnTheNetworkNeedsItsPassword() throws {
    let dj = try Member("Ana")
    let bo = try Member("Bo")
    var address = try #require(BrokerAddress(dj.host("Friday --lan")))
    address.host = "127.0.0.1"
    let password = try #require(address.password)
    for (given, message) in [("wrong", "the password is wrong"), (nil, "it needs a password")] {
        var other = address
        other.user = given == nil ? nil : address.user
        other.password = given
        #expect(try bo.terminal.run("join \(other.text)").contains(message))
    }
    try bo.join(address.text)
    try bo.waitFor(title: "9 One")
    #expect(try bo.shelf.sh(#"grep -rl \#(password) "$SHELF_LIBRARY"; echo $?"#).output == "1\n")
}

@Test func aBrokersCertificateIsChecked() throws {
    let maker = try ShelfProgram()
    let certificate = maker.scratch["certificate.pem"]
    let key = maker.scratch["key.pem"]
    let request =
        "-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    try #require(maker.sh("openssl req \(request) -out \(certificate) -keyout \(key)").status == 0)
    let broker = try Broker(settings: "certfile \(certificate)\nkeyfile \(key)")
    let address = "mqtts://127.0.0.1:\(broker.port)"
    #expect(
        try Member("Bo", broker: address, environment: ["SSL_CERT_FILE": ""]).shelf.run("rooms").errors.contains(
            "certificate could not be verified"))
    let trust = ["SSL_CERT_FILE": certificate.text]
    #expect(
        try Member("Bo", broker: "mqtts://localhost:\(broker.port)", environment: trust).shelf.run("rooms").errors
            .contains("certificate could not be verified"))
    let dj = try Member("Ana", broker: address, environment: trust)
    let bo = try Member("Bo", environment: trust)
    try bo.join(dj.host("Friday"))
    try bo.waitFor(title: "9 One")
}

@Test func stationsAndPreviewsPlayInARoomAndALargeFileIsRefused() throws {
    let icecast = try Icecast()
    let services = try StandInServices()
    services.update { $0.files["/previews/tin-harbour.m4a"] = .bytes(Sound.wav(seconds: 60)) }
    let dj = try Member("Ana", environment: services.environment)
    let bo = try Member("Bo")
    try bo.join(dj.host("Friday"))
    let large = try dj.shelf.scratch.write("large.wav", "")
    truncate(large.text, 65 << 20)
    #expect(try dj.shelf.run("dj", "add", large.text).errors.contains("64 MB"))
    let script =
        "add station --title Night --url \(icecast.url)\ntracks tin harbour\ndj add @1\ndj add night\ndj queue\ndj remove @1 @2 @3\n"
    #expect(try dj.shelf.run(input: script).output.contains("Tin Harbour (preview)"))
    try bo.terminal.expect("Tin Harbour (preview)")
    try dj.shelf.json("dj", "next")
    try waitUntil { try bo.now["station"].string == "Night" }
    try icecast.announce("Ana - Live Song")
    try bo.waitFor(title: "Live Song")
    #expect(try dj.shelf.run("dj", "seek", "5").status == 1)
}
