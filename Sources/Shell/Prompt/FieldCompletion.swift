import Model
import ShelfApp
import Support
import TextTools

/// What Tab offers within a term about a field: `-ser`, `series:Lo`, `tag:jazz,bl`, `year:1990..19`.
extension Completer {
    /// The names of the fields that begin with the word.
    func fieldNames(for word: ShellWords.Word) throws -> Offer? {
        let sign = word.text.first == "-" ? "-" : ""
        let typed = word.text.dropFirst(sign.count).lowercased()
        let names = try catalogue.fieldNames().filter { $0.hasPrefix(typed) }.map { $0 + ":" }
        return names.nonEmpty.map { Offer(word: word, typed: typed, choices: $0, lead: sign, goesOn: true) }
    }

    /// Nil unless the word begins with a field's name and a colon.
    func fieldValues(for word: ShellWords.Word, kinds: [Kind]) throws -> Offer? {
        guard let colon = word.text.firstIndex(of: ":") else { return nil }
        let head = String(word.text[...colon])
        let name = FieldNames.typable(String(head.dropFirst(head.first == "-" ? 1 : 0).dropLast()))
        guard try catalogue.fieldNames().contains(name) else { return nil }
        let value = String(word.text[colon...].dropFirst())
        if name == "path" {
            var offer = Self.paths(for: ShellWords.Word(value, in: word))
            offer.lead = head + offer.lead
            return offer
        }
        let (earlier, typed) = Self.lastPart(of: value, ofField: name)
        let given: [String] = earlier.last == "," ? Item.split(tags: earlier) : []
        let choices = try catalogue.values(ofField: name, startingWith: typed, kinds: kinds, limit: Self.mostChoices)
        let lead: String = head + (given.nonEmpty?.map { ShellWords.quoted($0) + "," }.joined() ?? earlier)
        let taken = Set(given.map(\.folded))
        return Offer(word: word, typed: typed, choices: choices.filter { !taken.contains($0.folded) }, lead: lead)
    }

    /// What follows the last comma of a list or the dots of a range, and all that comes before it.
    private static func lastPart(of value: String, ofField name: String) -> (earlier: String, typed: String) {
        let isRange: Bool = [.number, .date].contains(FieldNames.type(of: name))
        let separator: String? = FieldNames.takingLists.contains(name) ? "," : isRange ? ".." : nil
        guard let end = separator.flatMap({ value.ranges(of: $0).last })?.upperBound else { return ("", value) }
        return (String(value[..<end]), String(value[end...]))
    }
}

extension ShellWords.Word {
    /// Other text in the place of a word.
    fileprivate init(_ text: String, in word: ShellWords.Word) {
        self = word
        self.text = text
    }
}
