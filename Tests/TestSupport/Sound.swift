import Glibc
import Support
import Synchronization

package enum Sound {
    /// A WAV file of near silence. Different seeds give different files.
    package static func wav(seconds: Int, seed: UInt8 = 0) -> [UInt8] {
        func number(_ value: Int, _ size: Int) -> [UInt8] {
            (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
        }
        let count = 8000 * seconds
        let format = [(16, 4), (1, 2), (1, 2), (8000, 4), (8000, 4), (1, 2), (8, 2)].flatMap(number)
        let parts: [[UInt8]] = [
            Array("RIFF".utf8), number(36 + count, 4), Array("WAVEfmt ".utf8), format, Array("data".utf8),
            number(count, 4), [seed],
            Array(repeating: 128, count: count - 1),
        ]
        return Array(parts.joined())
    }

    /// Silent MP3 frames at 128 kbit/s, of about 26 ms each.
    package static func mp3(frames: Int) -> [UInt8] {
        Array(repeatElement([0xFF, 0xFB, 0x90, 0x00] + [UInt8](repeating: 0, count: 413), count: frames).joined())
    }

    /// The same, each of which ends in its number, where a decoder does not look.
    package static func mp3(numbered numbers: Range<Int>) -> [UInt8] {
        numbers.flatMap { mp3(frames: 1).dropLast(8) + String(String(100_000_000 + $0).suffix(8)).utf8 }
    }
}

/// The real icecast2 on loopback, with one silent stream.
package final class Icecast {
    private final class Switch: Sendable {
        let isOn = Atomic(true)
        let framesSent = Atomic(0)

        func frames(_ count: Int) -> [UInt8] {
            let (first, end) = framesSent.add(count, ordering: .relaxed)
            return Sound.mp3(numbered: first..<end)
        }
    }

    /// source:test
    private static let authorization = "Authorization: Basic c291cmNlOnRlc3Q="

    private let scratch: Scratch
    private let port: UInt16
    private var running: (server: ChildProcess, source: BackgroundThread, feeding: Switch)?

    package init() throws {
        scratch = try Scratch()
        port = try Loopback.freePort()
        try start()
    }

    deinit { stop() }

    package var url: String { "http://127.0.0.1:\(port)/night" }

    /// Since it was last started.
    package var framesSent: Int { running?.feeding.framesSent.load(ordering: .relaxed) ?? 0 }

    package func start() throws {
        let owner =
            getuid() == 0
            ? "<security><changeowner><user>nobody</user><group>nogroup</group></changeowner></security>" : ""
        let configuration = """
            <icecast><hostname>127.0.0.1</hostname><authentication><source-password>test</source-password></authentication>
            <listen-socket><port>\(port)</port><bind-address>127.0.0.1</bind-address></listen-socket>
            <limits><source-timeout>60</source-timeout></limits>
            <paths><logdir>/dev</logdir><webroot>/usr/share/icecast2/web</webroot><adminroot>/usr/share/icecast2/admin</adminroot></paths>
            <logging><accesslog>-</accesslog><errorlog>-</errorlog></logging>\(owner)</icecast>
            """
        let server = try launch(with: scratch.write("icecast.xml", configuration))
        let socket = try Loopback.connect(to: port)
        try socket.write(
            "PUT /night HTTP/1.1\r\n\(Self.authorization)\r\nContent-Type: audio/mpeg\r\nIce-Name: Night Signal\r\n\r\n"
        )
        _ = try socket.read()
        let feeding = Switch()
        let source = try BackgroundThread {
            try? socket.write(feeding.frames(160))
            while feeding.isOn.load(ordering: .relaxed), (try? socket.write(feeding.frames(4))) != nil {
                usleep(100_000)
            }
        }
        running = (server, source, feeding)
        // The stream is there only once icecast has had some of it.
        try waitUntil {
            let listener = try Loopback.connect(to: port)
            try listener.write("GET /night HTTP/1.0\r\n\r\n")
            return try listener.read().starts(with: "HTTP/1.0 200".utf8)
        }
    }

    /// icecast 2.4 listens before it has set up its statistics, and crashes on counting a client that came sooner.
    /// So it is ready only once it can show them, and is started again if asking was too soon.
    private func launch(with configuration: Path) throws -> ChildProcess {
        let program = Environment.program(named: "icecast2") ?? Path("icecast2")
        var server = try ChildProcess(program, ["-c", configuration.text])
        try waitUntil {
            if server.poll() != nil { server = try ChildProcess(program, ["-c", configuration.text]) }
            return (try? statistics())?.contains("server_start") == true
        }
        return server
    }

    private func statistics() throws -> String {
        let socket = try Loopback.connect(to: port)
        try socket.write("GET /status-json.xsl HTTP/1.0\r\n\r\n")
        return String(decoding: try socket.readToEnd(limit: .list), as: UTF8.self)
    }

    package func stop() {
        running?.server.stop()
        running?.feeding.isOn.store(false, ordering: .relaxed)
        running?.source.join()
        running = nil
    }

    /// Listeners get it in Latin-1, as from most real stations.
    package func announce(_ title: String) throws {
        let song = title.utf8.map { "%" + String(hex: [$0]) }.joined()
        try waitUntil {
            let socket = try Loopback.connect(to: port)
            try socket.write(
                "GET /admin/metadata?mount=/night&mode=updinfo&charset=UTF-8&song=\(song) HTTP/1.0\r\n\(Self.authorization)\r\n\r\n"
            )
            return try socket.read().starts(with: "HTTP/1.0 200".utf8)
        }
    }
}
