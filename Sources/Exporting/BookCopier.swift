import LibraryStore
import Model
import Support
import TextTools

/// Copies books' main files to a folder, under names that an e-reader's disk accepts.
struct BookCopier {
    private struct Copy {
        let original: ItemFile
        let destination: Path
    }

    /// FAT keeps these for devices, with any extension.
    private static let reservedNames: Set<String> = Set(
        ["con", "prn", "aux", "nul"] + (1...9).flatMap { ["com\($0)", "lpt\($0)"] })

    let library: Library
    let overwrites: Bool

    /// Nothing is written if a different file is in the way. One that is there already is left alone.
    func copy(_ ids: [Int], to folder: Path, progress: Progress.Handler) throws -> Exporter.Report {
        guard folder.isFolder || !folder.exists else {
            throw Failure(.file, "write to \(folder)", because: "it is not a folder", remedy: "Give --output a folder.")
        }
        var copies: [Copy] = []
        var problems: [Problem] = []
        // Without regard to case, for the disks that have none.
        var taken: Set<String> = []
        try library.forEachItem(ids, withDetails: false) { book in
            guard var file = book.mainFile else { return }
            let (stem, ending) = (Self.stem(of: book), Self.ending(of: file))
            var name = "\(stem).\(ending)"
            if !taken.insert(name.folded).inserted { name = "\(stem) [\(book.id)].\(ending)" }
            file.path = try library.survivingCopy(of: file) ?? file.path
            guard file.path.status?.kind == .file else {
                let failure = Failure(
                    .notFound, "copy \(book.title.quoted)", because: "its file is missing",
                    remedy: "Mount its drive, or import the file from where it is now.")
                return problems.append(Problem(source: file.path.description, failure))
            }
            copies.append(Copy(original: file, destination: folder.appending(name)))
        }
        let needed = try copies.filter { try !isThere($0) }
        let originals = Set(try library.allBookFiles().map(\.file.path))
        for copy in needed where copy.destination.exists { try checkMayReplace(copy.destination, sparing: originals) }
        try folder.createFolder()
        for (number, copy) in needed.enumerated() {
            progress(Progress("Copying books", done: number, of: needed.count, detail: copy.destination.name))
            try copy.original.path.copyAtomically(to: copy.destination)
        }
        let (present, lacking) = (copies.count - needed.count, ids.count - copies.count - problems.count)
        let notices: [String] =
            (present > 0 ? ["\(present.counted("file was", "files were")) there already."] : [])
            + (lacking > 0 ? ["Left out \(lacking.counted("book that has", "books that have")) no file."] : [])
        return Exporter.Report(
            itemCount: copies.count, files: copies.map(\.destination), notices: notices, problems: problems)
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

    private static func stem(of book: Item) -> String {
        let title = book.title.fileName.nonEmpty ?? "_"
        let stem = book.creators.first?.fileName.nonEmpty.map { "\($0) - \(title)" } ?? title
        return reservedNames.contains(stem.prefix { $0 != "." }.lowercased()) ? "_" + stem : stem
    }

    /// E-readers know two formats by a double extension.
    private static func ending(of file: ItemFile) -> String {
        if file.fileExtension == "fbz" { return "fb2.zip" }
        let isKepub = [file.path, Path(file.path.stem)].contains { $0.fileExtension == "kepub" }
        return file.format == .epub && isKepub ? "kepub.epub" : file.fileExtension
    }
}
