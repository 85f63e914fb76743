import Support

extension HTTPClient {
    /// Hands on what may never end, piece by piece, until it does end or stall, or `receive` returns false.
    package func stream(_ url: String, headers: [String: String] = [:], to receive: @escaping ([UInt8]) -> Bool)
        throws(Failure)
    {
        let exchange = try Exchange(Exchange.Request(url: url, headers: headers, stallLimit: stallLimit)) {
            $0.status == 200 && receive(Array($1))
        }
        if case .failed(let trouble) = try ExchangePool().run(exchange) { throw exchange.failure(trouble) }
        guard exchange.status == 200 else { throw exchange.failure(.status(exchange.status)) }
    }
}
