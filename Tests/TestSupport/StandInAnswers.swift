import Foundation
import Support

/// How each service answers, quirks included.
extension StandInServices.Catalogue {
    typealias Request = StandInServer.Request
    typealias Response = StandInServer.Response

    package func answer(_ request: StandInServer.Request) -> StandInServer.Response {
        guard let service = StandInServices.Service(asked: request) else {
            return files[request.path] ?? Response(status: 404)
        }
        if let fault = faults[service] { return fault }
        return switch service {
        case .radio: radio(request)
        case .lrclib: lrclib(request)
        case .lyricsOvh: lyricsOvh(request)
        case .itunes: itunes(request)
        case .youtube: youtube(request)
        }
    }

    private func radio(_ request: Request) -> Response {
        let parts = request.parts
        let query = request.query
        let listed = stations.filter { !$0.isBroken || query["hidebroken"] != "true" }
        let found: [StandInServices.Station]
        switch (parts[safe: 1], parts[safe: 2], parts[safe: 3]) {
        case ("tags", let part, nil):
            let tags = listed.flatMap { $0.tags.components(separatedBy: ",") }.filter { like($0, part ?? "") }
            let rows = Dictionary(grouping: tags) { $0 }.map { name, uses -> JSON in
                ["name": JSON(name), "stationcount": JSON(uses.count)]
            }
            return page(of: rows, query)
        case ("url", let uuid?, nil):
            guard let station = stations.first(where: { $0.uuid == uuid }) else { return Response(status: 404) }
            return .json(["ok": JSON(!station.isBroken), "stationuuid": JSON(uuid), "url": JSON(station.stream)])
        case ("stations", "bytagexact", let tag?):
            found = listed.filter { like(",\($0.tags.lowercased()),", ",\(tag.lowercased()),") }
        case ("stations", "search", nil):
            found = listed.filter { like($0.name.lowercased(), query["name"]?.lowercased() ?? "") }
        case ("stations", "byuuid", let uuid):
            found = stations.filter { (uuid ?? query["uuids"] ?? "").components(separatedBy: ",").contains($0.uuid) }
        default: return Response(status: 404)
        }
        let rows = found.map { station -> JSON in
            [
                "stationuuid": JSON(station.uuid), "serveruuid": .null, "name": JSON(station.name),
                "url": JSON(station.submitted ?? station.stream), "url_resolved": JSON(station.stream),
                "homepage": "", "favicon": JSON(station.favicon), "tags": JSON(station.tags), "country": "Portugal",
                "language": "portuguese,english", "codec": "MP3", "bitrate": .integer(128),
                "lastcheckok": .integer(station.isBroken ? 0 : 1), "clickcount": JSON(station.clicks),
            ]
        }
        return page(of: rows, query)
    }

    private func page(of rows: [JSON], _ query: [String: String]) -> Response {
        let order = query["order"] ?? "name"
        let sorted = rows.sorted { ($0[order].int ?? 0, $0["name"].text) < ($1[order].int ?? 0, $1["name"].text) }
        let rest = (query["reverse"] == "true" ? sorted.reversed() : sorted).dropFirst(number(query["offset"]) ?? 0)
        return .json(.array(Array(rest.prefix(number(query["limit"]) ?? 100_000))))
    }

    private func lrclib(_ request: Request) -> Response {
        let query = request.query
        let artist = query["artist_name"] ?? ""
        let title = query["track_name"] ?? ""
        func record(_ song: StandInServices.Song) -> JSON {
            [
                "id": .integer(4021), "trackName": JSON(song.title), "artistName": JSON(song.artist),
                "albumName": JSON(song.album), "duration": JSON(song.duration),
                "instrumental": JSON(song.isInstrumental), "plainLyrics": JSON(song.plain),
                "syncedLyrics": JSON(song.synced),
            ]
        }
        if request.path == "/api/search" {
            let found = lyrics.filter { !title.isEmpty && has($0.title, title) && has($0.artist, artist) }
            return .json(.array(found.prefix(20).map(record)))
        }
        let duration = query["duration"].map { Double($0) ?? 0 }
        guard !artist.isEmpty, !title.isEmpty, (1...3600).contains(duration ?? 1) else {
            return .json(["name": "ValidationError", "statusCode": .integer(400)], status: 400)
        }
        let found = lyrics.first { song in
            words(song.artist) == words(artist) && words(song.title) == words(title)
                && query["album_name"]?.nonEmpty.map { words($0) == words(song.album ?? "") } ?? true
                && duration.map { abs($0 - (song.duration ?? -9)) <= 2 } ?? true
        }
        return found.map { .json(record($0)) } ?? .json(["name": "TrackNotFound"], status: 404)
    }

    private func lyricsOvh(_ request: Request) -> Response {
        let names = request.parts.dropFirst().map { $0.lowercased() }
        guard names.count == 2 else { return .webPage(status: 404) }
        guard Set(names).isDisjoint(with: ["artist", "title", "unknown", "undefined", "null", "no song playing", "_"])
        else { return .json(["error": "Invalid artist or title"], status: 400) }
        let found = scrapedLyrics.first { [words($0.artist), words($0.title)] == names.map(words) }
        return found.map { .json(["lyrics": JSON($0.plain)]) } ?? .json(["error": "No lyrics found"], status: 404)
    }

    private func itunes(_ request: Request) -> Response {
        let term = request.query["term"] ?? ""
        let found = tracks.filter { !term.isEmpty && has("\($0.artist) \($0.title) \($0.album ?? "")", term) }
        let results = found.prefix(number(request.query["limit"]) ?? 50).map { track -> JSON in
            let fields: JSON = [
                "wrapperType": "track", "kind": "song", "trackId": JSON(track.id), "artistName": JSON(track.artist),
                "trackName": JSON(track.title), "collectionName": JSON(track.album),
                "trackTimeMillis": JSON(track.milliseconds), "previewUrl": JSON(track.preview),
                "trackViewUrl": JSON("http://\(request.headers["host"] ?? "")/store/\(track.id)"),
            ]
            return .object((fields.members ?? []).filter { $0.value != .null })
        }
        let reply: JSON = ["resultCount": JSON(results.count), "results": .array(results)]
        return .text("\n\n\n" + reply.text, type: "text/javascript; charset=utf-8")
    }

    private func youtube(_ request: Request) -> Response {
        func refusal(_ status: Int, _ reason: String, _ message: String) -> Response {
            .json(["error": ["message": JSON(message), "errors": [["reason": JSON(reason)]]]], status: status)
        }
        func escaped(_ text: String) -> JSON { JSON(text.replacing("&", with: "&amp;").replacing("'", with: "&#39;")) }
        guard let key = request.headers["x-goog-api-key"] else { return refusal(403, "forbidden", "No key.") }
        guard key == youtubeKey else { return refusal(400, "badRequest", "API key not valid: \(key)") }
        guard isYouTubeSwitchedOn else { return refusal(403, "accessNotConfigured", "The API is off.") }
        guard !isQuotaSpent else { return refusal(429, "rateLimitExceeded", "Over 'Search Queries per day'.") }
        let found = videos.filter { has("\($0.title) \($0.channel)", request.query["q"] ?? "") }
        let start = number(request.query["pageToken"]?.filter(\.isNumber)) ?? 0
        let end = start + min(number(request.query["maxResults"]) ?? 5, 50)
        let items = found.prefix(end).dropFirst(start).map { video -> JSON in
            let thumbnail = video.thumbnail ?? "http://\(request.headers["host"] ?? "")/thumbnails/\(video.id).jpg"
            let snippet: JSON = [
                "publishedAt": "2021-03-04T05:06:07.000Z", "title": escaped(video.title), "description": "",
                "channelTitle": escaped(video.channel), "thumbnails": ["default": ["url": JSON(thumbnail)]],
            ]
            return ["id": ["kind": "youtube#video", "videoId": JSON(video.id)], "snippet": snippet]
        }
        let channel: JSON = ["id": ["kind": "youtube#channel", "channelId": "UC0"], "snippet": ["title": "A channel"]]
        let reply: JSON = ["items": .array(items.isEmpty ? [] : items + [channel])]
        return .json(end < found.count ? reply.adding(["nextPageToken": JSON("PAGE\(end)")]) : reply)
    }

    private func number(_ text: String?) -> Int? { text.flatMap { UInt32($0) }.map { Int($0) } }

    private func words(_ text: String) -> [Substring] {
        text.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil).replacing("'", with: "")
            .split { $0.isASCII && !$0.isLetter && !$0.isNumber }
    }

    private func has(_ text: String, _ wanted: String) -> Bool { Set(words(wanted)).isSubset(of: words(text)) }

    /// SQL's `LIKE '%part%'`.
    private func like(_ text: String, _ part: String) -> Bool {
        let pattern = part.map { $0 == "%" ? "*" : $0 == "_" ? "?" : "*?[\\".contains($0) ? "\\\($0)" : "\($0)" }
        return fnmatch("*\(pattern.joined())*", text, 0) == 0
    }
}
