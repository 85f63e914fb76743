import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Books beside their records, with a mark on each line that `--apply` changes.
struct LookupView {
    private static let longestValue: Int = 200

    let result: LookupResult

    static func list(_ candidates: [BookRecord], on console: Console) throws {
        let columns: [Table.Column] = [
            .number(), .text(atLeast: 16, weight: 2), .text(atLeast: 10), .fixed, .number().optional,
        ]
        try Table.print(columns, indent: 2, on: console) { table in
            for (number, record) in zip(1..., candidates) {
                try table.row([
                    StyledText("\(number))", .bold), StyledText(record.fullTitle),
                    StyledText(record.authors.prefix(3).joined(separator: ", "), .dim),
                    StyledText(record.details["year"] ?? "", .dim),
                    StyledText(record.editionCount?.counted("edition") ?? "", .dim),
                ])
            }
        }
    }

    func show(on console: Console) throws {
        try console.paged {
            if !result.isBulk, let lookup = result.lookups.first { return try show(alone: lookup, on: console) }
            for lookup in changed {
                try compare(lookup, on: console)
                try console.print()
            }
            try name(.doubtful, under: "Not sure. `lookup ID` shows what was found:", on: console)
            try name(.unknown, under: "Not found:", on: console)
            try console.say(StyledText(summary))
        }
    }

    private var changed: [BookLookup] { result.lookups.filter { $0.comparison?.changes.isEmpty == false } }

    private func show(alone lookup: BookLookup, on console: Console) throws {
        let id: Int = lookup.book.id
        guard let comparison = lookup.comparison else {
            try heading(lookup, on: console)
            guard !lookup.candidates.isEmpty else {
                return try console.say(
                    "Open Library has no book of that title. If you have its ISBN, `edit \(id) --set isbn=N` and look again."
                )
            }
            try console.say("Open Library has no sure match\(result.wasApplied ? ", so nothing was changed" : ""):")
            try Self.list(lookup.candidates, on: console)
            return try console.say("`lookup \(id) --pick N` compares one, and with --apply takes it.")
        }
        try compare(lookup, on: console)
        try console.print()
        let count: Int = comparison.changes.count
        guard count > 0 else { return try console.say("There is nothing to change.") }
        guard !result.wasApplied else {
            return try console.say("Changed \(count.counted("field")). `undo` takes it back.")
        }
        let pick: String = lookup.pick.map { " --pick \($0)" } ?? ""
        try console.say(
            "`lookup \(id)\(pick) --apply` makes the \(count == 1 ? "marked change" : "\(count) marked changes").")
    }

    private func heading(_ lookup: BookLookup, on console: Console) throws {
        try console.say("\(lookup.book.markedID)  \(lookup.book.title, .bold)", hanging: 2)
        for remark in lookup.remarks { try console.say(StyledText(remark, .yellow)) }
    }

    /// Of many books, only what changes is shown.
    private func compare(_ lookup: BookLookup, on console: Console) throws {
        guard let comparison = lookup.comparison else { return }
        try heading(lookup, on: console)
        let clue: String = lookup.clue.map { $0 == .title ? "title" : $0.rawValue.uppercased() } ?? ""
        let columns: [Table.Column] = [.fixed, .text(atLeast: 14), .text(atLeast: 14), .fixed.optional]
        try Table.print(columns, indent: 2, on: console) { table in
            try table.row([
                "", StyledText(result.wasApplied ? "Shelf had" : "Shelf", .heading),
                "\(comparison.record.source.name, .heading)\(", by " + clue, .dim)",
            ])
            for row in result.isBulk ? comparison.changes : comparison.rows { try table.row(cells(of: row)) }
        }
    }

    private func cells(of row: RecordComparison.Row) -> [StyledText] {
        let (mark, style, note): (String, Style, String) =
            switch row.outcome {
            case .same: (" ", .dim, "")
            case .fills: ("+", .green, "")
            case .replaces: ("~", .yellow, "")
            case .kept: (" ", [], "kept")
            case .edited: (" ", [], "your edit")
            }
        func cell(_ value: String?, _ style: Style) -> StyledText {
            value.map { StyledText($0.singleLine.truncated(to: Self.longestValue), style) } ?? StyledText("–", .dim)
        }
        return [
            "\(mark, style) \(ItemView.label(ofDetail: row.field), .dim)", cell(row.ours, []), cell(row.theirs, style),
            StyledText(note, .dim),
        ]
    }

    private func name(_ state: BookLookup.State, under title: String, on console: Console) throws {
        guard let lookups = result.lookups.filter({ $0.state == state }).nonEmpty else { return }
        try console.say(StyledText(title))
        let columns: [Table.Column] = [.number(), .text(atLeast: 16, weight: 2), .text(atLeast: 12).optional]
        try Table.print(columns, indent: 2, on: console) { table in
            for lookup in lookups {
                let count: String = state == .doubtful ? lookup.candidates.count.counted("candidate") : ""
                let note: String =
                    lookup.clue == .title ? count.nonEmpty ?? lookup.remarks.last ?? "" : "its number is another book's"
                try table.row([lookup.book.markedID, lookup.book.headline, StyledText(note, .dim)])
            }
        }
        try console.print()
    }

    private var summary: String {
        func count(_ state: BookLookup.State) -> Int { result.lookups.count { $0.state == state } }
        let rest: [(BookLookup.State, String)] = [
            (.doubtful, "not sure"), (.unknown, "not found"), (.failed, "failed"), (.notAsked, "not asked about"),
        ]
        let others: [String] = rest.filter { count($0.0) > 0 }.map { "\(count($0.0).grouped) \($0.1)" }
        let found: String = "Found \(count(.found).grouped) of \(result.lookups.count.counted("book"))"
        let books: String = changed.count.counted("book")
        let change: String =
            result.wasApplied ? "Changed \(books): `undo` takes it back." : "With --apply, \(books) would change."
        let stop: String = result.wasApplied && !changed.isEmpty ? "Stopped, keeping what was found. " : "Stopped. "
        return (result.wasInterrupted ? stop : "") + found + (others.isEmpty ? "" : "; " + others.listed()) + ". "
            + (changed.isEmpty ? "There is nothing to change." : change)
    }
}
