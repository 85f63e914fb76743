import Playback
import Support

/// Whether what an address gives goes on for ever, so that its end is a fault.
enum StreamNature {
    case live, recording
    /// It has neither a length nor a station's headers. Only how fast it arrives can tell.
    case unknown

    /// Some stations announce a huge length in place of none.
    private static let longestLength: Int = 1_000_000_000
    /// No station sends this many seconds ahead of time.
    static let longestBurst: Double = 120
    /// What has all arrived this soon was not sent in real time.
    static let briefSeconds: Double = 5

    init(playingIn player: Player) {
        let keys: [String] = player.get("metadata").members?.map { $0.key.lowercased() } ?? []
        if keys.contains(where: { $0.hasPrefix("icy-") }) {
            self = .live
        } else if ["hls", "dash", "rtsp"].contains(player.get("file-format").string) {
            // The size here is that of the list of segments.
            let isWhole: Bool = player.get("seekable").bool == true && player.get("partially-seekable").bool != true
            self = isWhole ? .recording : .live
        } else if let size = player.get("file-size").int, (1..<Self.longestLength).contains(size) {
            self = .recording
        } else {
            self = .unknown
        }
    }

    /// Whether more has arrived in that many seconds than a station would send.
    static func outrunsTime(_ player: Player, after seconds: Double) -> Bool {
        let cache: JSON = player.get("demuxer-cache-state")
        if cache["eof"].bool == true && seconds < briefSeconds { return true }
        let received: Double = (player.get("time-pos").double ?? 0) + (cache["cache-duration"].double ?? 0)
        return received - seconds > longestBurst
    }
}
