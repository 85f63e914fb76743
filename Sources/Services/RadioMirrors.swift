import Support

/// Finds the servers of Radio Browser, and tries them in turn.
package struct RadioMirrors: Sendable {
    package static let standard: RadioMirrors = RadioMirrors(
        discovery: "https://all.api.radio-browser.info", scheme: "https")
    private static let keptSeconds: Int = 86_400

    private let discovery: String
    private let scheme: String

    /// `discovery` lists the mirrors' names, and `scheme` is put before each.
    package init(discovery: String, scheme: String) {
        self.discovery = discovery
        self.scheme = scheme
    }

    /// The first answer. The mirror that gave it is asked first from then on, which keeps pages consistent.
    func ask<Value>(
        http: HTTPClient, cache: Path, timeLimit: Double, _ request: (Endpoint, _ timeLimit: Double) throws -> Value
    ) throws -> Value {
        let deadline = Deadline(in: timeLimit)
        let share = http.timeLimit / 3
        let file = cache.appending("radio-mirrors.json")
        let (names, found) = try list(keptIn: file, http: http, timeLimit: min(share, timeLimit / 2))
        var failure = HTTPError.timedOut.failure(at: discovery)
        for name in names where !deadline.hasPassed {
            let seconds = name == names.last ? deadline.remaining : min(share, deadline.remaining)
            switch try Failure.catching({ try request(Endpoint("\(scheme)://\(name)"), seconds) }) {
            case .success(let value):
                try? keep(([name] + names).uniqued(), found: found, in: file)
                return value
            case .failure(let cause): failure = cause
            }
        }
        try? file.remove()
        throw failure
    }

    private func list(keptIn file: Path, http: HTTPClient, timeLimit: Double) throws -> (names: [String], found: Int) {
        let now = Timestamp.now.seconds
        let saved = (try? JSON(parsing: file.read(limit: .line))) ?? .null
        let kept = saved["names"].strings.filter(Self.isHost)
        let found = saved["found"].int ?? 0
        if !kept.isEmpty && (now - Self.keptSeconds...now).contains(found) { return (kept, found) }
        do {
            let response = try http.get(Endpoint(discovery).url(["json", "servers"]), timeLimit: timeLimit)
            let names = try response.decoded { $0.array?.compactMap { $0["name"].string }.filter(Self.isHost).nonEmpty }
            return (Array(names.uniqued().shuffled().prefix(10)), now)
        } catch {
            if error.kind == .cancelled || kept.isEmpty { throw error }
            return (kept, found)
        }
    }

    private func keep(_ names: [String], found: Int, in file: Path) throws {
        let saved: JSON = ["names": JSON(names), "found": JSON(found)]
        try file.parent.createFolder()
        try file.replaceQuickly(with: Array(saved.text.utf8))
    }

    private static func isHost(_ name: String) -> Bool {
        !name.isEmpty && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || ".-:".contains($0)) }
    }
}
