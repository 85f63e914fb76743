import Support

package struct HTTPResponse: Sendable {
    package let status: Int
    package let body: [UInt8]
    /// Where the last redirect led.
    package let url: String
    /// By name in lower case.
    var headers: [String: String] = [:]

    var isSuccess: Bool { (200..<300).contains(status) }
}

extension SizeLimit {
    package static let reply: SizeLimit = SizeLimit(megabytes: 32, subject: "a reply")
}

/// GET over `http` and `https`, bounded in time and size. Any thread may use it. All times are in seconds.
package struct HTTPClient: Sendable {
    private static let longestRetryAfter: Double = 3
    private static let sampleSize: Int = 1024

    /// For one request, with its redirects and retries.
    let timeLimit: Double
    /// How long a download may wait for its next kilobyte.
    let stallLimit: Double
    /// The pause before each retry.
    private let backOff: [Double]

    package init(timeLimit: Double = 18, stallLimit: Double = 10, backOff: [Double] = [0.5, 1.5]) {
        self.timeLimit = timeLimit
        self.stallLimit = stallLimit
        self.backOff = backOff
    }

    /// The reply, whatever its status. `headers` go to no other server than the one that `url` names.
    package func get(
        _ url: String, headers: [String: String] = [:], limit: SizeLimit = .reply, timeLimit: Double? = nil,
        retryingIf isBrief: (HTTPResponse) -> Bool = { HTTPClient.mayPass(status: $0.status) }
    ) throws(Failure) -> HTTPResponse {
        let deadline = Deadline(in: timeLimit ?? self.timeLimit)
        let request = Exchange.Request(url: url, privateHeaders: headers, acceptsCompression: true, deadline: deadline)
        let pool = try ExchangePool()
        var retries = 0
        while true {
            var body: [UInt8] = []
            var isSound: Bool = false
            let exchange = try Exchange(request) { exchange, bytes in
                // A station never ends, so only the time limit would stop it.
                if body.count < Self.sampleSize && exchange.status == 200 {
                    isSound = exchange.isSound(
                        startingWith: (body + bytes.prefix(Self.sampleSize)).prefix(Self.sampleSize))
                    if isSound { return false }
                }
                guard max(body.count + bytes.count, exchange.announcedSize ?? 0) <= limit.bytes else { return false }
                body += bytes
                return true
            }
            switch try pool.run(exchange) {
            case .complete: break
            case .stopped: throw exchange.failure(isSound ? .sound : .tooLarge(limit))
            case .failed(let trouble): throw exchange.failure(trouble)
            }
            let response = HTTPResponse(
                status: exchange.status, body: body, url: exchange.request.url, headers: exchange.headers)
            guard isBrief(response), let pause = pause(after: exchange, retries: retries), pause < deadline.remaining
            else { return response }
            try Cancellation.sleep(seconds: pause)
            retries += 1
        }
    }

    /// The reply, if its status is 2xx.
    package func fetch(
        _ url: String, limit: SizeLimit = .reply, timeLimit: Double? = nil
    ) throws(Failure) -> HTTPResponse {
        let response = try get(url, limit: limit, timeLimit: timeLimit)
        guard response.isSuccess else {
            throw HTTPError.status(response.status).failure(at: url, endingAt: response.url)
        }
        return response
    }

    /// The first `count` bytes or so, of what may never end.
    package func start(of url: String, count: Int) throws(Failure) -> [UInt8] {
        var body: [UInt8] = []
        let exchange = try Exchange(Exchange.Request(url: url, deadline: Deadline(in: timeLimit))) { _, bytes in
            body += bytes
            return body.count < count
        }
        if case .failed(let trouble) = try ExchangePool().run(exchange), body.isEmpty {
            throw exchange.failure(trouble)
        }
        guard (200..<300).contains(exchange.status) else { throw exchange.failure(.status(exchange.status)) }
        return body
    }

    /// Whether the same request may succeed in a moment.
    package static func mayPass(status: Int) -> Bool { status == 429 || status >= 500 }

    /// Nil when the retries are used up, or the server asks for a longer wait than a person would sit through.
    func pause(after exchange: Exchange, retries: Int) -> Double? {
        let asked: Double = RetryAfter.seconds(in: exchange.headers)
        return asked > Self.longestRetryAfter ? nil : backOff[safe: retries].map { max($0, asked) }
    }
}
