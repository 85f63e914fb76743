import Support
import TextTools

/// Makes events of mpv's messages, leaving out those about anything that was loaded before.
struct PlayerEvents {
    /// How FFmpeg begins what it has to say about a connection.
    private static let protocols: [String] = ["tcp: ", "tls: ", "http: ", "https: ", "httpproxy: "]

    /// Messages from before this playlist entry belong to something that was loaded earlier.
    private var awaitedEntry: Int?
    /// An address may be a playlist of several, and only the end of the last is the end.
    private var entriesLeft: Int = 1
    private var fileError: String?
    private var complaint: String?

    init(awaiting entry: Int = .max) { awaitedEntry = entry }

    /// Why the last entry ended. The log lags behind events, so this is complete only a little after `ended`.
    var error: PlaybackError? { fileError.map { PlaybackError(fileError: $0, complaint: complaint) } }

    mutating func event(from message: JSON) -> Player.Event? {
        let name: String? = message["event"].string
        if name == "start-file", let awaited = awaitedEntry, message["playlist_entry_id"].int ?? 0 >= awaited {
            awaitedEntry = nil
        }
        guard awaitedEntry == nil else { return nil }
        switch name {
        case "start-file": complaint = nil
        case "playback-restart": return .playing
        case "property-change": return .tagsChanged
        case "log-message": return event(fromLog: message["text"].string?.singleLine ?? "")
        // When mpv is told to quit, nothing has come to its end.
        case "end-file" where message["reason"].string != "quit":
            fileError = message["file_error"].string
            entriesLeft += (message["playlist_insert_num_entries"].int ?? 0) - 1
            if entriesLeft == 0 { return .ended(error: error) }
        default: break
        }
        return nil
    }

    private mutating func event(fromLog text: String) -> Player.Event? {
        if complaint == nil, let start = Self.protocols.first(where: text.hasPrefix), !text.contains("prematurely") {
            complaint = String(text.dropFirst(start.count).prefix(200))
        }
        return text.hasPrefix("Linearizing discontinuity") ? .newLink : nil
    }
}
