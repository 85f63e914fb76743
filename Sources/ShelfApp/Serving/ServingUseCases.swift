import LibraryStore
import Model
import Support
import TextTools

/// What a server is started with.
package struct ServingPlan: Sendable {
    package let folder: LibraryFolder
    package let port: Int
    package let isOnLAN: Bool
    /// In PEM.
    package let identity: (certificate: String, key: String)?

    /// Where others find a server that listens on that port.
    package func address(port: Int) -> String {
        "\(identity == nil ? "http" : "https")://\((isOnLAN ? Network.ownAddress : nil) ?? "127.0.0.1"):\(port)"
    }
}

/// How one front end holds another, which it cannot import. It serves until it is dropped.
package protocol RunningServer: AnyObject {
    var port: Int { get }
}

package struct ServingUseCases {
    package static let usualPort: Int = 8421
    /// None is easily taken for another.
    private static let passwordLetters: [Character] = Array("abcdefghjkmnpqrstuvwxyz23456789")
    private static let pemLimit: SizeLimit = SizeLimit(megabytes: 1, subject: "a certificate or a key")

    let session: Session

    /// Makes the password if there is none. The library is opened first, so that an upgrade shows its progress here.
    package func plan(port: Int, isOnLAN: Bool, identity: (certificate: Path, key: Path)?) throws -> ServingPlan {
        let texts: (String, String)? = try identity.map {
            (try Self.pem($0.certificate, holding: "CERTIFICATE"), try Self.pem($0.key, holding: "PRIVATE KEY"))
        }
        _ = try session.library
        _ = try password()
        return ServingPlan(folder: session.folder, port: port, isOnLAN: isOnLAN, identity: texts)
    }

    /// The present one, which is made if there is none.
    package func password() throws -> String {
        var settings: Settings = try session.settings
        if let known = settings[.servePassword]?.nonEmpty { return known }
        let groups: [String] = (0..<3).map { _ in
            String((0..<4).compactMap { _ in Self.passwordLetters.randomElement() })
        }
        let made: String = groups.joined(separator: "-")
        try settings.set(.servePassword, to: made)
        do {
            try settings.save(in: session.folder)
        } catch {
            throw Failure(
                .file, "keep a password for the server", because: Failure(error).reason,
                remedy: "Give one in the variable \(Setting.servePassword.variable).")
        }
        return made
    }

    private static func pem(_ file: Path, holding label: String) throws -> String {
        let text: String = String(decoding: try file.read(limit: pemLimit), as: UTF8.self)
        guard text.contains(label + "-----") else {
            throw Failure(
                .invalid, "use \(file)", because: "it holds no \(label.lowercased()) in PEM",
                remedy: "Give the file that has a line ending in \(label)-----.")
        }
        return text
    }
}
