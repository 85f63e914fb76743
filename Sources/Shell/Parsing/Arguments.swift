import Model
import Support
import TextTools

/// A command with its operands and flags, checked against its declaration.
struct Arguments {
    let command: Command
    let operands: [Query.Argument]
    /// The items under a cursor, which stand in the place of ITEMS.
    var chosenIDs: [Int]?
    private var values: [String: [String]] = [:]

    init(_ line: SplitLine) throws(Failure) {
        let words = line.words.map(\.text)
        if line.has(.version) {
            command = .version
            operands = []
            return
        }
        if line.has(.help) {
            let length = Command.find(words)?.length ?? 1
            command = .help
            operands = Array(line.words.prefix(length))
            return
        }
        guard let (command, length) = Command.showingList(line) ?? Command.find(words) else {
            throw Self.unknownCommand(line)
        }
        self.command = command
        operands = Array(line.words.dropFirst(length))
        for given in line.flags { try accept(given) }
        try checkOperands()
    }

    var words: [String] { operands.map(\.text) }
    /// The operands as one text.
    var text: String { words.joined(separator: " ").trimmed }

    func query() throws(Failure) -> Query { try Query(operands) }

    func has(_ flag: Flag) -> Bool { values[flag.name] != nil }
    func value(_ flag: Flag) -> String? { values[flag.name]?.last }
    func values(_ flag: Flag) -> [String]? { values[flag.name] }

    func number(_ flag: Flag, in range: ClosedRange<Int>) throws(Failure) -> Int? {
        guard let text = value(flag) else { return nil }
        guard let number = Int(text), range.contains(number) else {
            throw misuse(
                "\(flag.name) cannot be \(text.quoted)",
                "Give a whole number from \(range.lowerBound) to \(range.upperBound).")
        }
        return number
    }

    func misuse(_ reason: String, _ remedy: String? = nil) -> Failure { command.misuse(reason, remedy) }

    /// As if the line had this flag too.
    mutating func add(_ flag: Flag, _ value: String) throws(Failure) {
        // An alias may name a library already, and then the last one counts.
        if has(flag) && !flag.repeats && flag.name != Flag.library.name {
            throw misuse("\(flag.name) is given twice", "Give it once.")
        }
        values[flag.name, default: []].append(value)
    }

    private mutating func accept(_ given: SplitLine.GivenFlag) throws(Failure) {
        guard let flag = command.flag(called: given.name) else { throw unknownFlag(given.name) }
        guard let valueName = flag.valueName else {
            if given.value != nil { throw misuse("\(flag.name) takes no value", "Write just \(flag.name).") }
            values[flag.name] = []
            return
        }
        guard var value = given.value, !(value.isEmpty && flag.name == Flag.library.name) else {
            throw misuse("\(flag.name) needs a value", "Write \(flag.name) \(valueName).")
        }
        if case .oneOf(let choices) = flag.value {
            value = value.lowercased()
            guard choices.contains(value) else {
                throw misuse("\(flag.name) cannot be \(value.quoted)", "Choose \(choices.listed(with: "or")).")
            }
        }
        try add(flag, value)
    }

    private func checkOperands() throws(Failure) {
        if command.takes == .path || command.takes == .nothing {
            let short = operands.first { !$0.isLiteral && $0.text.count > 1 && $0.text.first == "-" }
            if let short { throw unknownFlag(short.text) }
        }
        if command.takes == .nothing, let extra = words.first {
            let quoting = "Put a value of several words in quotes. See `help \(command.name)`."
            let hasValue: Bool = command.flags.contains { value($0) != nil }
            throw misuse("it has no use for \(extra.quoted)", hasValue ? quoting : nil)
        }
        if operands.isEmpty, let first = command.operands.split(separator: " ").first, first.first != "[" {
            let choices: [String] = first.split(separator: "|").map { String($0) }
            throw misuse("it needs \(choices.listed(with: "or"))")
        }
    }

    private func unknownFlag(_ name: String) -> Failure {
        let names = (command.flags + Flag.common).map(\.name)
        let typed = "--" + name.drop { $0 == "-" }
        let guess = names.first { typed.count > 2 && $0.hasPrefix(typed) } ?? Spelling.nearest(to: typed, among: names)
        let known =
            command.flags.isEmpty ? "It has none of its own." : "It takes \(command.flags.map(\.name).listed())."
        return misuse("it has no flag \(name.quoted)", guess.map { "Did you mean \($0)?" } ?? known)
    }

    private static func unknownCommand(_ line: SplitLine) -> Failure {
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
        return Failure(
            .usage, "run \(word.quoted)", because: "there is no such command",
            remedy: (guess.map { "Did you mean `\($0)`? " } ?? "") + "`help all` lists them.")
    }

    /// What other programs call the same thing.
    private static let habits: [String: String] = [
        "ls": "books", "rm": "remove", "delete": "remove", "del": "remove", "find": "search",
        "grep": "search", "info": "show", "cat": "read", "star": "fav", "like": "fav", "q": "quit",
        "rate": "edit",
    ]
}
