import Support
import TextTools

/// `mpv` as a child process, spoken to in JSON over a socket pair.
///
/// mpv quits when the socket closes, so no sound outlives Shelf, even after `kill -9`.
package final class Player {
    package enum Event: Equatable, Sendable {
        /// Sound has begun, after a load or a seek.
        case playing
        case tagsChanged
        /// A chained Ogg stream has begun another song.
        case newLink
        /// What was loaded has ended.
        case ended(error: PlaybackError?)
        case exited
    }

    private static let answerTimeLimit: Double = 10
    /// An mpv that was built without Lua has no such options, and no need of them.
    private static let scriptOptions: [String] = ["--load-scripts=no", "--ytdl=no"]
    private static let fixedOptions: [String] = [
        "--no-config", "--no-terminal", "--idle=yes", "--no-video",
        "--audio-pitch-correction=no", "--network-timeout=10", "--user-agent=Shelf/\(Version.number)",
        // A stream says what it is in its first frames. Probing for longer only delays the sound.
        "--demuxer-lavf-analyzeduration=0.1", "--demuxer-max-bytes=32MiB", "--demuxer-max-back-bytes=8MiB",
    ]

    /// Readable when there may be events.
    package private(set) var socket: Descriptor
    private var process: ChildProcess
    private var input: LineBuffer = LineBuffer()
    private var messages: [JSON] = []
    private var requestCount: Int = 0
    private var hasExited: Bool = false
    private var events: PlayerEvents = PlayerEvents()
    private var refererHeader: String?
    /// What mpv goes on to by itself, with its number in mpv's playlist.
    private var follower: (target: String, entry: Int)?
    private var hasEnded: Bool = false

    /// - Parameter environment: Variables to change for mpv.
    package convenience init(options: [String], volume: Int, environment: [String: String] = [:]) throws(Failure) {
        let mpv: Path = try Self.program()
        let own: [String] = options + ["--volume=\(volume)"]
        try self.init(mpv, Self.fixedOptions + Self.scriptOptions + own, or: Self.fixedOptions + own, environment)
        guard !hasExited else {
            throw Failure(
                .program, "play", because: "mpv would not start" + (Self.complaint(of: mpv, about: options) ?? ""),
                remedy: "Check `config mpv-options`, and that `mpv` runs by itself.")
        }
    }

    private init(_ mpv: Path, _ arguments: [String], or plainer: [String], _ environment: [String: String])
        throws(Failure)
    {
        (process, socket) = try Self.start(mpv, arguments, environment)
        if (try? greet()) != nil { return }
        (process, socket) = try Self.start(mpv, plainer, environment)
        hasExited = false
        hasExited = (try? greet()) == nil
    }

    private static func start(_ mpv: Path, _ arguments: [String], _ environment: [String: String]) throws(Failure)
        -> (ChildProcess, Descriptor)
    {
        let (ours, theirs) = try Descriptor.socketPair()
        defer { theirs.close() }
        let all: [String] = arguments + ["--input-ipc-client=fd://3"]
        return (try ChildProcess(mpv, all, descriptors: [3: theirs], environment: environment), ours)
    }

    private func greet() throws(Failure) {
        try send(["observe_property", JSON(1), "metadata"])
        try send(["request_log_messages", "warn"])
    }

    /// Its first line, in brackets. Without a terminal mpv says nothing, so it is asked again with one.
    private static func complaint(of mpv: Path, about options: [String]) -> String? {
        guard let (reading, writing) = try? Descriptor.pipe(),
            let process = try? ChildProcess(
                mpv, ["--no-config"] + options + ["--version"], descriptors: [1: writing, 2: writing]),
            let ending = try? process.wait(atMost: answerTimeLimit), ending != .exited(0), reading.isReady(within: 0),
            let bytes = try? reading.read()
        else { return nil }
        return String(decoding: bytes, as: UTF8.self).split(separator: "\n").first.map { " (\(String($0).singleLine))" }
    }

    package static func program() throws(Failure) -> Path {
        guard let mpv = Environment.program(named: "mpv") else {
            throw Failure(
                .program, "play", because: "mpv is not installed", remedy: "Install it with `sudo apt install mpv`.")
        }
        return mpv
    }

    /// Whether `takeEvents` has something to give without the socket being readable.
    package var hasWaitingEvents: Bool { !messages.isEmpty || hasExited }

    /// - Parameter target: A stream's address or an absolute path. It is never an argument, so it cannot be a flag.
    /// - Parameter isSealed: It may not name other files, as a playlist would.
    package func load(_ target: String, at seconds: Double = 0, paused: Bool = false, isSealed: Bool = false)
        throws(Failure)
    {
        let begun: Int? = seconds == 0 ? begunEntry(for: target) : nil
        follower = nil
        hasEnded = false
        try set("access-references", JSON(!isSealed))
        try set("pause", JSON(paused))
        try set("speed", JSON(1))
        let entry: Int = if let begun { begun } else { try add(target, at: seconds, as: "replace") }
        events = PlayerEvents(awaiting: entry)
    }

    package var hasFollower: Bool { follower != nil }

    /// Names the file that mpv goes on to without a gap. After `ended`, `load` takes it over, or `unload` silences it.
    package func setFollower(_ target: String?) throws(Failure) {
        guard target != follower?.target else { return }
        follower = nil
        try send(["playlist-clear"])
        if let target { follower = (target, try add(target, at: 0, as: "append")) }
    }

    /// Nil unless mpv has gone on to it. The follower may have been named too late for that.
    private func begunEntry(for target: String) -> Int? {
        guard hasEnded, let follower, follower.target == target else { return nil }
        let current: JSON? = get("playlist").array?.first { $0["current"].bool == true }
        return current?["id"].int == follower.entry ? follower.entry : nil
    }

    /// The arguments go by name, since their order differs between versions of mpv.
    private func add(_ target: String, at seconds: Double, as flag: String) throws(Failure) -> Int {
        let options: String = "start=" + (seconds >= 0.001 ? String(seconds) : "none")
        let command: JSON = ["name": "loadfile", "url": JSON(target), "flags": JSON(flag), "options": JSON(options)]
        return try send(command)["playlist_entry_id"].int ?? 0
    }

    /// For what is loaded from now on. As a header among others, it leaves those of `mpv-options` alone.
    package func setReferer(_ address: String?) throws(Failure) {
        let header: String? = address.map { "Referer: \($0.singleLine)" }
        guard header != refererHeader else { return }
        if let refererHeader { try send(["change-list", "http-header-fields", "remove", JSON(refererHeader)]) }
        if let header { try send(["change-list", "http-header-fields", "append", JSON(header)]) }
        refererHeader = header
    }

    package func unload() throws(Failure) {
        events = PlayerEvents()
        follower = nil
        try send(["stop"])
    }

    package func seek(to seconds: Double) throws(Failure) { try send(["seek", JSON(seconds), "absolute+exact"]) }

    /// Has mpv write the sound from that position on, undecoded and as it arrives, until what is loaded ends.
    package func copyStream(from seconds: Double, to file: Path) throws(Failure) {
        // The answer comes only at that end, so none is waited for.
        let request: JSON = ["command": ["dump-cache", JSON(seconds), "no", JSON(file.text)], "async": JSON(true)]
        if (try? socket.write((request.text + "\n").losslessBytes)) == nil { hasExited = true }
        try send(["get_property", "pid"])
    }

    package func stopCopying() { _ = try? send(["dump-cache", JSON(0), "no", ""]) }

    package func set(_ property: String, _ value: JSON) throws(Failure) {
        try send(["set_property", JSON(property), value])
    }

    /// Null if mpv does not know it just now.
    package func get(_ property: String) -> JSON { (try? send(["get_property", JSON(property)])) ?? .null }

    /// Never waits.
    package func takeEvents() -> [Event] {
        while !hasExited && socket.isReady(within: 0) { receive() }
        // The reason for a failure is in the log, all of which comes before the answer to a request.
        if messages.contains(where: { $0["file_error"] != .null }) { _ = get("pid") }
        var found: [Event] = []
        var rest: ArraySlice<JSON> = messages[...]
        while let message = rest.popFirst() {
            guard let event = events.event(from: message) else { continue }
            found.append(event)
            guard case .ended = event, follower != nil else { continue }
            // The rest is about the follower, and waits until that has been taken over.
            hasEnded = true
            break
        }
        messages = Array(rest)
        return found.map { if case .ended = $0 { .ended(error: events.error) } else { $0 } }
            + (hasExited ? [.exited] : [])
    }

    @discardableResult
    private func send(_ command: JSON) throws(Failure) -> JSON {
        requestCount += 1
        let request: JSON = ["command": command, "request_id": JSON(requestCount)]
        if (try? socket.write((request.text + "\n").losslessBytes)) == nil { hasExited = true }
        let deadline = Deadline(in: Self.answerTimeLimit)
        while !hasExited && !deadline.hasPassed {
            if let position = messages.firstIndex(where: { $0["request_id"].int == requestCount }) {
                let answer: JSON = messages.remove(at: position)
                guard let error = answer["error"].string, error != "success" else { return answer["data"] }
                let words: [String] = command["name"].string.map { [$0] } ?? command.strings
                throw Failure(
                    .program, "control the player",
                    because:
                        "mpv refused \(words.prefix(words.first == "set_property" ? 2 : 1).joined(separator: " ")) (\(error))",
                    remedy: "Check `config mpv-options`, and try again.")
            }
            if socket.isReady(within: deadline.remaining) { receive() }
        }
        hasExited = true
        throw Failure(.program, "play", because: "mpv has stopped answering", remedy: "Try `play` again.")
    }

    private func receive() {
        guard let bytes = try? socket.read(), !bytes.isEmpty else {
            hasExited = true
            return
        }
        input.add(bytes)
        while let line = input.takeLine() {
            // mpv passes on a station's bytes as they are, and `losslessBytes` gives them back.
            if let message = try? JSON(parsing: String(losslessBytes: line)) { messages.append(message) }
        }
    }
}
