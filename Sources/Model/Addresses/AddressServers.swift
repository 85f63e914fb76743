import Support

/// Which server an address names, and who signs in there.
extension Address {
    /// The scheme, host and port, the same however they are written: `https://example.org:443`.
    package var serverKey: String {
        let usualPort: String = scheme == "https" ? "443" : scheme == "http" ? "80" : ""
        return "\(scheme)://\(host):\(port ?? usualPort)"
    }

    /// `user:password`, with its escapes.
    package var login: String? {
        guard hasCredentials, let whole = authority?.utf8, let end = whole.lastIndex(of: UInt8(ascii: "@")) else {
            return nil
        }
        return String(Substring(whole[..<end]))
    }

    /// The whole address with that login, unless it has one of its own.
    package func signed(with login: String?) -> String {
        // Programs disagree on which host follows a backslash, so such an address is trusted with nothing.
        let takesLogin: Bool = !hasCredentials && authority?.utf8.contains(UInt8(ascii: "\\")) == false
        let start: String = login.flatMap { takesLogin ? $0 + "@" : nil } ?? ""
        return "\(scheme)://\(start)\(authority ?? "")\(path)\(ending)"
    }

    /// The text without any user name and password.
    package static func withoutLogin(_ text: String) -> String {
        guard let address = Address(text), let login = address.login, let authority = address.authority else {
            return text
        }
        let server: Substring = Substring(authority.utf8.dropFirst(login.utf8.count + 1))
        return "\(address.scheme)://\(server)\(address.path)\(address.ending)"
    }

    /// The text with its scheme in lower case, which is the only one that some programs know.
    package static func withPlainScheme(_ text: String) -> String { Address(text)?.signed(with: nil) ?? text }
}
