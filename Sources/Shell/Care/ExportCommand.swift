import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let export: Command = Command(
        name: "export", operands: "[QUERY]", takes: .anyItems,
        summary: "Write items out for other programs.",
        details:
            "json holds everything, and `import` reads it back. csv holds every kind, m3u stations, lrc songs and feed books. "
            + "m3u holds tracks too, for a list or a query about songs. "
            + "bibtex and csl are bibliographies, for LaTeX, pandoc and Zotero. "
            + "files copies each book's main file to a folder, as `Author - Title.epub`, and also takes ids and rows. "
            + "markdown writes each book's highlights and notes to a file in a folder, and also takes ids and rows. "
            + "pdf writes a copy of one book's PDF with its highlights as annotations.",
        flags: [format, output, prefer, rawNotes, .force, .password],
        examples: [
            "export --format json --output shelf.json", "export is:favourite --format lrc --output lyrics",
            "export tag:sea --format files --prefer epub --output /media/reader",
            "export --format markdown --output vault/Books --force", "export tide tables --output marked.pdf",
            "export list:evening --output evening.m3u",
        ],
        json: #"{"items","files":[path…],"problems":[{"source","line","message"}…],"notices":[text…]}"#
    ) { arguments, context in
        guard let path = arguments.value(output)?.nonEmpty.map({ Path($0) }) else {
            throw arguments.misuse("it needs --output")
        }
        guard path != Path("-") else {
            throw arguments.misuse("--output needs a path", "For a pipe, write --output /dev/stdout.")
        }
        let ending: String = ["bib": "bibtex", "md": "markdown"][path.fileExtension] ?? path.fileExtension
        guard let chosen = ExportFormat(rawValue: arguments.value(format) ?? ending) else {
            throw arguments.misuse(
                "the ending of \(path.name.quoted) names no format",
                "Add --format with \(ExportFormat.allCases.map(\.rawValue).listed(with: "or")).")
        }
        guard chosen == .files || !arguments.has(prefer) else {
            throw arguments.misuse("--prefer chooses among a book's files", "Use it with --format files.")
        }
        guard chosen == .pdf || !arguments.has(.password) else {
            throw arguments.misuse("--password opens the PDF that is to be copied", "Use it with --format pdf.")
        }
        guard chosen == .markdown || !arguments.has(rawNotes) else {
            throw arguments.misuse("--raw-notes is about Markdown", "Use it with --format markdown.")
        }
        if chosen == .markdown || chosen == .pdf { return try exportNotes(as: chosen, to: path, arguments, context) }
        let preferred: [FileFormat] = (arguments.values(prefer) ?? []).map { FileFormat(typed: $0) }.uniqued()
        if preferred.contains(where: { $0.name.isEmpty || $0.name.contains(",") }) {
            throw arguments.misuse("--prefer takes one format", "For several, write --prefer epub --prefer pdf.")
        }
        let care: CareUseCases = context.session.care
        let overwrites: Bool = arguments.has(.force)
        let report: ExportReport =
            try chosen == .files
            ? care.copyFiles(of: arguments.selection, preferring: preferred, to: path, overwrites: overwrites)
            : care.export(arguments.query(), as: chosen, to: path, overwrites: overwrites)
        let kinds: [Kind] =
            report.songCount == 0 ? chosen.kinds : report.songCount == report.itemCount ? [.song] : [.song, .station]
        let noun: String = kinds.count == 1 ? kinds[0].rawValue : "item"
        let count: Int = report.itemCount - report.presentCount
        let deed: String = chosen == .files && count == 0 ? "Nothing was copied" : "Exported \(count.counted(noun))"
        return .exported(report, deed: deed, to: path, on: context.console)
    }

    private static let format: Flag = Flag(
        "--format", oneOf: ExportFormat.allCases.map(\.rawValue), "By default, what the file's name ends in.")
    static let rawNotes: Flag = Flag("--raw-notes", "For markdown: your notes are Markdown, so do not escape them.")
    private static let prefer: Flag = Flag(
        "--prefer", "FORMAT", .text, "For files: copy this format, such as epub, where a book has it.", repeats: true)
    private static let output: Flag = Flag(
        "--output", "PATH", .path, "The file to write; for lrc, files and markdown, a folder.")
}

extension Reply {
    /// Notices and problems are told at once, so also with `--json`.
    /// - Parameter deed: Comes before "to PATH".
    static func exported(_ report: ExportReport, deed: String, to path: Path, on console: Console) -> Reply {
        console.notice(each: report.notices)
        console.report(report.problems)
        return Reply(report.json) { console in
            let summary: StyledText = "\(deed) to \(path.absolute.description)"
            // In a pipe it would become part of the export.
            if path.status?.kind == .other { console.notice(summary) } else { try console.say(summary) }
        }.complete(if: report.problems.isEmpty)
    }
}
