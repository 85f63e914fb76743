import Database
import Model
import Support

/// Identical copies of a file are one book, which falls back on another copy when its own goes.
extension Library {
    /// For a file that is missing: one that was imported with the same content, and has not changed since.
    package func survivingCopy(of file: ItemFile) throws -> Path? {
        guard let hash = file.hash, !file.path.exists else { return nil }
        let paths = try database.rows("SELECT path FROM file_stamp WHERE hash = \(hash) ORDER BY path") {
            folder.path(stored: $0.text(0))
        }
        return try paths.first { path in try path.status.flatMap { try knownHash(of: path, status: $0) } == hash }
    }

    /// The item, with such a copy as its main file if it needs one. This is no undo step.
    package func withSurvivingCopy(_ item: Item) throws -> Item {
        guard let path = try item.mainFile.flatMap(survivingCopy) else { return item }
        var found = item
        found.mainFile?.path = path
        // Shelf's own copy stays the book's file, so that `doctor` still misses it.
        guard item.mainFile.map({ folder.owns($0.path) }) == false else { return found }
        // The copy can be read whether or not the library can be written just now.
        _ = try? writeIfFree {
            try step {
                let old = try existingItem(item.id)
                guard old.mainFile == item.mainFile else { return }
                var new = old
                new.mainFile = found.mainFile
                try update(old, to: new)
            } describedAs: {
                nil
            }
        }
        return found
    }
}
