import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What an import did.
struct ImportView {
    private static let mostKindsNamed: Int = 5

    let result: ImportResult
    var remarksOnEmptiness: Bool = true

    var reply: Reply {
        let notes: [String] = ImportedNotesView(result: result).lines
        let lines: [String] =
            (sentences(besideNotes: !notes.isEmpty).nonEmpty.map { [$0.joined(separator: " ")] } ?? []) + notes
            + [result.scans.scanAdvice, passedOver].compactMap { $0 }
        return Reply(result.json, saying: StyledText(lines.joined(separator: "\n"))).complete(if: result.isComplete)
    }

    /// What goes to standard error, also with `--json`.
    /// - Parameter wayToDocuments: What to type so that text files are taken too.
    func warn(on console: Console, wayToDocuments: String) {
        console.notice(each: result.notices)
        console.report(result.problems)
        // Beside books or songs, one such file is mostly a README.
        let foundCount: Int = result.summary.addedCount + result.summary.updated + result.summary.unchanged
        if documentCount > (foundCount == 0 ? 0 : 1) && console.isOutputTerminal {
            console.hint("\(wayToDocuments) takes text, Markdown and HTML files as books.")
        }
    }

    private func sentences(besideNotes: Bool) -> [String] {
        let summary = result.summary
        let isDryRun = result.isDryRun
        let added = Kind.allCases.compactMap { kind in summary.added[kind]?.counted(kind.rawValue) }
        var sentences: [String] = [
            added.isEmpty
                ? (isDryRun ? "Would add nothing." : "Nothing added.")
                : "\(isDryRun ? "Would add" : "Added") \(added.listed())."
        ]
        if added.isEmpty && summary.notes.hasChanges { sentences = [] }
        if summary.removedBefore > 0 {
            let which = summary.addedCount == 1 ? "it" : "\(summary.removedBefore.grouped) of them"
            sentences.append(
                "You had removed \(which) before: \(isDryRun ? "" : "`undo` takes this import back, and ")--skip-removed leaves such items out."
            )
        }
        if summary.leftRemoved > 0 { sentences.append("Left out \(summary.leftRemoved.grouped) that you had removed.") }
        if summary.mergedCount > 0 {
            sentences.append("\(isDryRun ? "Would merge" : "Merged") \(summary.mergedCount.counted("repeat")).")
        }
        if summary.joinedCount > 0 {
            let files = summary.joinedCount.counted("file")
            let books = summary.joinedCount == 1 ? "a book as another format" : "books as other formats"
            sentences.append("\(files) \(isDryRun ? "would join" : "joined") \(books).")
        }
        if summary.updated > 0 {
            sentences.append("\(isDryRun ? "Would update" : "Updated") \(summary.updated.grouped).")
        }
        if summary.lists > 0 {
            sentences.append("\(isDryRun ? "Would take" : "Took") in \(summary.lists.counted("list")).")
        }
        if summary.renamings > 0 {
            sentences.append("\(isDryRun ? "Would note" : "Noted") \(summary.renamings.counted("old spelling")).")
        }
        if summary.unchanged > 0 { sentences.append("\(summary.unchanged.grouped) unchanged.") }
        if result.indexedPageCount > 0 { sentences.append("Indexed \(result.indexedPageCount.counted("page")).") }
        if !result.problems.isEmpty { sentences.append("\(result.problems.count.counted("problem")).") }
        if remarksOnEmptiness && !besideNotes && sentences.count == 1 && added.isEmpty && result.passedOver.isEmpty {
            sentences.append(
                result.hasReadNotes
                    ? "It has no highlights, and no newer place in a book of yours." : "There was nothing in it.")
        }
        return sentences
    }

    /// Of those that were passed over, which Shelf would read if it were told to.
    private var documentCount: Int {
        result.passedOver.reduce(0) { $0 + (FileFormat(typed: $1.fileExtension).isDocument ? $1.count : 0) }
    }

    private var passedOver: String? {
        let total = result.passedOver.reduce(0) { $0 + $1.count }
        guard total > 0 else { return nil }
        var kinds = result.passedOver.firstNamed(Self.mostKindsNamed).map {
            "\($0.count.grouped) \($0.fileExtension.nonEmpty.map { "." + $0.truncated(to: 12) } ?? "with no extension")"
        }
        let others = result.passedOver.dropFirst(kinds.count).reduce(0) { $0 + $1.count }
        if others > 0 { kinds.append(others.counted("other")) }
        let reason: String = documentCount == 0 ? " that Shelf does not read" : ""
        return "Passed over \(total.counted("file"))\(reason): \(kinds.listed())."
    }
}
