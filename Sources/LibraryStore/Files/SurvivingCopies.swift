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

    /// The item, with such a copy for each file that needs one. This is no undo step.
    package func withSurvivingCopy(_ item: Item) throws -> Item {
        var found = item
        for file in item.files {
            guard let path = try survivingCopy(of: file) else { continue }
            var copy = file
            copy.path = path
            found.put(copy)
            // Shelf's own copy stays the book's file, so that `doctor` still misses it.
            guard !folder.owns(file.path) else { continue }
            // The copy can be read whether or not the library can be written just now.
            _ = try? writeIfFree {
                try step {
                    let old = try existingItem(item.id)
                    guard old.files.contains(file) else { return }
                    var new = old
                    new.put(copy)
                    try update(old, to: new)
                } describedAs: {
                    nil
                }
            }
        }
        return found
    }
}
