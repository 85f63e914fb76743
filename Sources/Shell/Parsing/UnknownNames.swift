import Support
import TextTools

/// What to say of a flag or a command that does not exist, with a guess at what was meant.
extension Arguments {
    func unknownFlag(_ name: String) -> Failure {
        let names = (command.flags + Flag.common).map(\.name)
        let typed = "--" + name.drop { $0 == "-" }
        let guess = names.first { typed.count > 2 && $0.hasPrefix(typed) } ?? Spelling.nearest(to: typed, among: names)
        let known =
            command.flags.isEmpty ? "It has none of its own." : "It takes \(command.flags.map(\.name).listed())."
        return misuse("it has no flag \(name.quoted)", guess.map { "Did you mean \($0)?" } ?? known)
    }

    static func unknownCommand(_ line: SplitLine) -> Failure {
        guard let word = line.words.first?.text else {
            let flag = line.flags.first {
                !Flag.json.isCalled($0.name) && !(Flag.library.isCalled($0.name) && $0.value?.isEmpty == false)
            }
            let name = flag?.name ?? Flag.json.name
            let guess = Spelling.nearest(to: name, among: Flag.common.map(\.name).filter { $0 != name })
            return Failure(
                .usage, "use \(name.quoted)",
                because: Flag.library.isCalled(name) ? "it needs a folder" : "there is no command to go with it",
                remedy: guess.map { "Did you mean \($0)?" } ?? "`help` lists the commands.")
        }
        return unknownCommand(named: word, followedBy: line.words[safe: 1]?.text)
    }

    static func unknownCommand(named word: String, followedBy second: String? = nil) -> Failure {
        let family = Command.family(word).map(\.name)
        guard family.isEmpty else {
            let guess = second.flatMap { Spelling.nearest(to: "\(word) \($0)", among: family) }
            return Failure(
                .usage, "run `\(word)`",
                because: second.map { "it has no form \($0.quoted)" } ?? "it needs a second word",
                remedy: guess.map { "Did you mean `\($0)`?" } ?? "Use \(family.map { "`\($0)`" }.listed(with: "or")).")
        }
        let typed = word.lowercased()
        let names = Command.firstWords + Command.table.flatMap(\.aliases)
        let guess =
            habits[typed].flatMap { names.contains($0) ? $0 : nil } ?? Spelling.nearest(to: typed, among: names)
            ?? names.first { typed.count > 2 && $0.hasPrefix(typed) }
        let remedy: String =
            typed == "shelf" && second != nil
            ? "Leave that word out, and begin with the command."
            : (guess.map { "Did you mean `\($0)`? " } ?? "") + "`help all` lists them."
        return Failure(.usage, "run \(word.quoted)", because: "there is no such command", remedy: remedy)
    }

    /// What other programs call the same thing.
    private static let habits: [String: String] = [
        "ls": "books", "rm": "remove", "delete": "remove", "del": "remove", "find": "search",
        "grep": "search", "info": "show", "cat": "read", "star": "fav", "like": "fav", "q": "quit",
        "rate": "edit",
    ]
}
