import LibraryCore
import Support
import Terminal
import TextTools
import Transfer

/// What an import did.
struct ImportView {
    let report: Importer.Report
    let isDryRun: Bool

    func reply(reportingOn console: Console) -> Reply {
        for notice in report.notices { console.notice(StyledText(notice)) }
        console.report(report.problems)
        let json: JSON = [
            "added": JSON(report.summary.addedCount), "updated": JSON(report.summary.updated),
            "unchanged": JSON(report.summary.unchanged), "problems": report.problems.json,
        ]
        return Reply(json, saying: StyledText(sentences.joined(separator: " "))).complete(if: report.problems.isEmpty)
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
        if !report.problems.isEmpty { sentences.append("\(report.problems.count.counted("problem")).") }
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
