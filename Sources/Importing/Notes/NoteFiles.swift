import Formats
import LibraryStore
import Model
import Support
import TextTools

/// The highlights of one file or address, for books that it only names.
struct NoteBatch {
    let source: String
    var notes: [ImportedNotes]
}

extension Parsed {
    /// Adds what a file's place and time say of its notes.
    mutating func situateNotes(in file: Path, of format: Format) {
        guard !notes.isEmpty, format != .clippings else { return }
        let written: Timestamp? = file.status.map { Timestamp(seconds: $0.modified / 1_000_000_000) }
        for position in notes.indices { notes[position].reading?.written = written }
        guard notes.count == 1, format != .sidecar else { return }
        notes[0].book.paths += Self.books(namedAs: file) + Self.books(beside: file, titled: notes[0].book.title)
    }

    /// `Salt.epub` for `Salt.calibre_bookmarks.txt` and `Salt.epub.json`.
    private static func books(namedAs file: Path) -> [Path] {
        let first: Path = Path(file.stem)
        let isAnother: Bool = first.fileExtension.hasPrefix("calibre_") || FileFormat.named(by: first) != nil
        let stem: String = isAnother || first.fileExtension == "metadata" ? first.stem : first.text
        return FileFormat.readable.filter { !$0.isDocument }.map { file.parent.appending("\(stem).\($0.name)") }.filter(
            \.exists)
    }

    /// In a folder of calibre's, a book's name begins with its title.
    private static func books(beside file: Path, titled title: String) -> [Path] {
        guard file.name == "metadata.opf", !title.isEmpty else { return [] }
        let books: [Path] = ((try? file.parent.children()) ?? []).filter {
            FileFormat.named(by: $0)?.isDocument == false
        }
        let start: ArraySlice<UInt8> = Letters(title).bytes.prefix(12)
        return Set(books.map(\.bookStem)).count == 1 ? books.filter { Letters($0.stem).bytes.starts(with: start) } : []
    }
}

extension Importer {
    private static let mostPassagesSought: Int = 5
    private static let shortestPassageSought: Int = 24

    /// Before the library changes: notes that name no book are given the one indexed book that has their passages.
    func withBooksSought(_ batches: [NoteBatch]) throws -> [NoteBatch] {
        guard options.book == nil, let search = options.booksHolding else { return batches }
        return try batches.map { original in
            var batch: NoteBatch = original
            for (position, notes) in batch.notes.enumerated() where notes.book == ImportedNotes.Book() {
                let passages: [String] = notes.entries.compactMap(\.passage).filter {
                    $0.utf8.count >= Self.shortestPassageSought
                }
                .sorted { $0.utf8.count > $1.utf8.count }
                let holders: [Set<Int>] = try passages.prefix(Self.mostPassagesSought).map { Set(try search($0)) }
                let found: [Set<Int>] = holders.filter { !$0.isEmpty }
                let common: Set<Int> = found.reduce(found.first ?? []) { $0.intersection($1) }
                // One passage alone may be quoted from a book that is not here.
                guard common.count == 1, found.count * 2 > holders.count, let id = common.first else { continue }
                batch.notes[position].book.hash = try library.item(id)?.mainFile?.hash
            }
            return batch
        }
    }

    /// Files that name their books best go first, since the others may only have the same notes to go by.
    /// - Parameter tags: Those to add, for each source.
    func keep(_ batches: [NoteBatch], in transaction: ImportTransaction, tags: (String) -> [String]) throws -> [Problem]
    {
        let ranks: [Int] = batches.map { batch in
            batch.notes.allSatisfy(\.book.title.isEmpty) ? 2 : batch.notes.allSatisfy(\.book.authors.isEmpty) ? 1 : 0
        }
        var isBookUsed: Bool = false
        for (done, position) in batches.indices.sorted(by: { (ranks[$0], $0) < (ranks[$1], $1) }).enumerated() {
            let batch: NoteBatch = batches[position]
            progress(Progress("Taking in highlights", done: done, of: batches.count))
            let isChosen: Bool =
                batch.notes.count == 1 && (batches.count == 1 || batch.notes[0].book == ImportedNotes.Book())
            isBookUsed = isBookUsed || isChosen
            try transaction.keep(
                batch.notes, from: batch.source, adding: tags(batch.source), in: isChosen ? options.book : nil)
        }
        guard options.book != nil, !isBookUsed else { return [] }
        let cause: String = batches.isEmpty ? "there is no file of highlights" : "these highlights are of several books"
        return [
            Problem(
                source: batches.first?.source ?? "--book",
                message: "--book is left aside, since \(cause). Give it with one book's file.")
        ]
    }
}

extension FileInspector.Finding {
    /// What calibre's viewer has left in the file. A fault in that costs only a remark.
    package var calibreNotes: Parsed {
        guard let bytes = facts?.calibreBookmarks.nonEmpty else { return Parsed() }
        do {
            return try Format.bookmarks.read(
                bytes, from: Source(name: file.path.description, location: .file(file.path)))
        } catch {
            var parsed: Parsed = Parsed()
            parsed.problems = [Problem(source: file.path.description, Failure(error))]
            return parsed
        }
    }
}
