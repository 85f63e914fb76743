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
        // Of several libraries the last counts, as in `SplitLine`.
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

}
