import Exporting
import LibraryStore
import Model
import Reading
import Support
import TextTools

/// Highlights and notes, out again.
extension NoteUseCases {
    /// A file for each of the books that has notes. The row of a note stands for its book.
    package func exportMarkdown(of selection: Selection, to output: Path, overwrites: Bool, keepsNotesRaw: Bool) throws
        -> ExportReport
    {
        let ofRows: [Int] = try selection.words.compactMap {
            try ResultRows.number($0).flatMap { try session.rows.row($0).itemID }
        }
        let areRows: Bool = !ofRows.isEmpty && ofRows.count == selection.words.count
        let ids: [Int] = try session.care.books(
            in: areRows ? Selection(ids: ofRows.uniqued(), to: selection.verb) : selection)
        var exporter = NoteExporter(library: try session.library, overwrites: overwrites)
        exporter.keepsNotesRaw = keepsNotesRaw
        return try session.operation.withProgress {
            try exporter.writeMarkdown(of: ids, to: output, progress: $0, notes: all(of:))
        }
    }

    /// A copy of one book's PDF, and the number of notes in it.
    package func exportPDF(of selection: Selection, to output: Path, overwrites: Bool) throws
        -> (report: ExportReport, noteCount: Int)
    {
        let item: Item = try ItemPicker(selection, among: [.book], in: session).item()
        guard item.files.isEmpty || item.files.contains(where: { $0.format == .pdf }) else {
            throw Failure(
                .invalid, "export \(item.title.quoted) as a PDF",
                because:
                    "it has only \(item.files.map(\.format.description).listed()), and Shelf does not convert books",
                remedy: "`export \(item.id) --format markdown --output DIR` writes its notes.")
        }
        let exporter = NoteExporter(library: try session.library, overwrites: overwrites)
        try exporter.check([output.absolute])
        let book: OpenBook = try session.reading.open(item, format: .pdf)
        return try session.operation.withProgress { progress in
            let copy = try AnnotatedCopy(of: book, opener: session.bookOpener, progress: progress)
            let report: ExportReport = try copy.withFile(for: output.absolute) {
                try exporter.keep(copy: $0, as: output, notices: copy.notices)
            }
            return (report, copy.noteCount)
        }
    }
}
