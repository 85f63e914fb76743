import Support
import TextTools

/// A URL, or a reference to one, in the parts of RFC 3986. Nothing is normalised but the case of scheme and host.
///
///     scheme://user:password@host:port/path?query#fragment
///              └────── authority ────┘     └── ending ───┘
package struct Address: Equatable, Sendable {
    /// In lower case. Empty in a relative reference.
    package let scheme: String
    /// Nil if there is no `//`.
    package let authority: Substring?
    /// With its escapes.
    package let path: Substring
    package let ending: Substring

    /// Nil unless the text has the form `scheme://host…`.
    package init?(_ text: String) {
        self.init(reference: text)
        guard !scheme.isEmpty, !writtenHost.isEmpty,
            !Substring(place).unicodeScalars.contains(where: {
                ($0 <= " " || !$0.isASCII) && $0.properties.isWhitespace
            })
        else { return nil }
    }

    /// Any text is a reference, if only to a relative path.
    package init(reference text: String) {
        var rest: Substring.UTF8View = text[...].utf8
        let name: Substring.UTF8View = rest.prefix { $0.isASCIILetterOrDigit || "+-.".utf8.contains($0) }
        if name.first?.isLetter == true && rest[name.endIndex...].first?.equals(":") == true {
            scheme = Substring(name).lowercased()
            rest = rest[name.endIndex...].dropFirst()
        } else {
            scheme = ""
        }
        if rest.starts(with: "//".utf8) {
            let whole: Substring.UTF8View = rest.dropFirst(2).prefix { !"/?#".utf8.contains($0) }
            authority = Substring(whole)
            rest = rest[whole.endIndex...]
        } else {
            authority = nil
        }
        let steps: Substring.UTF8View = rest.prefix { !$0.equals("?") && !$0.equals("#") }
        path = Substring(steps)
        ending = Substring(rest[steps.endIndex...])
    }

    /// In lower case, and without the brackets of an IPv6 address.
    package var host: String { Substring(writtenHost).lowercased() }

    /// As it is written, which may be no number. Nil if it is left out.
    package var port: String? {
        String(Substring(place[writtenHost.endIndex...].drop { !$0.equals(":") }.dropFirst())).nonEmpty
    }

    package var hasCredentials: Bool { credentials != nil }
    package var user: String? { credential(0) }
    package var password: String? { credential(1) }

    /// Whether a secret that is meant for this address may also go to the other: same scheme, user, host and port.
    package func hasSameOrigin(as other: Address) -> Bool {
        scheme == other.scheme
            && (authority ?? "").lowercased().utf8.elementsEqual(
                (other.authority ?? "").lowercased().utf8)
    }

    /// The text with `***` for any password in it, for messages.
    package static func withoutPassword(_ text: String) -> String {
        guard let address = Address(text), address.hasCredentials, let authority = address.authority?.utf8,
            let end = authority.lastIndex(of: UInt8(ascii: "@"))
        else { return text }
        // A user without a password may be a token.
        let start: String.Index =
            authority[..<end].firstIndex(of: UInt8(ascii: ":")).map(authority.index(after:)) ?? authority.startIndex
        return String(Substring(text.utf8[..<start])) + "***" + Substring(text.utf8[end...])
    }

    /// The authority up to any backslash, which players and browsers take for a slash.
    private var server: Substring.UTF8View { (authority ?? "").utf8.prefix { !$0.equals("\\") } }

    private var credentials: Substring.UTF8View? { server.lastIndex(of: UInt8(ascii: "@")).map { server[..<$0] } }

    /// The host and the port.
    private var place: Substring.UTF8View { credentials.map { server[$0.endIndex...].dropFirst() } ?? server }

    private var writtenHost: Substring.UTF8View {
        let place: Substring.UTF8View = place
        return place.first?.equals("[") == true
            ? place.dropFirst().prefix { !$0.equals("]") } : place.prefix { !$0.equals(":") }
    }

    private func credential(_ position: Int) -> String? {
        credentials?.split(separator: UInt8(ascii: ":"), maxSplits: 1, omittingEmptySubsequences: false)[safe: position]
            .flatMap { String(Substring($0)).percentDecoded.nonEmpty }
    }
}
