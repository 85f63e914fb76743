import Markup
import Model
import Support
import TextTools

/// Video search in the YouTube Data API.
package struct YouTube: Sendable {
    private enum Refusal { case badKey, switchedOff, quotaSpent, throttled, forbidden }

    package static let source: String = "youtube"
    private static let action: String = "search YouTube"

    private let endpoint: Endpoint
    private let key: String?
    private let cache: Path?
    private let http: HTTPClient

    package init(settings: Settings, cache: Path? = nil, http: HTTPClient = HTTPClient()) {
        endpoint = Endpoint(settings[.youtubeURL] ?? "https://www.googleapis.com")
        key = settings[.youtubeKey]?.singleLine.nonEmpty
        self.cache = cache
        self.http = http
    }

    package func videos(matching text: String, limit: Int, cursor: String? = nil) throws(Failure) -> ResultPage<Draft> {
        guard let key else {
            throw Failure(
                .invalid, Self.action, because: "it needs an API key, and none is set",
                remedy: "Switch on the YouTube Data API v3 for a project at https://console.cloud.google.com, "
                    + "create a free API key there, and run `config youtube-key KEY`.")
        }
        guard let words = text.singleLine.nonEmpty else { return ResultPage() }
        let search = BatchedSearch(
            cache: cache, identity: url(words, token: nil), decode: Self.draft, key: { $0["id"]["videoId"].text },
            fetch: { try batch(at: url(words, token: $0), key: key) })
        return try Failure.naming(Self.action) { try search.page(limit: limit, cursor: cursor) }
    }

    private func url(_ words: String, token: String?) -> String {
        endpoint.url(
            ["youtube", "v3", "search"],
            ["part": "snippet", "type": "video", "maxResults": "50", "q": words, "pageToken": token])
    }

    private func batch(at url: String, key: String) throws(Failure) -> BatchedSearch<Draft>.Batch {
        let response = try http.get(url, headers: ["x-goog-api-key": key]) {
            $0.status >= 500 || Self.refusal(in: $0) == .throttled
        }
        if let refusal = Self.refusal(in: response) { throw Self.failure(refusal) }
        return try response.decoded { reply in
            reply["items"].array.map { ($0, reply["nextPageToken"].string?.nonEmpty) }
        }
    }

    private static func refusal(in response: HTTPResponse) -> Refusal? {
        guard (400..<500).contains(response.status) else { return nil }
        let error = response.json["error"]
        let causes = (error["errors"].array ?? []) + (error["details"].array ?? [])
        let reasons = Set(causes.compactMap { $0["reason"].string })
        let message = error["message"].string ?? ""
        func gives(_ wanted: String...) -> Bool { !reasons.isDisjoint(with: wanted) }
        if gives("quotaExceeded", "dailyLimitExceeded") || message.contains("per day") { return .quotaSpent }
        if gives("rateLimitExceeded") || response.status == 429 { return .throttled }
        if gives("accessNotConfigured", "SERVICE_DISABLED") { return .switchedOff }
        if gives("keyInvalid", "keyExpired", "API_KEY_INVALID") || message.hasPrefix("API key") { return .badKey }
        return response.status == 403 && error != .null ? .forbidden : nil
    }

    /// In Shelf's own words, because the service's can quote the key.
    private static func failure(_ refusal: Refusal) -> Failure {
        let (reason, remedy) =
            switch refusal {
            case .badKey: ("the API key is not valid", "Check it, and set it again with `config youtube-key KEY`.")
            case .switchedOff:
                (
                    "the YouTube Data API is not switched on for the key's project",
                    "Switch it on at https://console.cloud.google.com, under APIs & Services."
                )
            case .quotaSpent: ("the key's quota for today is spent", "Try again after midnight, Pacific Time.")
            case .throttled: ("it is getting too many requests", "Wait a minute and try again.")
            case .forbidden:
                ("the API key was refused (HTTP 403)", "Check its restrictions at https://console.cloud.google.com.")
            }
        return Failure(.network, action, because: reason, remedy: remedy)
    }

    private static func draft(_ result: JSON) -> Draft? {
        let snippet = result["snippet"]
        guard let id = result["id"]["videoId"].identifier, let title = snippet["title"].string else { return nil }
        let video = Video(
            url: "https://www.youtube.com/watch?v=\(id)",
            channel: snippet["channelTitle"].string?.decodingHTMLEntities ?? "",
            description: snippet["description"].string?.decodingHTMLEntities ?? "",
            published: snippet["publishedAt"].string.flatMap(Timestamp.init(parsing:)))
        var item = Item(title: title.decodingHTMLEntities, content: .video(video))
        item.picture.url =
            ["high", "medium", "default"].compactMap { snippet["thumbnails"][$0]["url"].webAddress }.first
        return (try? item.validated()).map { Draft($0, origin: Origin(source: source, key: id)) }
    }
}
