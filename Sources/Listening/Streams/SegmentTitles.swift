import Model
import Services
import Support
import TextTools

/// One look at a live HLS stream, for the song that its segments name.
struct SegmentTitles: Sendable {
    /// FFmpeg plays this many segments behind the newest.
    private static let lag: Int = 2
    private static let mostSegments: Int = 4
    private static let startSize: Int = 8192

    /// The list of segments, once a list of variants has led to it.
    private(set) var playlist: String
    /// Nil if no segment since the last look named a song.
    private(set) var tags: [String: String]?
    private(set) var secondsPerSegment: Double = 10
    private var lastSegment: String?

    init(playlist: String) { self.playlist = playlist }

    func next() throws -> SegmentTitles {
        var look: SegmentTitles = self
        look.tags = nil
        var entries: [(url: String, title: String)] = try look.readPlaylist()
        if look.playlist != playlist { entries = try look.readPlaylist() }
        let reached: ArraySlice<(url: String, title: String)> = entries.prefix(max(1, entries.count - Self.lag))
        for entry in reached.reversed().prefix(while: { $0.url != lastSegment }).prefix(Self.mostSegments) {
            look.tags =
                try Self.tags(inTitle: entry.title)
                ?? EmbeddedTags.id3(in: HTTPClient().start(of: entry.url, count: Self.startSize))
            if look.tags != nil { break }
        }
        look.lastSegment = reached.last?.url
        return look
    }

    /// A list of variants has no segments, and moves `playlist` on to its first.
    private mutating func readPlaylist() throws -> [(url: String, title: String)] {
        let response: HTTPResponse = try HTTPClient().fetch(playlist)
        var entries: [(url: String, title: String)] = []
        var title: String?
        for line in String(decoding: response.body, as: UTF8.self).split(whereSeparator: \.isNewline).map(\.trimmed) {
            let value: Substring = line.drop { $0 != ":" }.dropFirst()
            if line.hasPrefix("#EXTINF:") { title = value.drop { $0 != "," }.dropFirst().trimmed }
            if line.hasPrefix("#EXT-X-TARGETDURATION:"), let seconds = Int(value) {
                secondsPerSegment = Double(seconds.clamped(to: 1...10))
            }
            guard let first = line.first, first != "#", first != "\u{FEFF}" else { continue }
            let reference: Address = Address(reference: line)
            let url: String =
                reference.scheme.isEmpty ? reference.resolved(against: Address(reference: response.url)) : line
            guard let title else {
                playlist = url
                return []
            }
            entries.append((url, title))
        }
        return entries
    }

    /// `title="Salt",artist="Ana"` or `Ana - Salt`. Other text there, such as `no desc`, names no song.
    private static func tags(inTitle text: String) -> [String: String]? {
        var tags: [String: String] = [:]
        for key in EmbeddedTags.keys {
            tags[key] = text.firstRange(of: "\(key)=\"").map { String(text[$0.upperBound...].prefix { $0 != "\"" }) }
        }
        return tags["title"] != nil ? tags : text.contains(" - ") ? ["title": text] : nil
    }
}
