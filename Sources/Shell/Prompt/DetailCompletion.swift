import Model
import ShelfApp
import Support
import TextTools

/// What Tab offers after `--set`: the name of a detail, and then the values that the library has for it.
extension Completer {
    func details(for word: ShellWords.Word) throws -> Offer? {
        guard let sign = word.text.firstIndex(of: "=") else {
            let names: [String] = try catalogue.settableDetails().filter { $0.hasPrefix(word.text.lowercased()) }
            return Offer(word: word, typed: word.text, choices: names.map { $0 + "=" }, goesOn: true)
        }
        let head: String = String(word.text[...sign])
        let typed: String = String(word.text[sign...].dropFirst())
        let name: String = FieldNames.typable(String(head.dropLast()))
        let choices: [String] =
            DetailRule(ofDetail: name) == .status
            ? ReadingStatus.allCases.map(\.rawValue).filter { $0.hasPrefix(typed.lowercased()) }
            : try catalogue.values(ofField: name, startingWith: typed, kinds: Kind.allCases, limit: Self.mostChoices)
        return Offer(word: word, typed: typed, choices: choices, lead: head)
    }
}
