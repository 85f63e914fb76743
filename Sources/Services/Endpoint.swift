import Support

/// The server of one service.
struct Endpoint: Sendable {
    private let base: String

    init(_ base: String) { self.base = base.hasSuffix("/") ? String(base.dropLast()) : base }

    /// Escapes each part of the path and each value on its own. Parameters without a value are left out.
    func url(_ path: [String], _ query: KeyValuePairs<String, String?> = [:]) -> String {
        let parameters = query.compactMap { name, value in value.map { "\(name)=\(Self.escaped($0))" } }
        return ([base] + path.map(Self.escaped)).joined(separator: "/")
            + (parameters.isEmpty ? "" : "?" + parameters.joined(separator: "&"))
    }

    private static func escaped(_ text: String) -> String {
        // Bare, `.` and `..` would be steps in the path.
        let marks = text == "." || text == ".." ? "-_~" : "-_~."
        return text.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isBare = character.isASCII && (character.isLetter || character.isNumber || marks.contains(character))
            return isBare ? String(character) : "%" + String(hex: [byte]).uppercased()
        }.joined()
    }
}
