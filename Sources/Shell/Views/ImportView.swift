import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What an import did.
struct ImportView {
    let result: ImportResult

    var reply: Reply {
        Reply(result.json, saying: StyledText(sentences.joined(separator: " "))).complete(if: result.isComplete)
    }

    private var sentences: [String] {
        let summary = result.summary
        let isDryRun = result.isDryRun
        let added = Kind.allCases.compactMap { kind in summary.added[kind]?.counted(kind.rawValue) }
        var sentences: [String] = [
            added.isEmpty
                ? (isDryRun ? "Would add nothing." : "Nothing added.")
                : "\(isDryRun ? "Would add" : "Added") \(added.listed())."
        ]
        if summary.removedBefore > 0 {
            let which = summary.addedCount == 1 ? "it" : "\(summary.removedBefore.grouped) of them"
            sentences.append("You had removed \(which) before." + (isDryRun ? "" : " `undo` takes this import back."))
        }
        if summary.updated > 0 {
            sentences.append("\(isDryRun ? "Would update" : "Updated") \(summary.updated.grouped).")
        }
        if summary.unchanged > 0 { sentences.append("\(summary.unchanged.grouped) unchanged.") }
        if result.indexedPageCount > 0 { sentences.append("Indexed \(result.indexedPageCount.counted("page")).") }
        if !result.problems.isEmpty { sentences.append("\(result.problems.count.counted("problem")).") }
        if sentences.count == 1 && added.isEmpty {
            sentences.append(
                result.passedOverCount == 0
                    ? "There was nothing in it."
                    : "Found \(result.passedOverCount.counted("file")), in no format that Shelf knows.")
        }
        return sentences
    }
}
