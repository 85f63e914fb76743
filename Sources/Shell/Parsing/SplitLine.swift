import Model
import Support

/// A command line sorted into flags and other words, before anything is checked.
struct SplitLine {
    struct GivenFlag {
        let name: String
        /// Nil if none followed it.
        let value: String?
    }

    private(set) var flags: [GivenFlag] = []
    private(set) var words: [Query.Argument] = []

    init(_ arguments: [String]) {
        var rest = arguments[...]
        while let word = rest.popFirst() {
            if word == "--" {
                words += rest.map { Query.Argument($0, isLiteral: true) }
                break
            } else if word == "-h" {
                flags.append(GivenFlag(name: Flag.help.name, value: nil))
            } else if !word.utf8.starts(with: "--".utf8) || isText(word) {
                words.append(Query.Argument(word))
            } else if let sign = word.utf8.firstIndex(of: UInt8(ascii: "=")) {
                let value = Substring(word.utf8[sign...].dropFirst())
                flags.append(GivenFlag(name: String(word[..<sign]), value: String(value)))
            } else {
                // In `--title --artist X` the title was forgotten; it is not "--artist".
                let takesNext =
                    Command.anyFlag(called: word)?.valueName != nil && rest.first.flatMap(Command.anyFlag) == nil
                flags.append(GivenFlag(name: word, value: takesNext ? rest.popFirst() : nil))
            }
        }
    }

    /// Whether there is nothing here but what chooses the library and the form of output.
    var namesNoCommand: Bool {
        words.isEmpty
            && flags.allSatisfy {
                Flag.library.isCalled($0.name) ? $0.value?.isEmpty == false : Flag.json.isCalled($0.name)
            }
    }

    private func isText(_ word: String) -> Bool {
        words.count > 1 && Command.find(words.prefix(2).map(\.text))?.command.takesFlagsAsText == true
            && !Flag.common.contains { $0.isCalled(String(word.prefix { $0 != "=" })) }
    }

    func has(_ flag: Flag) -> Bool { flags.contains { flag.isCalled($0.name) } }

    func value(of flag: Flag) -> String? { flags.last { flag.isCalled($0.name) }?.value?.nonEmpty }
}
