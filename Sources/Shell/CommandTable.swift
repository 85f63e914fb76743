import Support

extension Command {
    /// Every command, in the order that help lists them.
    static let table: [Command] = Group.allCases.flatMap(\.commands)

    /// The command that the first one or two words name, and how many words that took.
    static func find(_ words: [String]) -> (command: Command, length: Int)? {
        for length in [2, 1] where words.count >= length {
            let name = words.prefix(length).joined(separator: " ").lowercased()
            if let command = table.first(where: { $0.name == name || $0.aliases.contains(name) }) {
                return (command, length)
            }
        }
        return nil
    }

    /// The commands of two words that begin with this one.
    static func family(_ word: String) -> [Command] { table.filter { $0.name.hasPrefix(word.lowercased() + " ") } }

    static var firstWords: [String] { table.compactMap(\.words.first).uniqued() }

    /// A flag takes a value in every command or in none, so a line can be split before its command is known.
    static func anyFlag(called word: String) -> Flag? {
        Flag.common.first { $0.isCalled(word) } ?? table.lazy.compactMap { $0.flag(called: word) }.first
    }

    func flag(called word: String) -> Flag? {
        flags.first { $0.isCalled(word) } ?? Flag.common.first { $0.isCalled(word) }
    }
}
