import Model
import Support
import TextTools

/// A song in Apple's store.
package struct Track: Equatable, Sendable {
    package let id: Int
    package let title: String
    package let artist: String
    package let album: String?
    /// In seconds, of the whole song.
    package let duration: Double?
    /// A clip of about 30 seconds.
    package let previewURL: String?
    package let storeURL: String?

    package init(
        id: Int, title: String, artist: String, album: String? = nil, duration: Double? = nil,
        previewURL: String? = nil, storeURL: String? = nil
    ) {
        self.id = id
        self.title = title
        self.artist = artist
        self.album = album
        self.duration = duration
        self.previewURL = previewURL
        self.storeURL = storeURL
    }
}

/// The iTunes Search API.
package struct ITunes: Sendable {
    private let endpoint: Endpoint
    private let cache: Path?
    private let http: HTTPClient

    package init(settings: Settings, cache: Path? = nil, http: HTTPClient = HTTPClient()) {
        endpoint = Endpoint(settings[.itunesURL] ?? "https://itunes.apple.com")
        self.cache = cache
        self.http = http
    }

    package func tracks(matching text: String, limit: Int, cursor: String? = nil) throws(Failure) -> ResultPage<Track> {
        guard let term = text.singleLine.nonEmpty else { return ResultPage() }
        // The service has no paging, and 200 is the most that it gives.
        let url = endpoint.url(["search"], ["term": term, "media": "music", "entity": "song", "limit": "200"])
        let search = BatchedSearch(
            cache: cache, identity: url, decode: Self.track, key: { $0["trackId"].text },
            fetch: { _ in (try results(at: url), nil) })
        return try Failure.naming("search iTunes") { try search.page(limit: limit, cursor: cursor) }
    }

    private func results(at url: String) throws(Failure) -> [JSON] {
        let response = try http.get(url)
        guard response.status != 403 && response.status != 429 else {
            throw Failure(
                .network, "search", because: "it allows about 20 searches a minute (HTTP \(response.status))",
                remedy: "Wait a minute and try again.")
        }
        return try response.decoded { $0["results"].array }
    }

    private static func track(_ result: JSON) -> Track? {
        guard result["wrapperType"].string == "track", result["kind"].string == "song", let id = result["trackId"].int,
            let title = result["trackName"].name, let artist = result["artistName"].name
        else { return nil }
        return Track(
            id: id, title: title, artist: artist, album: result["collectionName"].name,
            duration: result["trackTimeMillis"].seconds(unitsPerSecond: 1000),
            previewURL: result["previewUrl"].webAddress, storeURL: result["trackViewUrl"].webAddress)
    }
}
