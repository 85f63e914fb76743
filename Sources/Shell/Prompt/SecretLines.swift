import Model
import ShelfApp
import Support
import TextTools

/// Which lines stay out of the history file.
extension SplitLine {
    /// Whether it holds a password or a key, even behind a mistyped name, an address with one in it, or a room's address.
    var holdsSecret: Bool {
        let secretFlags = Command.table.flatMap(\.flags).filter(\.isSecret).map(\.name)
        let texts = words.map(\.text) + flags.compactMap(\.value)
        let names = flags.map(\.name) + words.map(\.text).filter { $0.first == "-" }.map { "-" + $0 }
        let keys: [String] = Setting.allCases.filter(\.isSecret).map(\.rawValue)
        let namesKey = texts.dropLast().contains { Spelling.nearest(to: $0, among: keys) != nil }
        return namesKey
            || texts.contains { Address($0).map { $0.hasCredentials || $0.scheme.hasPrefix("mqtt") } == true }
            || names.contains { name in
                Spelling.nearest(to: name, among: secretFlags) != nil
                    || (name.count > 4 && secretFlags.contains { $0.hasPrefix(name) })
            }
    }
}
