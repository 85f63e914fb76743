import LibraryStore
import Model
import Support
import TextTools

/// Copies one file of each book to a folder, under names that an e-reader's disk accepts.
struct BookCopier {
    private struct Copy {
        let title: String
        let original: ItemFile
        let destination: Path
    }

    private static let mostNamed: Int = 5

    let library: Library
    let overwrites: Bool
    /// The formats to take before a book's main file, the best first.
    let preferred: [FileFormat]

    /// Nothing is written if a different file is in the way. One that is there already is left alone.
    func copy(_ ids: [Int], to folder: Path, progress: Progress.Handler) throws -> Exporter.Report {
        guard folder.isFolder || !folder.exists else {
            throw Failure(.file, "write to \(folder)", because: "it is not a folder", remedy: "Give --output a folder.")
        }
        var copies: [Copy] = []
        var problems: [Problem] = []
        try forEachBook(ids) { book, names in
            let wanted: [ItemFile] = preferred.compactMap(book.file(ofFormat:)) + book.files.prefix(1)
            guard let file = try wanted.compactMap(onDisk).first, let name = names[file.format] else {
                let failure = Failure(
                    .notFound, "copy \(book.title.quoted)", because: "its file is missing",
                    remedy: "Mount its drive, or import the file from where it is now.")
                return problems.append(Problem(source: wanted.first?.path.description ?? "", failure))
            }
            copies.append(Copy(title: book.title, original: file, destination: folder.appending(name)))
        }
        let needed = try copies.filter { try !isThere($0) }
        let originals = Set(try library.allBookFiles().map(\.file.path))
        for copy in needed where copy.destination.exists { try checkMayReplace(copy.destination, sparing: originals) }
        if !needed.isEmpty { try folder.createFolder() }
        var log: ExportLog = ExportLog(of: library.folder)
        for (number, copy) in needed.enumerated() {
            progress(Progress("Copying books", done: number, of: needed.count, detail: copy.destination.name))
            try copy.original.path.copyAtomically(to: copy.destination)
            // `Author - Title.txt` would pass for lyrics.
            if copy.original.format.isDocument { log.note(copy.destination) }
        }
        let present: Int = copies.count - needed.count
        let lacking: Int = ids.count - copies.count - problems.count
        let notices: [String] =
            (present > 0 ? ["\(present.counted("file was", "files were")) there already."] : [])
            + (lacking > 0 ? ["Left out \(lacking.counted("book that has", "books that have")) no file."] : [])
        return Exporter.Report(
            itemCount: copies.count, files: copies.map(\.destination), notices: notices + remarks(on: needed),
            problems: problems, presentCount: present)
    }

    /// Those of the books that have files, with a name for each file. Of two equal names the older book has the plain
    /// one, whether or not it is copied, so that a file's name does not depend on the query.
    private func forEachBook(_ ids: [Int], _ body: (Item, [FileFormat: String]) throws -> Void) throws {
        let chosen: Set<Int> = Set(ids)
        let last: Int = ids.max() ?? 0
        // Without regard to case, for the disks that have none.
        var taken: Set<String> = []
        try library.forEachItem(library.booksWithFiles().filter { $0 <= last }, withDetails: false) { book in
            var names: [FileFormat: String] = [:]
            for file in book.files {
                let ending: String = file.ending
                var stem: String = book.stemOfCopies
                while !taken.insert("\(stem).\(ending)".folded).inserted { stem += " [\(book.id)]" }
                names[file.format] = "\(stem).\(ending)"
            }
            if chosen.contains(book.id) { try body(book, names) }
        }
    }

    private func onDisk(_ file: ItemFile) throws -> ItemFile? {
        var found: ItemFile = file
        found.path = try library.survivingCopy(of: file) ?? file.path
        return found.path.status?.kind == .file ? found : nil
    }

    /// What an e-reader may not open.
    private func remarks(on copies: [Copy]) -> [String] {
        var remarks: [String] = []
        let others: [Copy] = preferred.isEmpty ? [] : copies.filter { !preferred.contains($0.original.format) }
        if !others.isEmpty {
            let formats: String = preferred.map(\.description).listed(with: "or")
            remarks.append(
                "Copied the main file of \(others.count.counted("book")) with no \(formats): \(Self.titles(of: others))."
            )
        }
        let protected: [Copy] = copies.filter(\.original.hasDRM)
        if !protected.isEmpty {
            remarks.append(
                "\(protected.count.counted("file has", "files have")) DRM, and will open only on a device that the seller "
                    + "allows: \(Self.titles(of: protected)).")
        }
        return remarks
    }

    private static func titles(of copies: [Copy]) -> String {
        copies.listed(naming: mostNamed, \.title.quoted)
    }

    private func isThere(_ copy: Copy) throws -> Bool {
        guard let status = copy.destination.status, status.kind == .file, status.size == copy.original.path.status?.size
        else { return false }
        let known = try library.isIntact(copy.original) ? copy.original.hash : nil
        return try Digest.of(file: copy.destination) == known ?? Digest.of(file: copy.original.path)
    }

    private func checkMayReplace(_ file: Path, sparing originals: Set<Path>) throws(Failure) {
        if file.isFolder || originals.contains(file) {
            throw Failure(
                .file, "write \(file)", because: file.isFolder ? "it is a folder" : "it is another book's own file",
                remedy: "Name another folder with --output.")
        }
        if !overwrites { throw .exists(file) }
    }
}
