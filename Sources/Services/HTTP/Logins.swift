import Model
import Support

/// The user names and passwords that lists were imported with, for the links in them.
///
/// They have a private file, which is in no export or backup. Only a relative link has its list's login in the item.
package struct Logins {
    private let file: Path
    /// By scheme, host and port.
    private var saved: [String: String]

    package init(in folder: LibraryFolder) throws {
        file = folder.path.appending("logins.json")
        guard file.exists else {
            saved = [:]
            return
        }
        let bytes: [UInt8] = try file.read(limit: .line)
        guard let json = try? JSON(parsing: bytes), json.members != nil else {
            throw Failure(
                .invalid, "read \(file)", because: "it is not a JSON object",
                remedy: "Delete it, and import again the lists that need a password.")
        }
        saved = json.stringMap
    }

    /// Keeps the login of an address, if it has one.
    package static func remember(_ url: String, in folder: LibraryFolder) throws {
        guard let address = Address(url), let login = address.login else { return }
        var logins: Logins = try Logins(in: folder)
        guard logins.saved.updateValue(login, forKey: address.serverKey) != login else { return }
        try logins.file.writeAtomically(JSON(logins.saved).text.utf8, permissions: 0o600)
    }

    /// The address with the login of its own server, if there is one.
    package func signing(_ url: String) -> String {
        guard let address = Address(url), let login = saved[address.serverKey] else { return url }
        return address.signed(with: login)
    }
}
