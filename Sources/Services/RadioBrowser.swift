import Model
import Support
import TextTools

/// The Radio Browser directory. Lists have the most popular first, and leave out broken stations.
package struct RadioBrowser: Sendable {
    package static let source: String = "radio-browser"
    private static let action: String = "ask Radio Browser"
    private static let largestPage: Int = 10_000
    private static let uuidsPerRequest: Int = 100
    private static let countingSeconds: Double = 3

    private let chosenServer: Endpoint?
    private let mirrors: RadioMirrors
    private let cache: Path
    private let http: HTTPClient

    package init(
        settings: Settings, cache: Path, http: HTTPClient = HTTPClient(), mirrors: RadioMirrors = .standard
    ) {
        chosenServer = settings[.radioURL].map(Endpoint.init)
        self.mirrors = mirrors
        self.cache = cache
        self.http = http
    }

    package func tags(
        containing text: String?, limit: Int, cursor: String? = nil
    ) throws(Failure) -> ResultPage<LabelCount> {
        // The directory keeps tags in lower case, and compares this part exactly.
        let part = text?.singleLine.lowercased().nonEmpty
        let path = ["tags"] + (part.map { [$0] } ?? [])
        return try page(path, order: "stationcount", limit: limit, cursor: cursor, key: "name") { tag in
            guard let name = tag["name"].name, let count = tag["stationcount"].positiveInteger,
                Self.matches(name, literally: part ?? "")
            else { return nil }
            return LabelCount(name: name, count: count)
        }
    }

    /// The stations that have this whole tag.
    package func stations(tagged tag: String, limit: Int, cursor: String? = nil) throws(Failure) -> ResultPage<Draft> {
        guard let tag = tag.singleLine.lowercased().nonEmpty else { return ResultPage() }
        return try page(["stations", "bytagexact", tag], limit: limit, cursor: cursor) {
            Self.matches($0["tags"].string ?? "", literally: tag) ? Self.draft($0) : nil
        }
    }

    package func stations(named name: String, limit: Int, cursor: String? = nil) throws(Failure) -> ResultPage<Draft> {
        guard let name = name.singleLine.nonEmpty else { return ResultPage() }
        return try page(["stations", "search"], name: name, limit: limit, cursor: cursor) {
            Self.matches($0["name"].string ?? "", literally: name) ? Self.draft($0) : nil
        }
    }

    /// The present stream address of each station that the directory still knows.
    package func addresses(of uuids: [String]) throws(Failure) -> [String: String] {
        var addresses: [String: String] = [:]
        for chunk in uuids.uniqued().chunks(of: Self.uuidsPerRequest) {
            let stations = try list { $0.url(["json", "stations", "byuuid"], ["uuids": chunk.joined(separator: ",")]) }
            for station in stations {
                guard let uuid = station["stationuuid"].string, chunk.contains(uuid) else { continue }
                addresses[uuid] = Self.address(of: station)
            }
        }
        return addresses
    }

    /// Tells the directory that a station is played, as it asks. Gives the present address, if it has one.
    package func countPlay(of uuid: String) throws(Failure) -> String? {
        try ask(timeLimit: min(Self.countingSeconds, http.timeLimit)) { server, seconds in
            let response = try http.get(server.url(["json", "url", uuid]), timeLimit: seconds) { _ in false }
            if response.status == 404 { return nil }
            return try response.decoded { $0.members == nil ? nil : $0 }["url"].streamAddress
        }
    }

    /// A cursor is an offset and digests of the last entries shown, because ties can make pages overlap.
    private func page<Entry>(
        _ path: [String], name: String? = nil, order: String = "clickcount", limit: Int, cursor: String?,
        key: String = "stationuuid", decode: (JSON) -> Entry?
    ) throws(Failure) -> ResultPage<Entry> {
        let parts = (cursor ?? "").split(separator: ",").map(String.init)
        let offset = (parts.first.flatMap { Int($0) } ?? 0).clamped(to: 0...100_000_000)
        let limit = limit.clamped(to: 1...Self.largestPage)
        // One more than is shown tells whether another page follows.
        let results = try list { server in
            server.url(
                ["json"] + path,
                [
                    "name": name, "order": order, "reverse": "true", "hidebroken": "true", "offset": String(offset),
                    "limit": String(limit + 1),
                ])
        }
        let digests = results.prefix(limit).map { String(Digest.of($0[key].text).prefix(8)) }
        var seen = Set(parts.dropFirst())
        let entries = zip(results, digests).compactMap { seen.insert($1).inserted ? decode($0) : nil }
        let next = [String(offset + limit)] + (parts.dropFirst() + digests).suffix(100)
        return ResultPage(entries: entries, next: results.count > limit ? next.joined(separator: ",") : nil)
    }

    private func list(at url: (Endpoint) -> String) throws(Failure) -> [JSON] {
        try ask(timeLimit: http.timeLimit) { try http.get(url($0), timeLimit: $1).decoded(\.array) }
    }

    private func ask<Value>(timeLimit: Double, _ request: (Endpoint, Double) throws -> Value) throws(Failure) -> Value {
        try Failure.naming(Self.action) {
            if let chosenServer { return try request(chosenServer, timeLimit) }
            return try mirrors.ask(http: http, cache: cache, timeLimit: timeLimit, request)
        }
    }

    /// The directory takes `%` and `_` as wildcards, so what it found for them is checked.
    private static func matches(_ text: String, literally term: String) -> Bool {
        !term.contains(where: "%_".contains) || text.singleLine.folded.contains(term.folded)
    }

    private static func address(of station: JSON) -> String? {
        station["url_resolved"].streamAddress ?? station["url"].streamAddress
    }

    private static func draft(_ station: JSON) -> Draft? {
        guard let uuid = station["stationuuid"].identifier, let name = station["name"].name,
            let url = address(of: station)
        else { return nil }
        let details: [String: String?] = [
            "country": station["country"].name ?? station["countrycode"].name,
            "language": station["language"].name.map { Item.split(tags: $0).joined(separator: ", ") },
            "codec": station["codec"].name.flatMap { $0 == "UNKNOWN" ? nil : $0 },
            "bitrate": station["bitrate"].positiveInteger.map { String($0) },
            "homepage": station["homepage"].webAddress,
        ]
        var item = Item(
            title: name, content: .station(Station(url: url, mirrors: station["url"].streamAddress.map { [$0] } ?? [])),
            tags: Item.split(tags: station["tags"].string ?? ""), details: details.compactMapValues { $0 })
        item.picture.url = station["favicon"].webAddress
        return (try? item.validated()).map { Draft($0, origin: Origin(source: source, key: uuid)) }
    }
}
