import ShelfApp
import Support

/// What Tab offers to `watch` and `unwatch`.
extension Completer {
    /// Nil for any other command.
    func folders(for word: ShellWords.Word, of command: Command) throws -> Offer? {
        guard command.name == Command.watch.name || command.name == Command.unwatch.name else { return nil }
        let paths: Offer = Self.paths(for: word)
        if command.name == Command.unwatch.name {
            let watched: [String] = try catalogue.watchedPaths()
                .compactMap { paths.lead.isEmpty ? $0 : $0.relative(to: .home) }.map(\.text)
                .filter { $0.hasPrefix(paths.typed) }
            if !watched.isEmpty { return Offer(word: word, typed: paths.typed, choices: watched, lead: paths.lead) }
        }
        return Offer(
            word: word, typed: paths.typed, choices: paths.choices.filter { $0.last == "/" }, lead: paths.lead,
            isPath: true)
    }
}
