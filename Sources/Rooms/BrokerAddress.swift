import Model
import Support
import TextTools

/// `mqtt://user:password@host:port/room`. All but the scheme and the host may be left out.
package struct BrokerAddress: Equatable, Sendable {
    package let isSecure: Bool
    package var host: String
    package let port: Int
    package var user: String?
    package var password: String?
    package var room: String?

    init(host: String, port: Int, user: String? = nil, password: String? = nil) {
        isSecure = false
        self.host = host
        self.port = port
        self.user = user
        self.password = password
    }

    package init?(_ text: String) {
        guard let address = Address(text), ["mqtt", "mqtts"].contains(address.scheme) else { return nil }
        isSecure = address.scheme == "mqtts"
        guard let port = Int(address.port ?? (isSecure ? "8883" : "1883")), (1...65535).contains(port) else {
            return nil
        }
        host = address.host
        self.port = port
        user = address.user
        password = address.password
        // A room's name may hold `?` and `#`.
        let name: String = address.path.isEmpty ? "" : String(Substring(address.path.utf8.dropFirst())) + address.ending
        room = name.percentDecoded.singleLine.nonEmpty
    }

    package var text: String {
        let credentials = user.map { $0.percentEncoded + (password.map { ":" + $0.percentEncoded } ?? "") + "@" } ?? ""
        return "\(isSecure ? "mqtts" : "mqtt")://\(credentials)\(place)" + (room.map { "/" + $0.percentEncoded } ?? "")
    }

    /// A room's address for passing on, without the account that this one holds.
    package func invitation(to room: String) -> String {
        var address = self
        address.user = nil
        address.password = nil
        address.room = room
        return address.text
    }

    /// `host:port`, for messages.
    var place: String { (host.contains(":") ? "[\(host)]" : host) + ":\(port)" }
}
