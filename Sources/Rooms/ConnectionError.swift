import Support

/// Why there is no connection to a broker. The texts are libmosquitto's, and are only shown.
enum ConnectionError {
    case unauthorised
    case tls(String)
    case transport(String)
    case silent, unknownHost, turnedAway

    /// Such a reason says more than a failure at another of the host's addresses.
    var isFromBroker: Bool {
        switch self {
        case .unauthorised, .tls, .turnedAway: true
        case .transport, .silent, .unknownHost: false
        }
    }

    func failure(at address: BrokerAddress) -> Failure {
        let action: String = "connect to the broker at \(address.place)"
        let checkAddress: String = "Check the address, and that the room or the broker is still running."
        return switch self {
        case .unauthorised:
            Failure(
                .locked, action, because: address.password == nil ? "it needs a password" : "the password is wrong",
                remedy: "Use the whole address that the DJ was given, or check `config broker`.")
        case .tls(let detail):
            Failure(
                .network, action, because: "its certificate could not be verified (\(Self.clause(detail)))",
                remedy: "For a private authority, name its certificate in SSL_CERT_FILE.")
        case .transport(let detail): Failure(.network, action, because: Self.clause(detail), remedy: checkAddress)
        case .unknownHost:
            Failure(
                .network, action, because: "no address was found for that name",
                remedy: "Check its spelling, and your network.")
        case .turnedAway:
            Failure(
                .network, action, because: "it turned the connection down",
                remedy: "Try again later, and check that it allows MQTT 3.1.1.")
        case .silent: Failure(.network, action, because: "it does not answer", remedy: checkAddress)
        }
    }

    static func unreadable(at address: BrokerAddress) -> Failure {
        Failure(
            .locked, "read the rooms at \(address.place)", because: "the broker refuses the subscription",
            remedy: "Give `config broker` an account that may read shelf/#.")
    }

    private static func clause(_ sentence: String) -> String { String(sentence.lowercased().prefix { $0 != "." }) }
}
