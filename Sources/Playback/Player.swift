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
        /// What was loaded has ended.
        case ended(error: PlaybackError?)
        case exited
    }

    private static let answerTimeLimit: Double = 10
    private static let fixedOptions: [String] = [
        "--no-config", "--no-terminal", "--idle=yes", "--no-video", "--load-scripts=no", "--ytdl=no",
        "--audio-pitch-correction=no", "--network-timeout=10", "--user-agent=Shelf/\(Version.number)",
        // A stream says what it is in its first frames. Probing for longer only delays the sound.
        "--demuxer-lavf-analyzeduration=0.1", "--demuxer-max-bytes=32MiB", "--demuxer-max-back-bytes=8MiB",
    ]

    /// Readable when there may be events.
    package let socket: Descriptor
    private let process: ChildProcess
    private var input: LineBuffer = LineBuffer()
    private var messages: [JSON] = []
    private var requestCount: Int = 0
    private var hasExited: Bool = false
    /// Events from before this playlist entry belong to something that was loaded earlier.
    private var awaitedEntry: Int? = .max
    private var lastError: PlaybackError?
    private var refererHeader: String?

    package init(options: [String], volume: Int) throws(Failure) {
        let (ours, theirs) = try Descriptor.socketPair()
        let arguments = Self.fixedOptions + options + ["--volume=\(volume)", "--input-ipc-client=fd://3"]
        process = try ChildProcess(Self.program(), arguments, descriptors: [3: theirs])
        theirs.close()
        socket = ours
        guard (try? send(["observe_property", JSON(1), "metadata"])) != nil else {
            throw Failure(
                .program, "play", because: "mpv would not start",
                remedy: "Check `config mpv-options`, and that `mpv` runs by itself.")
        }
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
        try set("access-references", JSON(!isSealed))
        try set("start", seconds > 0 ? JSON(String(seconds)) : "none")
        try set("pause", JSON(paused))
        try set("speed", JSON(1))
        awaitedEntry = try send(["loadfile", JSON(target)])["playlist_entry_id"].int ?? 0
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
        awaitedEntry = .max
        try send(["stop"])
    }

    package func seek(to seconds: Double) throws(Failure) { try send(["seek", JSON(seconds), "absolute+exact"]) }

    package func set(_ property: String, _ value: JSON) throws(Failure) {
        try send(["set_property", JSON(property), value])
    }

    /// Null if mpv does not know it just now.
    package func get(_ property: String) -> JSON { (try? send(["get_property", JSON(property)])) ?? .null }

    /// Never waits.
    package func takeEvents() -> [Event] {
        while !hasExited && socket.isReady(within: 0) { receive() }
        defer { messages = [] }
        return messages.compactMap(event) + (hasExited ? [.exited] : [])
    }

    private func event(from message: JSON) -> Event? {
        let name = message["event"].string
        if let awaited = awaitedEntry {
            if name == "start-file" && message["playlist_entry_id"].int ?? 0 >= awaited {
                awaitedEntry = nil
                lastError = nil
            }
            return nil
        }
        switch name {
        case "playback-restart": return .playing
        case "property-change": return .tagsChanged
        case "end-file": lastError = message["file_error"].string.map(PlaybackError.init(fileError:))
        // An address may be a playlist of several, so only falling idle is the end.
        case "idle": return .ended(error: lastError)
        default: break
        }
        return nil
    }

    @discardableResult
    private func send(_ command: JSON) throws(Failure) -> JSON {
        requestCount += 1
        let request: JSON = ["command": command, "request_id": JSON(requestCount)]
        if (try? socket.write((request.text + "\n").losslessBytes)) == nil { hasExited = true }
        let deadline = Deadline(in: Self.answerTimeLimit)
        while !hasExited && !deadline.hasPassed {
            if let position = messages.firstIndex(where: { $0["request_id"].int == requestCount }) {
                return messages.remove(at: position)["data"]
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
