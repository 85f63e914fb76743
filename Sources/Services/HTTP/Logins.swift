import Model
import Support

/// The user names and passwords that lists were imported with, for the links in them.
///
/// They have a private file, which is in no export or backup. Items hold their addresses without them.
package struct Logins {
    private let file: Path
    /// By scheme, host and port, and also by those and the list's folder, since one server may have several accounts.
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
        let before: [String: String] = logins.saved
        let folderPath: Substring = address.path.lastIndex(of: "/").map { address.path[...$0] } ?? "/"
        logins.saved[address.serverKey] = login
        logins.saved[address.serverKey + folderPath] = login
        guard logins.saved != before else { return }
        try logins.file.writeAtomically(JSON(logins.saved).text.utf8, permissions: 0o600)
    }

    /// The address with the login of its own server, if there is one: that of the nearest folder, else the latest.
    package func signing(_ url: String) -> String {
        guard let address = Address(url), let latest = saved[address.serverKey] else { return url }
        let place: String = address.serverKey + address.path
        let nearest: String? = saved.keys.filter { $0.hasSuffix("/") && place.hasPrefix($0) }.max()
        return address.signed(with: nearest.flatMap { saved[$0] } ?? latest)
    }
}
