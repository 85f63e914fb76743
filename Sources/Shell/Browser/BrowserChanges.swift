import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The keys that change the library. Each runs a command on the marked items, or else on the one under the cursor.
extension Browser {
    func favour() throws {
        let ids: [Int] = try chosen()
        let areAll: Bool = try ids.chunks(of: 500).allSatisfy { try browsing.items($0).allSatisfy(\.isFavourite) }
        try change(areAll ? "unfav" : "fav", ids)
    }

    func tag() throws {
        let ids: [Int] = try chosen()
        let question: BrowserQuestion = BrowserQuestion(prompt("Tag", ids), hint: "sea, science, -old") { [self] line in
            let typed: Substring = line.split(separator: ",", omittingEmptySubsequences: false).last ?? ""
            let name: Substring = typed.drop { $0 == " " || $0 == "-" }
            let names: [String] = try session.catalogue.labelNames(
                .tag, startingWith: String(name), limit: Completer.mostChoices)
            return BrowserQuestion.completion(of: line, typed: name, among: names)
        }
        guard let tags = try ask(question).map(Item.split)?.filter({ $0 != "-" }).nonEmpty else { return }
        try change("tag", ids, tags.map { $0.first == "-" ? "--remove=\($0.dropFirst())" : "--add=\($0)" })
    }

    func rate() throws {
        let ids: [Int] = try chosen()
        let question: BrowserQuestion = BrowserQuestion(prompt("Rate", ids), hint: "0 to 5, or - for none")
        try insist(on: question) { try change("edit", ids, ["--set=rating=" + ($0 == "-" ? "" : $0)]) }
    }

    /// The editor shows one item at a time.
    func edit() throws {
        let ids: [Int] = try chosen()
        guard ids.count == 1 else { return try setField() }
        try runAside("edit", on: ids)
        marks = Marks()
    }

    func setField() throws {
        let ids: [Int] = try chosen()
        let question: BrowserQuestion = BrowserQuestion(
            prompt("Set", ids), hint: "year=1998, or author=Ana Vell; Bo Tarn", completing: completeSetting)
        try insist(on: question) { setting in
            guard setting.dropFirst().contains("=") else {
                throw Failure(
                    .invalid, "set \(setting.quoted)", because: "it has no = after a field",
                    remedy: "Write it as in year=1998. Nothing after the = clears the field.")
            }
            let author: String? = ["author=", "authors="].first { setting.lowercased().hasPrefix($0) }
            let names: [Substring] = author.map { setting.dropFirst($0.count).split(separator: ";") } ?? []
            try change("edit", ids, names.map { "--author=" + $0.trimmed }.nonEmpty ?? ["--set=" + setting])
        }
    }

    func finish() throws {
        let ids: [Int] = try chosen()
        if ids.count == 1 { return try change("finish", ids) }
        // Today must not take the place of the days on which the others were finished.
        let finished: Set<Int> = Set(try browsing.ids(in: .status(.finished), matching: Query()))
        let rest: [Int] = ids.filter { !finished.contains($0) }
        if !rest.isEmpty { try change("edit", rest, ["--set=status=finished", "--set=finished=\(Timestamp.now.day)"]) }
        if rest.count < ids.count {
            message.append("\((ids.count - rest.count).counted("book was", "books were")) finished already.")
        }
    }

    func putInList() throws {
        let ids: [Int] = try chosen()
        let question: BrowserQuestion = BrowserQuestion(
            prompt("List", ids), hint: "a name, new or not; -name takes out"
        ) { [self] line in
            let name: Substring = line.drop { $0 == "-" }
            let names: [String] = try session.catalogue.values(
                ofField: "list", startingWith: String(name), kinds: Kind.allCases, limit: Completer.mostChoices)
            return BrowserQuestion.completion(of: line, typed: name, among: names)
        }
        guard let name = try ask(question)?.trimmed.nonEmpty else { return }
        let isRemoval: Bool = name.first == "-"
        try change(isRemoval ? "list remove" : "list add", ids, ["--", isRemoval ? name.dropFirst().trimmed : name])
    }

    /// To the place of its neighbour on the screen, which a filter may have brought closer.
    func moveInList(by step: Int) throws {
        guard case .list(let name) = part else {
            message = ["J and K move an item within a list. L puts it in one."]
            return
        }
        let id: Int = try current().id
        guard let neighbour = ids[safe: itemCursor.position + step],
            let place = try session.lists.contents(of: name).ids.firstIndex(of: neighbour)
        else { return }
        _ = try session.lists.move(Selection(ids: [id], to: "move"), in: name, to: place + 1)
    }

    func remove() throws {
        let ids: [Int] = try chosen()
        guard try marks.isEmpty || confirm("Remove \(ids.count.counted("item")) from the library?") else { return }
        try change("remove", ids)
        message.append(StyledText("u brings \(ids.count == 1 ? "it" : "them") back. No file is deleted.", .dim))
    }

    /// The marked items, or else the group of duplicates that the cursor is in.
    func merge() throws {
        var merged: [Int] = markedIDs
        if case .duplicates(let groups) = part, let id = merged.first ?? currentID {
            let group: [Int] = groups.first { $0.contains(id) } ?? []
            guard Set(merged).isSubset(of: group) else {
                message = ["The marks are in several groups. Merge one group at a time: Esc unmarks them."]
                return
            }
            let listed: Set<Int> = Set(ids)
            if marks.isEmpty { merged = [id] + group.filter { $0 != id && listed.contains($0) } }
        }
        guard merged.count > 1, let kept = try browsing.items(merged.prefix(1)).first else {
            message = ["Mark the item to keep with Space, then the others, and press m. D finds duplicates."]
            return
        }
        let others: String = (merged.count - 1).counted("item")
        guard try confirm("Merge \(others) into \(kept.title.truncated(to: 40).quoted)?") else { return }
        try run("merge", merged.map { String($0) })
        marks = Marks()
    }

    func undo() throws {
        // Whoever regrets a change of the queue does not mean the library's last change.
        guard !exchange(&queue.wasChangedLast, with: false) else {
            message = ["The queue has no undo. u again takes back the last change to the library."]
            return
        }
        try pointingAtChange {
            while true {
                do {
                    message = ["Undone: \(try session.editing.undo().description)"]
                    return
                } catch Question.whetherToUndo(let step) {
                    guard try confirm("Another Shelf did that: \(step.description). Take it back?") else { return }
                    context.operation.agreeToUndo(step)
                }
            }
        }
    }

    /// Moves the cursor to the first item that `work` brings into the list.
    func pointingAtChange(_ work: () throws -> Void) throws {
        let before: [Int] = ids
        try work()
        try catchUp()
        guard ids.count > before.count else { return }
        moveAmongItems(by: zip(before, ids).prefix { $0 == $1 }.count - itemCursor.position)
    }

    /// Never empty.
    private func chosen() throws -> [Int] { try markedIDs.nonEmpty ?? [current().id] }

    private func prompt(_ verb: String, _ ids: [Int]) -> String {
        verb + (marks.isEmpty ? ": " : " \(ids.count.grouped) marked: ")
    }

    /// Asks again after a value is refused, since the keys that would correct it must not be taken for commands.
    private func insist(on question: BrowserQuestion, _ use: (String) throws -> Void) throws {
        var question: BrowserQuestion = question
        while let answer = try ask(question)?.trimmed.nonEmpty {
            do { return try use(answer) } catch let failure as Failure where [.invalid, .usage].contains(failure.kind) {
                show(failure)
                question.line = TypedLine(answer.count > 4 ? answer : "")
            }
        }
    }

    private func change(_ command: String, _ ids: [Int], _ words: [String] = []) throws {
        try run(command, words, on: ids)
        marks = Marks()
    }

    private func completeSetting(_ line: String) throws -> BrowserQuestion.Completion {
        guard let sign = line.firstIndex(of: "=") else {
            let names: [String] = try ["title", "author", "artist", "tags"] + session.catalogue.settableDetails()
            let choices: [String] = names.uniqued().filter { $0.hasPrefix(line.lowercased()) }.map { $0 + "=" }
            return BrowserQuestion.completion(of: line, typed: line[...], among: choices)
        }
        let word: ShellWords.Word? = ShellWords.words(in: ShellWords.quoted(line)).first
        let offer: Completer.Offer? = try word.flatMap(Completer(catalogue: session.catalogue).details)
        return BrowserQuestion.completion(of: line, typed: line[sign...].dropFirst(), among: offer?.choices ?? [])
    }
}
