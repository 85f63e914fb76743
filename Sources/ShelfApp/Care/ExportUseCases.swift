import Exporting
import LibraryStore
import Model
import Support

/// Items and their files, out of the library.
extension CareUseCases {
    package func export(_ query: Query, as format: ExportFormat, to output: Path, overwrites: Bool) throws
        -> ExportReport
    {
        try session.remark(on: query, kinds: Kind.allCases)
        let words: [String] = query.wholeText.split(separator: " ").map { String($0) }
        if let ids = try session.library.existingIDs(words, of: Kind.allCases) {
            let terms: String = "id:" + ids.map { String($0) }.joined(separator: ",")
            session.operation.report(.notice("Here a number is a word to look for. To export by id, give \(terms)."))
        }
        let exporter = try Exporter(library: session.library, query: query, overwrites: overwrites)
        return try session.operation.withProgress { try exporter.export(format, to: output, progress: $0) }
    }

    /// Copies books' files to a folder.
    package func copyFiles(of selection: Selection, preferring formats: [FileFormat], to folder: Path, overwrites: Bool)
        throws -> ExportReport
    {
        let ids: [Int] = try books(in: selection)
        let exporter: Exporter = Exporter(library: try session.library, query: Query(), overwrites: overwrites)
        return try session.operation.withProgress {
            try exporter.copyFiles(of: ids, preferring: formats, to: folder, progress: $0)
        }
    }

    /// Those to export. Numbers are ids if they all name books, and otherwise words to look for.
    func books(in selection: Selection) throws -> [Int] {
        if selection.ids != nil { return try ItemPicker(selection, among: [.book], in: session).ids() }
        let library: Library = try session.library
        if let ids = try library.existingIDs(selection.words, of: [.book]) { return ids }
        let hasRows: Bool = selection.words.contains { ResultRows.number($0) != nil }
        var ids: [Int] = try hasRows ? [] : library.ids(matching: Query(selection.operands), kinds: [.book])
        if ids.isEmpty && !selection.operands.isEmpty {
            let all: Selection = Selection(selection.operands, to: selection.verb, takesAll: true)
            ids = try ItemPicker(all, among: [.book], in: session).ids()
        } else {
            try session.remark(on: Query(selection.operands), kinds: [.book])
        }
        return ids
    }
}
