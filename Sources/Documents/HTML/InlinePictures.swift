import Support
import TextTools

/// Pictures that a book spells out in `data:` addresses, under short names.
final class InlinePictures {
    private static let prefix: String = "data:"

    private var addresses: [String] = []

    /// Nil for any other address.
    func name(for address: String) -> String? {
        guard address.utf8.starts(with: Self.prefix.utf8) else { return nil }
        addresses.append(address)
        return Self.prefix + String(addresses.count - 1)
    }

    func bytes(named name: String) -> [UInt8]? {
        guard name.hasPrefix(Self.prefix),
            let address = Int(name.dropFirst(Self.prefix.count)).flatMap({ addresses[safe: $0] })
        else { return nil }
        return Base64.decode(address.utf8.drop { !$0.equals(",") }.dropFirst())
    }
}
