import Support

/// Why there is no connection to a broker. The texts are libmosquitto's, and are only shown.
enum ConnectionError {
    case unauthorised
    case tls(String)
    case transport(String)
    case silent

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
        case .silent: Failure(.network, action, because: "it does not answer", remedy: checkAddress)
        }
    }

    private static func clause(_ sentence: String) -> String { String(sentence.lowercased().prefix { $0 != "." }) }
}
