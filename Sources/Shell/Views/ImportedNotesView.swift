import Model
import ShelfApp
import Support
import TextTools

/// What an import did with highlights and bookmarks, and what to do next.
struct ImportedNotesView {
    let result: ImportResult

    private var tally: NoteTally { result.summary.notes }

    /// None if it met no notes.
    var lines: [String] { [deeds, advice].compactMap(\.nonEmpty).map { $0.joined(separator: " ") } }

    private var deeds: [String] {
        func did(_ verb: String, _ past: String) -> String { result.isDryRun ? "Would \(verb)" : past }
        var sentences: [String] = []
        if let added = tally.additions {
            sentences.append("\(did("add", "Added")) \(added) to \(tally.books.count.counted("book"))\(found).")
        }
        if tally.joined > 0 {
            sentences.append("\(did("join", "Joined")) \(tally.joined.grouped) with the same from another source.")
        }
        if tally.superseded > 0 {
            let count: String = tally.superseded.counted("note")
            sentences.append("\(did("keep", "Kept")) the latest form of \(count) that you had adjusted on the device.")
        }
        if tally.updated > 0 { sentences.append("\(did("update", "Updated")) \(tally.updated.counted("note")).") }
        if tally.keptEdits > 0 {
            sentences.append(
                "\(did("keep", "Kept")) your wording of \(tally.keptEdits.counted("note")) that the device has changed too."
            )
        }
        if tally.leftRemoved > 0 {
            sentences.append("\(did("leave", "Left")) out \(tally.leftRemoved.counted("note")) that you had removed.")
        }
        if !tally.unchanged.isEmpty {
            sentences.append("\(tally.unchanged.count.counted("note was", "notes were")) there already.")
        }
        let taken: [String] = [
            ("your place in", tally.places.count), ("the status or rating of", tally.statuses.count),
        ]
        .filter { $0.1 > 0 }.map { "\($0) \($1.counted("book"))" }
        if !taken.isEmpty { sentences.append("\(did("take", "Took")) \(taken.listed()) from KOReader.") }
        return sentences
    }

    private var found: String {
        guard let placement = result.notePlacement, placement.found + placement.notFound > 0 else { return "" }
        let count: Int = placement.found
        if count == 0 { return "; none was found on its page" }
        return count == 1 ? "; 1 was found on its page" : "; \(count.grouped) were found on their page"
    }

    private var advice: [String] {
        guard !result.isDryRun, tally.addedCount > 0 else { return [] }
        var sentences: [String] = []
        if let waiting = result.notePlacement?.waiting, waiting > 0 {
            sentences.append(
                waiting == 1
                    ? "1 highlight finds its page when you import its book's file."
                    : "\(waiting.grouped) highlights find their pages when you import their books' files.")
        }
        if let lost = result.notePlacement?.notFound, lost > 0 {
            sentences.append(
                "\(lost.counted("passage is", "passages are")) kept without a page: the book has other words, or has them twice."
            )
        }
        let only: String = tally.books.count == 1 ? tally.books.map { " \($0)" }.joined() : ""
        return sentences + ["`notes\(only)` lists \(tally.addedCount == 1 ? "it" : "them")."]
    }
}
