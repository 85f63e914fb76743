import Formats
import Glibc
import LibraryStore
import Model
import Support
import TextTools

/// Writes the files that hold a book's notes. None of them ever takes the place of a book's own.
package struct NoteExporter {
    /// Whether the user's own notes are Markdown, and so go out as they are.
    package var keepsNotesRaw: Bool = false
    private let library: Library
    private let exporter: Exporter

    package init(library: Library, overwrites: Bool) {
        self.library = library
        exporter = Exporter(library: library, query: Query(), overwrites: overwrites)
    }

    /// A file for each of these books that has notes. Nothing is written if a different file is in the way, and one
    /// that is there already is left alone.
    /// - Parameters:
    ///   - output: A folder, or for one book a `.md` file or a pipe.
    ///   - notes: All of a book's, in reading order.
    package func writeMarkdown(
        of ids: [Int], to output: Path, progress: Progress.Handler, notes: (Item) throws -> [PlacedNote]
    ) throws -> Exporter.Report {
        let annotated: Set<Int> = Set(try library.annotatedBooks()).intersection(ids)
        let books: [Item] = try library.items(ids.filter(annotated.contains))
        let files: [Path] = try files(for: books, in: output.absolute)
        // Given out now, so that citing a book later does not change its file.
        let keys: [Int: String] = try library.citationKeys(of: books.map(\.id))
        var needed: [(file: Path, bytes: [UInt8])] = []
        for (number, (book, file)) in zip(books, files).enumerated() {
            progress(Progress("Finding passages", done: number, of: books.count, detail: book.title))
            var markdown = NotesMarkdown(of: book, key: keys[book.id], notes: try notes(book))
            markdown.keepsNotesRaw = keepsNotesRaw
            let bytes: [UInt8] = Array(markdown.text.utf8)
            let isThere: Bool =
                file.status?.kind == .file && file.status?.size == bytes.count
                && (try? file.readStart(count: bytes.count)) == bytes
            if !isThere { needed.append((file, bytes)) }
        }
        try check(needed.map(\.file))
        var log: ExportLog = ExportLog(of: library.folder)
        for (number, (file, bytes)) in needed.enumerated() {
            progress(Progress("Writing notes", done: number, of: needed.count, detail: file.name))
            try Cancellation.check()
            log.note(notes: Digest.of(bytes), size: bytes.count)
            try exporter.write(file) { try $0.write(bytes) }
        }
        let present: Int = books.count - needed.count
        let lacking: Int = ids.count - books.count
        let notices: [String] =
            (present > 0 ? ["\(present.counted("file was", "files were")) up to date already."] : [])
            + (books.isEmpty && lacking > 0
                ? ["\(lacking == 1 ? "That book has no" : "None of those books has") highlights or bookmarks."] : [])
            + (try library.noticeOfProvisionalKeys(of: books.map(\.id)).map { [$0] } ?? [])
        return Exporter.Report(itemCount: books.count, files: files, notices: notices, presentCount: present)
    }

    /// Puts an annotated copy in its place, which `check` has allowed.
    package func keep(copy: Path, as output: Path, notices: [String]) throws -> Exporter.Report {
        var log: ExportLog = ExportLog(of: library.folder)
        log.note(notes: try Digest.of(file: copy), size: try copy.requireStatus().size)
        try exporter.write(output.absolute) { file in try copy.readInChunks { try file.write($0) } }
        return Exporter.Report(itemCount: 1, files: [output.absolute], notices: notices)
    }

    /// Throws unless all of them may be written.
    package func check(_ files: [Path]) throws {
        let taken: [(file: Path, status: FileStatus)] = files.compactMap { file in
            file.status.flatMap { $0.kind == .other ? nil : (file, $0) }
        }
        guard !taken.isEmpty else { return }
        // A link may lead to one under any name.
        let originals = Set(try library.allBookFiles().compactMap(\.file.path.status?.identity))
        for (file, status) in taken {
            guard !originals.contains(status.identity) else {
                throw Failure(
                    .file, "write \(file)", because: "it is a book's own file, which Shelf never changes",
                    remedy: "Name another with --output.")
            }
            try exporter.checkIsFree(file)
        }
    }

    private func files(for books: [Item], in output: Path) throws -> [Path] {
        if output.status?.kind == .other || (output.fileExtension == "md" && !output.isFolder) {
            guard books.count <= 1 else {
                throw Failure(
                    .usage, "write the notes of \(books.count.counted("book")) to \(output.name)",
                    because: "each book gets a file of its own", remedy: "Give --output a folder.")
            }
            return books.map { _ in output }
        }
        guard output.isFolder || !output.exists else {
            throw Failure(.file, "write to \(output)", because: "it is not a folder", remedy: "Give --output a folder.")
        }
        // Of two equal names the older book has the plain one, with or without notes, so that a name depends neither on
        // the query nor on what is marked later. Some disks do not tell case.
        let last: Int = books.map(\.id).max() ?? 0
        let earlier: [Int] = try library.ids(matching: Query(), kinds: [.book]).filter { $0 <= last }.sorted()
        var taken: Set<String> = []
        var stems: [Int: String] = [:]
        try library.forEachItem(earlier, withDetails: false) { book in
            var stem: String = Self.linkable(book.stemOfCopies)
            while !taken.insert(stem.folded).inserted { stem += " (\(book.id))" }
            stems[book.id] = stem
        }
        return books.map { output.appending("\(stems[$0.id] ?? String($0.id)).md") }
    }

    /// Without the signs that end a name in a `[[link]]`.
    private static func linkable(_ name: String) -> String {
        let plain: [Unicode.Scalar: Unicode.Scalar] = ["[": "(", "]": ")", "#": "_", "^": "_"]
        return String(String.UnicodeScalarView(name.unicodeScalars.map { plain[$0] ?? $0 }))
    }
}
