import Importing
import Model
import Search
import Support
import Terminal
import TextTools

/// What an import did.
struct ImportView {
    let report: Importer.Report
    let indexed: Indexer.Report
    let isDryRun: Bool

    private var problems: [Problem] { report.problems + indexed.problems }

    func reply(reportingOn console: Console) -> Reply {
        for notice in report.notices { console.notice(StyledText(notice)) }
        console.report(problems)
        let json: JSON = [
            "added": JSON(report.summary.addedCount), "updated": JSON(report.summary.updated),
            "unchanged": JSON(report.summary.unchanged), "problems": problems.json, "indexed": JSON(indexed.pageCount),
        ]
        return Reply(json, saying: StyledText(sentences.joined(separator: " "))).complete(
            if: problems.isEmpty && !indexed.wasInterrupted)
    }

    private var sentences: [String] {
        let summary = report.summary
        let added = Kind.allCases.compactMap { kind in summary.added[kind]?.counted(kind.rawValue) }
        var sentences: [String] = [
            added.isEmpty
                ? (isDryRun ? "Would add nothing." : "Nothing added.")
                : "\(isDryRun ? "Would add" : "Added") \(added.listed())."
        ]
        if summary.updated > 0 {
            sentences.append("\(isDryRun ? "Would update" : "Updated") \(summary.updated.grouped).")
        }
        if summary.unchanged > 0 { sentences.append("\(summary.unchanged.grouped) unchanged.") }
        if indexed.pageCount > 0 { sentences.append("Indexed \(indexed.pageCount.counted("page")).") }
        if !problems.isEmpty { sentences.append("\(problems.count.counted("problem")).") }
        if sentences.count == 1 && added.isEmpty {
            sentences.append(
                report.passedOver == 0
                    ? "There was nothing in it."
                    : "Found \(report.passedOver.counted("file")), in no format that Shelf knows.")
        }
        return sentences
    }
}

extension [Problem] {
    var json: JSON { .array(map { ["source": JSON($0.source), "line": JSON($0.line), "message": JSON($0.message)] }) }
}

extension Console {
    private static let mostProblemsShown: Int = 20

    func report(_ problems: [Problem]) {
        let shown = isErrorTerminal ? problems.prefix(Self.mostProblemsShown) : problems[...]
        for problem in shown {
            let place = problem.source + (problem.line.map { ", line \($0)" } ?? "")
            let isNamedAlready = problem.line == nil && problem.message.contains(problem.source)
            notice("\("✗", .red) \(isNamedAlready ? "" : place + ": ")\(problem.message)", hanging: 2)
        }
        if problems.count > shown.count {
            hint("…and \((problems.count - shown.count).grouped) more. --json lists them all.")
        }
    }
}
