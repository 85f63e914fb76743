import CCurl
import Support

/// Runs exchanges side by side on the calling thread.
final class ExchangePool {
    typealias Finished = (exchange: Exchange, outcome: Exchange.Outcome)

    /// How long Ctrl-C can go unnoticed.
    private static let pollMilliseconds: Int32 = 50

    private let curl: Curl
    private let handle: UnsafeMutableRawPointer
    private var running: [Exchange] = []

    init() throws(Failure) {
        curl = try Curl.load()
        guard let handle = curl.curl_multi_init() else { throw Curl.unavailable("out of memory") }
        self.handle = handle
    }

    deinit {
        for exchange in running { remove(exchange) }
        _ = curl.curl_multi_cleanup(handle)
    }

    func start(_ exchange: Exchange) {
        running.append(exchange)
        _ = curl.curl_multi_add_handle(handle, exchange.handle)
    }

    /// Works for a moment, and gives the exchanges that ended in it.
    func advance() throws(Failure) -> [Finished] {
        try Cancellation.check()
        let began = Deadline.now
        var count: Int32 = 0
        _ = curl.curl_multi_poll(handle, nil, 0, Self.pollMilliseconds, nil)
        _ = curl.curl_multi_perform(handle, &count)
        var finished: [Finished] = []
        while let message = curl.curl_multi_info_read(handle, &count)?.pointee {
            guard let exchange = running.first(where: { $0.handle == message.easy_handle }) else { continue }
            remove(exchange)
            if let outcome = exchange.outcome(of: message.data.result) {
                finished.append((exchange, outcome))
            } else {
                start(exchange)
            }
        }
        for exchange in running {
            guard let trouble = exchange.lateness(afterWaiting: Deadline.now - began) else { continue }
            remove(exchange)
            finished.append((exchange, .failed(trouble)))
        }
        return finished
    }

    func run(_ exchange: Exchange) throws(Failure) -> Exchange.Outcome {
        start(exchange)
        while true {
            if let finished = try advance().first { return finished.outcome }
        }
    }

    private func remove(_ exchange: Exchange) {
        _ = curl.curl_multi_remove_handle(handle, exchange.handle)
        running.removeAll { $0 === exchange }
    }
}
