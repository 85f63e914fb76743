import Support
import TextTools

/// Keeps the requests to one service apart, and backs off when it says that they come too fast. Times are in seconds.
package final class Pacer {
    private static let longestInterval: Double = 10
    private static let replyLimit: SizeLimit = SizeLimit(megabytes: 8, subject: "a reply")

    /// Whether it is worth waiting minutes for the service, as it is when many books are asked about.
    package var isPatient: Bool = false
    /// Is told of a wait that the service asked for.
    package var onBackingOff: (Double) -> Void = { _ in }
    private var interval: Double
    /// How many times slower than its rate the service is asked, since it has refused.
    private var slowdown: Double = 1
    private var next: Deadline = Deadline(in: 0)

    /// Until then it has asked for a pause that is too long to sit through.
    private var closed: Deadline = Deadline(in: -1)
    private var lastStatus: Int = 0

    package init(interval: Double) { self.interval = interval }

    /// Whether the last request was given up because the service wants to be left alone.
    package var isTurnedAway: Bool { !closed.hasPassed || lastStatus == 429 }

    /// The reply, whatever its status, once the retries are used up.
    func get(_ url: String, by http: HTTPClient, limit: SizeLimit? = nil) throws(Failure) -> HTTPResponse {
        var retries: Int = 0
        while true {
            guard closed.hasPassed else {
                let trouble: String = lastStatus == 429 ? "is getting too many requests" : "has a fault"
                throw Failure(
                    .network, Failure.unnamedAction,
                    because: "the service \(trouble), and has asked for a pause (HTTP \(lastStatus))",
                    remedy: "Try again in \(Int((closed.remaining / 60).rounded(.up)).counted("minute")).")
            }
            try Cancellation.sleep(seconds: next.remaining)
            try Cancellation.check()
            // Counted from the reply, so that a slow connection cannot bring two requests closer at the server.
            defer { if next.remaining < gap { next = Deadline(in: gap) } }
            lastStatus = 0
            let response: HTTPResponse = try http.get(url, limit: limit ?? Self.replyLimit) { _ in false }
            lastStatus = response.status
            interval = Self.interval(statedIn: response.headers) ?? interval
            guard HTTPClient.mayPass(status: response.status) else { return response }
            let asked: Double = RetryAfter.seconds(in: response.headers)
            if asked > longestWait {
                closed = Deadline(in: asked)
                continue
            }
            // The wait holds for the next request too, if this one is given up.
            next = Deadline(in: asked)
            guard let pause = pause(after: response, retries: retries).map({ max($0, asked) }) else { return response }
            if response.status == 429 { slowdown = min(slowdown * 1.5, 8) }
            if response.status == 429 || asked > 0 { onBackingOff(max(pause, gap)) }
            next = Deadline(in: pause)
            retries += 1
        }
    }

    private var gap: Double { min(interval * slowdown, Self.longestInterval) }

    private var longestWait: Double { isPatient ? 120 : 5 }

    /// Nil once the retries are used up.
    private func pause(after response: HTTPResponse, retries: Int) -> Double? {
        let refused: [Double] = isPatient ? [2, 4, 8, 16, 32] : [1, 2]
        return (response.status == 429 ? refused : [1])[safe: retries]
    }

    /// Crossref says so many requests in so many seconds, as in `5` and `1s`.
    private static func interval(statedIn headers: [String: String]) -> Double? {
        guard let count = headers["x-rate-limit-limit"].flatMap({ Int($0) }), count > 0,
            let period = headers["x-rate-limit-interval"], let length = Int(period.prefix(while: \.isNumber)),
            length > 0,
            let unit = ["": 1.0, "s": 1, "m": 60][String(period.drop(while: \.isNumber))]
        else { return nil }
        return (Double(length) * unit / Double(count)).clamped(to: 0.02...longestInterval)
    }
}

/// One for each of the limits that the book services set.
package struct BookPacers {
    let openLibrary: Pacer = Pacer(interval: 1)
    let crossref: Pacer = Pacer(interval: 0.2)
    let coversByID: Pacer = Pacer(interval: 0.15)
    let coversByISBN: Pacer = Pacer(interval: 3)

    package init() {}

    package var all: [Pacer] { [openLibrary, crossref, coversByID, coversByISBN] }
}
