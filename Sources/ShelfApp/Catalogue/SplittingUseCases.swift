import Importing
import LibraryStore
import Model
import Support
import TextTools

extension EditingUseCases {
    /// Makes one of a book's files a book of its own, and returns that.
    package func split(_ selection: Selection, format: FileFormat) throws -> Item {
        let library = try session.library
        let old = try ItemPicker(selection, among: [.book], in: session).item(toChange: true)
        if let spare = try library.spareFile(ofFormat: format, in: old) { return try split(spare, off: old) }
        let file = try Library.file(of: old, toSplitOff: format)
        var rest = old
        rest.removeFile(ofFormat: format)
        // The two may be different books, of which only one gave the title.
        var described: [FileFormat: Item] = [:]
        let inspector = FileInspector(library: library)
        for file in [file, rest.bestDescribedFile].compactMap(\.self) where file.hash != nil {
            guard case .success(let found) = try Failure.catching({ try inspector.examine(file.path, afresh: true) })
            else { continue }
            described[file.format] = book(describedBy: found, at: file.path)
        }
        let notes: [Int] = try session.bookOpener.deviceHighlights(foundOnlyIn: format, of: old)
        let new = try library.split(old.id, format: format, described: described, takingNotes: notes)
        session.indexing.indexPages(of: format == old.mainFormat ? try library.existingItem(old.id) : new)
        return new
    }

    /// Makes a file that a merge set aside a book of its own.
    private func split(_ spare: (named: Path, found: Path), off old: Item) throws -> Item {
        let library: Library = try session.library
        guard spare.found.exists else {
            throw Failure(
                .notFound, "split \(old.title.quoted)",
                because: "the file that was set aside is missing: \(spare.found)",
                remedy: "Mount its drive, or import the file from where it is now, and try again.")
        }
        let inspector: FileInspector = FileInspector(library: library)
        var found: FileInspector.Finding = try inspector.examineOrKeep(spare.found)
        if found.file.hash != nil && found.facts == nil { found = try inspector.examine(spare.found, afresh: true) }
        let described: Item? = found.file.hash == nil ? nil : book(describedBy: found, at: spare.found)
        let new: Item = try library.split(old.id, spare: spare.named, as: found.file, described: described)
        session.indexing.indexPages(of: new)
        return new
    }

    /// What a file says of its book. Shelf's own copy is named by its hash, which is no title.
    private func book(describedBy finding: FileInspector.Finding, at path: Path) -> Item {
        var book: Item = finding.item
        if session.folder.owns(path) && book.title.folded.contains(path.stem) { book.title = "" }
        return book
    }
}
