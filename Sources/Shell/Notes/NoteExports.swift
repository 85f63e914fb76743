import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    /// What `export` does for the formats `markdown` and `pdf`.
    static func exportNotes(as format: ExportFormat, to path: Path, _ arguments: Arguments, _ context: Context) throws
        -> Reply
    {
        let overwrites: Bool = arguments.has(.force)
        let report: ExportReport
        let deed: String
        if format == .pdf {
            guard !arguments.selection.operands.isEmpty else {
                throw arguments.misuse("a PDF is a copy of one book", "Name it by its id or title.")
            }
            let made = try context.answering {
                try $0.notes.exportPDF(of: arguments.selection, to: path, overwrites: overwrites)
            }
            report = made.report
            deed = "Exported the PDF with \(made.noteCount.counted("note"))"
        } else {
            report = try context.session.notes.exportMarkdown(
                of: arguments.selection, to: path, overwrites: overwrites, keepsNotesRaw: arguments.has(rawNotes))
            let count: Int = report.itemCount - report.presentCount
            deed = count == 0 ? "Nothing was written" : "Exported the notes of \(count.counted("book"))"
        }
        return .exported(report, deed: deed, to: path, on: context.console)
    }
}
