import Model
import Playback
import Services
import Support

/// The song that a live stream's own tags name, put right where FFmpeg gets them wrong.
///
/// In Ogg Opus, FFmpeg 5 appends each song's tags to those before. Otherwise in Opus and Vorbis, a tag that a song lacks
/// stays from the one before. In Ogg FLAC and HLS the first stay for ever. What is in doubt is read from the server.
final class LiveTags {
    private static let headerSize: Int = 16_384
    /// After so many looks without any title, an HLS stream is taken to have none.
    private static let mostEmptyLooks: Int = 100

    private(set) var current: [String: String] = [:]
    let address: String
    private let codec: String?
    private var lastFromPlayer: [String: String] = [:]
    private var headerLook: Errand<[String: String]>?
    /// The player's tags, while the server is asked whether their artist is left over.
    private var doubted: [String: String]?
    private var segments: SegmentTitles?
    private var segmentLook: Errand<SegmentTitles>?
    private var nextLook: Deadline = Deadline(in: 0)
    private var emptyLooks: Int = 0

    init(playingIn player: Player) {
        address = player.get("path").string ?? ""
        let format: String? = player.get("file-format").string
        codec = format == "ogg" ? player.get("audio-codec-name").string : nil
        if format == "hls" { segments = SegmentTitles(playlist: address) }
    }

    var isLooking: Bool { headerLook != nil || segmentLook != nil }

    func take(metadata: JSON) {
        var tags: [String: String] = [:]
        for member in metadata.members ?? [] where EmbeddedTags.keys.contains(member.key.lowercased()) {
            tags[member.key.lowercased()] = member.value.string
        }
        guard tags != lastFromPlayer, segments == nil else { return }
        let old: [String: String] = lastFromPlayer
        (lastFromPlayer, headerLook, doubted) = (tags, nil, nil)
        if codec == "opus", let added = Self.added(to: old, in: tags) {
            current = added
            return
        }
        let keepsArtist: Bool =
            tags["artist"] != nil && tags["artist"] == old["artist"] && tags["title"] != old["title"]
        if keepsArtist && (codec == "opus" || codec == "vorbis") { lookAtHeaders() }
        if headerLook == nil { current = tags } else { doubted = tags }
    }

    func noteNewLink() {
        if codec == "flac" { lookAtHeaders() }
    }

    /// A server begins every connection with the headers of the song that is on.
    private func lookAtHeaders() {
        headerLook = try? Errand { [address] in
            EmbeddedTags.comments(in: try HTTPClient().start(of: address, count: Self.headerSize))
        }
    }

    /// Never waits. Returns whether `current` has changed. A failed look never leaves an old song named.
    func poll() -> Bool {
        let before: [String: String] = current
        if let result = headerLook?.result {
            let read: [String: String] = (try? result.get()) ?? [:]
            // The player joins repeated tags and knows the encoding, so the headers only say which tags are stale.
            let confirmed: [String: String]? = doubted?.filter { read[$0.key] != nil }
            current = (doubted?["title"] == read["title"] ? confirmed : doubted) ?? read
            headerLook = nil
        }
        if let result = segmentLook?.result {
            let look: SegmentTitles? = try? result.get()
            current = look.map { $0.tags ?? current } ?? [:]
            segments = look ?? segments
            emptyLooks = current.isEmpty ? emptyLooks + 1 : 0
            nextLook = Deadline(in: segments?.secondsPerSegment ?? 0)
            segmentLook = nil
        }
        if let segments, segmentLook == nil, nextLook.hasPassed, emptyLooks < Self.mostEmptyLooks {
            segmentLook = try? Errand { try segments.next() }
        }
        return current != before
    }

    /// Where one tag has grown, any that has not is missing from the new song. Nil if none has grown.
    private static func added(to old: [String: String], in new: [String: String]) -> [String: String]? {
        var added: [String: String] = [:]
        for (key, value) in new {
            guard let start = old[key].map({ ($0 + ";").unicodeScalars }), value.unicodeScalars.starts(with: start)
            else { continue }
            added[key] = String(value.unicodeScalars.dropFirst(start.count))
        }
        return added.isEmpty ? nil : added.merging(new.filter { old[$0.key] == nil }) { $1 }
    }
}
