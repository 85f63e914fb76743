import Model
import Support
import TextTools

/// What LRCLIB knows of one recording. It may have no lyrics at all.
package struct LyricsRecord: Equatable, Sendable {
    package let title: String
    package let artist: String
    package let album: String?
    /// In seconds.
    package let duration: Double?
    package let isInstrumental: Bool
    package let plain: String?
    /// LRC text.
    package let synced: String?
}

/// Plain and timed lyrics from LRCLIB. Nil or empty means "not found"; a service that is down throws.
package struct LRCLib: Sendable {
    /// Seconds between a reply and the next request, when many songs are asked about.
    package static let interval: Double = 0.2
    package static let mostResults: Int = 20

    private static let action: String = "get lyrics from LRCLIB"
    /// The service refuses any other.
    private static let durations: ClosedRange<Double> = 1...3600

    private let endpoint: Endpoint
    private let http: HTTPClient

    package init(settings: Settings, http: HTTPClient = HTTPClient()) {
        endpoint = Endpoint(settings[.lrclibURL] ?? "https://lrclib.net")
        self.http = http
    }

    /// The record with these very names. An album and a duration, if given, must match too.
    package func get(
        artist: String, title: String, album: String? = nil, duration: Double? = nil, pacer: Pacer? = nil
    ) throws(Failure) -> LyricsRecord? {
        guard let artist = artist.singleLine.nonEmpty, let title = title.singleLine.nonEmpty else { return nil }
        let seconds = duration.flatMap { Self.durations.contains($0) ? String(Int($0.rounded())) : nil }
        let url = endpoint.url(
            ["api", "get"],
            ["artist_name": artist, "track_name": title, "album_name": album?.singleLine.nonEmpty, "duration": seconds])
        return try Failure.naming(Self.action) {
            let response = try reply(to: url, pacer: pacer)
            // A 404 that is not JSON comes from something other than the service.
            if response.status == 404 && response.json.members != nil { return nil }
            return try response.decoded { Self.record($0, artist: artist, title: title) }
        }
    }

    /// At most 20 records, not always the best first. The artist may be empty.
    package func search(artist: String, title: String, pacer: Pacer? = nil) throws(Failure) -> [LyricsRecord] {
        guard let title = title.singleLine.nonEmpty else { return [] }
        let url = endpoint.url(["api", "search"], ["track_name": title, "artist_name": artist.singleLine.nonEmpty])
        return try Failure.naming(Self.action) {
            try reply(to: url, pacer: pacer).decoded(\.array).compactMap { Self.record($0) }
        }
    }

    private func reply(to url: String, pacer: Pacer?) throws(Failure) -> HTTPResponse {
        guard let pacer else { return try http.get(url) }
        return try pacer.get(url, by: http, limit: .reply)
    }

    /// `artist` and `title` stand in for names that the record lacks.
    private static func record(_ reply: JSON, artist: String? = nil, title: String? = nil) -> LyricsRecord? {
        guard reply["id"] != .null || reply["trackName"] != .null,
            let title = reply["trackName"].name ?? reply["name"].name ?? title,
            let artist = reply["artistName"].name ?? artist
        else { return nil }
        return LyricsRecord(
            title: title, artist: artist, album: reply["albumName"].name, duration: reply["duration"].seconds(),
            isInstrumental: reply["instrumental"].bool ?? false, plain: lyrics(reply["plainLyrics"]),
            synced: lyrics(reply["syncedLyrics"]))
    }

    private static func lyrics(_ field: JSON) -> String? {
        field.string.flatMap { $0.utf8.count <= SizeLimit.lyrics.bytes ? $0.tidyLines.nonEmpty : nil }
    }
}
