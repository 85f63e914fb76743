import Glibc
import Support
import TestSupport
import Testing

/// The real mosquitto on loopback, as a shared broker.
final class Broker {
    let port: UInt16
    private let scratch: Scratch
    private let settings: String
    private var process: ChildProcess?

    init(settings: String = "") throws {
        port = try Loopback.freePort()
        scratch = try Scratch()
        self.settings = settings
        try start()
    }

    var address: String { "mqtt://127.0.0.1:\(port)" }

    func start() throws {
        let file = try scratch.write(
            "mosquitto.conf", "user root\nallow_anonymous true\nlistener \(port) 127.0.0.1\n\(settings)\n")
        process = try ChildProcess(
            Environment.program(named: "mosquitto") ?? Path("/usr/sbin/mosquitto"), ["-c", file.text])
        try eventually { try? Loopback.connect(to: port) }
    }

    func stop() { process?.stop(grace: 5) }

    /// The topics that hold a retained message.
    func retainedTopics() throws -> String {
        // A marker shows that the question was answered.
        try publish("x", to: "marker", retained: true)
        let topics = try ShelfProgram().sh("mosquitto_sub -h 127.0.0.1 -p \(port) -t '#' --retained-only -W 1 -F %t")
        try #require(topics.output.contains("marker\n"))
        return topics.output.replacing("marker\n", with: "")
    }

    func publish(_ text: String, to topic: String, retained: Bool = false) throws {
        try Self.publish(text, to: topic, port: port, retained: retained)
    }

    static func publish(_ text: String, to topic: String, port: UInt16, retained: Bool = false) throws {
        let arguments =
            ["-h", "127.0.0.1", "-p", String(port), "-q", "1", "-t", topic, "-m", text] + (retained ? ["-r"] : [])
        let result = try ShelfProgram().run(
            arguments, program: Environment.program(named: "mosquitto_pub") ?? Path("mosquitto_pub"))
        try #require(result.status == 0)
    }
}

/// A person with a library and an open shell of their own.
final class Member {
    let shelf: ShelfProgram
    let terminal: PseudoTerminal

    init(_ nickname: String, broker: String = "", environment: [String: String] = [:]) throws {
        shelf = try ShelfProgram()
        shelf.environment.merge(["SHELF_NICKNAME": nickname, "SHELF_BROKER": broker].merging(environment) { $1 }) { $1 }
        terminal = try PseudoTerminal.shell(shelf, columns: 300)
    }

    /// Opens a room with three tracks, and returns its address.
    @discardableResult
    func host(_ arguments: String) throws -> String {
        try terminal.type("dj start \(arguments)\r")
        try terminal.expect("  join ")
        let address = try terminal.expect("\n").dropLast()
        for (seed, name) in [(1, "9 One"), (2, "10 Two"), (3, "11 Three")] as [(UInt8, String)] {
            try shelf.scratch.write("music/Ana - \(name).wav", bytes: Sound.wav(seconds: 300, seed: seed))
        }
        try shelf.json("dj", "add", shelf.scratch["music"].text)
        try waitFor(title: "9 One")
        return String(address)
    }

    func join(_ room: String) throws {
        try terminal.type("join \(room)\r")
        try terminal.expect("Joined")
    }

    var now: JSON { get throws { try shelf.json("now") } }

    func waitFor(title: String, state: String = "playing", line: Int = #line) throws {
        try waitUntil(line: line) { try now["title"].string == title && now["state"].string == state }
    }

    func waitFor(room: [Int], line: Int = #line) throws {
        try waitUntil(line: line) { try ["listeners", "up", "down"].map { try now["room"][$0].int } == room }
    }

    func waitUntilOut(line: Int = #line) throws {
        try waitUntil(line: line) { try now["room"] == .null && now["state"].string == "stopped" }
    }

    /// Waits until this player's position lies between two readings of the DJ's, give or take 200 ms.
    func waitUntilInStep(with dj: Member, line: Int = #line) throws {
        try waitUntil(line: line) {
            guard let before = try dj.now["position"].double, let own = try now["position"].double,
                let after = try dj.now["position"].double
            else { return false }
            return own > before - 0.2 && own < after + 0.2
        }
    }
}
