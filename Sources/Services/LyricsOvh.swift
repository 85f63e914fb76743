import Model
import Support
import TextTools

/// Plain lyrics from lyrics.ovh, which matches loosely and never says which song it found.
package struct LyricsOvh: Sendable {
    private let endpoint: Endpoint
    private let http: HTTPClient

    package init(settings: Settings, http: HTTPClient = HTTPClient()) {
        endpoint = Endpoint(settings[.lyricsOvhURL] ?? "https://api.lyrics.ovh")
        self.http = http
    }

    /// Nil means "not found"; a service that is down throws.
    package func lyrics(artist: String, title: String) throws(Failure) -> String? {
        guard let artist = artist.singleLine.nonEmpty, let title = title.singleLine.nonEmpty else { return nil }
        // In a path these are steps, however they are escaped.
        guard Set([artist, title]).isDisjoint(with: [".", ".."]) else { return nil }
        return try Failure.naming("get lyrics from lyrics.ovh") {
            let response = try http.get(endpoint.url(["v1", artist, title]))
            // The 400 is for names such as "Unknown". A proxy that unescapes a slash causes a 404 that is not JSON.
            if [400, 404].contains(response.status) && response.json["error"] != .null { return nil }
            if response.status == 404 && (artist + title).contains("/") { return nil }
            let text = try response.decoded { $0["lyrics"].string }
            try SizeLimit.lyrics.check(text.utf8.count, reading: "the lyrics")
            return Self.tidied(text).nonEmpty
        }
    }

    private static func tidied(_ text: String) -> String {
        var lines = text.tidyLines.lines[...]
        if lines.first?.hasPrefix("Paroles de la chanson ") == true { lines = lines.dropFirst().drop(while: \.isEmpty) }
        let verses = lines.split(whereSeparator: \.isEmpty)
        // With a blank line after every line, only a longer gap ends a verse.
        guard verses.count >= 4 && verses.allSatisfy({ $0.count == 1 }) else {
            return verses.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")
        }
        var tidy = ""
        var previousEnd: Int?
        for verse in verses {
            if let previousEnd { tidy += verse.startIndex - previousEnd > 1 ? "\n\n" : "\n" }
            tidy += verse.joined()
            previousEnd = verse.endIndex
        }
        return tidy
    }
}
