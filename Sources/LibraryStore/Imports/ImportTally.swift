import Model
import Support
import TextTools

/// What an import has to tell.
extension ImportTransaction {
    /// Of each kind of remark. The rest are only counted.
    static let mostListed: Int = 10

    var summary: ImportSummary {
        var summary = tally
        for outcome in outcomes.values {
            switch outcome {
            case .unchanged: summary.unchanged += 1
            case .updated: summary.updated += 1
            case .added(let kind): summary.added[Kind.allCases[kind], default: 0] += 1
            }
        }
        return summary
    }

    func remark(_ remarks: [String]) {
        tally.remarkCount += remarks.count
        tally.remarks += remarks.prefix(max(0, Self.mostListed - tally.remarks.count))
    }

    func noteAdded(_ item: Item) {
        addedCount += 1
        note(.added(Kind.allCases.firstIndex(of: item.kind) ?? 0), for: item.id)
    }

    func note(_ outcome: Outcome, for id: Int) { outcomes[id] = max(outcomes[id] ?? .unchanged, outcome) }

    /// Whether an earlier draft named the same, or the draft is another file with the content of the item's own.
    /// A list and the file that it names are one thing to the user, and so are a book's formats.
    func isRepeat(_ draft: Draft, of item: Item) -> Bool {
        guard draft.isGuessed else { return outcomes[item.id] != nil }
        if guessed[item.id]?.contains(draft.item.mainFormat) == true { return true }
        guard let file = draft.item.mainFile,
            let kept = item.file(ofFormat: file.format) ?? item.files.first(where: { $0.hash == file.hash })
        else { return false }
        return kept.path != file.path && !library.folder.owns(kept.path)
    }

    /// Returns whether any of the draft's files became a further format of the book.
    func noteJoins(of draft: Draft, from list: String, to old: Item, giving item: Item) -> Bool {
        guard !old.files.isEmpty, item.files.count > old.files.count else { return false }
        for file in item.files where old.file(ofFormat: file.format) == nil {
            tally.joinedCount += 1
            if tally.joins.count < Self.mostListed {
                tally.joins.append((draft.isGuessed ? list : file.path.description, item))
            }
        }
        return true
    }

    func noteMerge(of draft: Draft, from list: String, into item: Item) {
        tally.mergedCount += 1
        guard tally.merges.count < Self.mostListed else { return }
        let lost =
            draft.isGuessed
            ? [] : draft.item.details.filter { item.details[$0.key] != $0.value.tidyLines }.keys.sorted()
        tally.merges.append(
            ImportSummary.Merged(
                source: list, line: draft.line, title: draft.item.title, into: item, detailsLeftOut: lost))
    }
}
