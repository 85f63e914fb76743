import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What Tab offers: commands, flags, fields, titles and paths, according to the command table.
struct Completer {
    struct Offer {
        /// The first of the words that are replaced.
        let word: ShellWords.Word
        /// What has been typed of the choice.
        let typed: String
        let choices: [String]
        /// Kept before the choice, outside any quotes.
        var lead: String = ""
        var isPath: Bool = false
        /// Whether more must follow a whole choice, as after `tag:`.
        var goesOn: Bool = false
    }

    static let mostChoices: Int = 60

    let catalogue: CatalogueUseCases

    func complete(_ line: String) -> LineEditor.Completions {
        // A library that cannot be read has nothing to offer, and the next command will say why.
        guard let offer = try? offer(for: ShellWords.words(in: line, isUnfinished: true)),
            let first = offer.choices.first
        else { return LineEditor.Completions() }
        let length = line.losslessBytes.count - offer.word.offset
        if offer.choices.count == 1 {
            let goesOn = (offer.isPath && first.last == "/") || offer.goesOn
            let text = offer.lead + ShellWords.quoted(first, leavingOpen: goesOn) + (goesOn ? "" : " ")
            return LineEditor.Completions(replacedLength: length, replacement: text)
        }
        let shared = Self.sharedStart(of: offer.choices, exactly: offer.isPath)
        // Names that were found by a later word need not share that.
        let keepsTyped: Bool =
            offer.isPath || offer.typed.isEmpty || shared.folded.contains(offer.typed.folded)
            || shared.nameKey.hasPrefix(offer.typed.nameKey)
        guard shared.count > offer.typed.count, keepsTyped, offer.choices.count < Self.mostChoices || offer.isPath
        else {
            let names = offer.isPath ? offer.choices.map { Path($0).name + ($0.last == "/" ? "/" : "") } : offer.choices
            return LineEditor.Completions(
                choices: names.count >= Self.mostChoices ? names.prefix(Self.mostChoices) + ["…"] : names)
        }
        let text = offer.lead + ShellWords.quoted(shared, leavingOpen: true)
        return LineEditor.Completions(replacedLength: length, replacement: text)
    }

    private func offer(for words: [ShellWords.Word]) throws -> Offer? {
        guard let word = words.last else { return nil }
        let before = words.dropLast().map(\.text)
        let earlier = SplitLine(before).words.map(\.text)
        let found = Command.find(earlier)
        if word.text.hasPrefix("--") {
            return Self.offer((found?.command.flags ?? []).map(\.name) + Flag.common.map(\.name), for: word)
        }
        if let previous = before.last,
            let flag = found?.command.flag(called: previous) ?? Command.anyFlag(called: previous),
            flag.valueName != nil
        {
            return try offer(flag.value, for: [word])
        }
        guard let (command, length) = found else { return Self.commands(after: earlier, for: word) }
        if command.takes == .command {
            return earlier.count == 1
                ? Self.offer((Command.firstWords + Command.helpTopics).sorted(), for: word)
                : Self.commands(after: Array(earlier.dropFirst()), for: word)
        }
        let given: [String] = Array(earlier.dropFirst(length))
        if let names = try names(for: word, of: command, after: given) { return names }
        if let folders = try folders(for: word, of: command) { return folders }
        let followsList: Bool = command.takes == .list(thenItems: true)
        // The operands since the last flag, which together may begin a title.
        let run = words.suffix(given.count + (followsList ? 0 : 1)).reversed().prefix { !$0.text.hasPrefix("--") }
        return try offer(followsList ? .anyItems : command.takes, for: Array(run.reversed()))
    }

    private func offer(_ operand: Operand, for words: [ShellWords.Word]) throws -> Offer? {
        guard let word = words.last else { return nil }
        switch operand {
        case .nothing, .text, .command, .list, .renaming: return nil
        case .oneOf(let choices): return Self.offer(choices, for: word)
        case .field: return Self.offer(try catalogue.sortFields(), for: word)
        case .detail: return try details(for: word)
        case .path: return Self.paths(for: word)
        case .label(let role): return Offer(word: word, typed: word.text, choices: try labels(role, word.text))
        case .items(let kinds):
            if word.text.contains("/") && word.text.first.map("/.~".contains) == true { return Self.paths(for: word) }
            return try fieldValues(for: word, kinds: kinds) ?? titles(for: words, kinds: kinds)
        }
    }

    private func labels(_ role: LabelRole, _ typed: String) throws -> [String] {
        try catalogue.labelNames(role, startingWith: typed, limit: Self.mostChoices)
    }

    /// Titles that begin with what was typed; failing that, a field's name, or titles with words that do.
    private func titles(for words: [ShellWords.Word], kinds: [Kind]) throws -> Offer? {
        guard let first = words.first, let last = words.last else { return nil }
        let typed = words.map(\.text).joined(separator: " ")
        if last.text.first == "-", last.text.count > 1 || words.count == 1, let fields = try fieldNames(for: last) {
            return fields
        }
        let titles = try catalogue.titles(startingWith: typed, kinds: kinds, limit: Self.mostChoices).uniqued()
        if !titles.isEmpty { return Offer(word: first, typed: typed, choices: titles) }
        if last.text.isEmpty { return nil }
        if last.text.count > 1, let fields = try fieldNames(for: last) { return fields }
        if words.contains(where: { $0.text.contains(":") }) {
            return words.count > 1 ? try self.titles(for: [last], kinds: kinds) : nil
        }
        let starts = typed.split(separator: " ").map(String.init)
        let matches = try catalogue.titles(withWords: starts, kinds: kinds, limit: Self.mostChoices).uniqued()
        // What these share at their start need not hold what was typed, so only a single one replaces it.
        return Offer(word: first, typed: matches.count == 1 ? typed : matches.joined(), choices: matches)
    }

    private static func commands(after earlier: [String], for word: ShellWords.Word) -> Offer? {
        guard earlier.count <= 1 else { return nil }
        return offer(
            earlier.first.map { Command.family($0).compactMap(\.words.last) } ?? Command.firstWords.sorted(), for: word)
    }

    private static func offer(_ choices: [String], for word: ShellWords.Word) -> Offer? {
        choices.filter { $0.hasPrefix(word.text.lowercased()) }.nonEmpty.map {
            Offer(word: word, typed: word.text, choices: $0)
        }
    }

    static func paths(for word: ShellWords.Word) -> Offer {
        let lead = word.text == "~" || word.text.hasPrefix("~/") ? "~/" : ""
        let typed = String(word.text.dropFirst(lead.count))
        let folderPart = typed.lastIndex(of: "/").map { String(typed[...$0]) } ?? ""
        let start = typed.dropFirst(folderPart.count)
        let folder = lead.isEmpty ? Path(folderPart.nonEmpty ?? ".") : Path.home.appending(folderPart)
        let choices = ((try? folder.children()) ?? [])
            .filter { $0.name.hasPrefix(start) && ($0.name.first != "." || start.first == ".") }
            .map { folderPart + $0.name + ($0.isFolder ? "/" : "") }
        return Offer(word: word, typed: typed, choices: choices, lead: lead, isPath: true)
    }

    static func sharedStart(of choices: [String], exactly: Bool) -> String {
        choices.dropFirst().reduce(choices.first ?? "") { shared, choice in
            String(zip(shared, choice).prefix { $0 == $1 || (!exactly && $0.lowercased() == $1.lowercased()) }.map(\.0))
        }
    }
}
