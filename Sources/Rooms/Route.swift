import Support

/// One way to a broker. Connecting without blocking, libmosquitto tries only a host's first address, so the others
/// are tried here.
struct Route: Equatable {
    let host: String
    /// Binding to this leaves libmosquitto only the addresses of one family.
    var localAddress: String?

    static func all(to broker: BrokerAddress, within seconds: Double) throws(Failure) -> [Route] {
        // Systems differ in which of the two they call localhost.
        let loopback: [String] = broker.host.lowercased() == "localhost" ? ["127.0.0.1", "::1"] : []
        let numbers: [String] = try (HostLookup.addresses(of: broker.host, within: seconds) + loopback).uniqued()
        guard broker.isSecure else { return numbers.map { Route(host: $0) } }
        // The certificate is checked against what libmosquitto is given, so that must stay the name.
        return numbers.map { $0.contains(":") ? "::" : "0.0.0.0" }.uniqued().map {
            Route(host: broker.host, localAddress: $0)
        }
    }
}
