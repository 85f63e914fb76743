import Model
import Support

/// What a file held when it had a certain size and modification time.
package struct FileStamp: Equatable, Sendable {
    package let path: Path
    package let size: Int
    package let modified: Int
    package let hash: String
    /// Whether a cover was found inside it.
    package var hasCover: Bool = false
    /// What it says of itself. Nil if only its hash was worked out.
    package var title: String?
    package var authors: [String] = []
    package var hasNotes: Bool = false
    /// It is worked out at once, since a device may still have this content when the file no longer does.
    let koreaderID: String?

    package init(path: Path, status: FileStatus, hash: String) {
        self.path = path
        size = status.size
        modified = status.modified
        self.hash = hash
        koreaderID = path.status == status ? try? KOReaderID.of(file: path) : nil
    }
}

extension Library {
    /// The file's hash, if the file has not changed since that was worked out.
    package func knownHash(of path: Path, status: FileStatus) throws -> String? {
        try database.text(
            """
            SELECT hash FROM file_stamp
            WHERE path = \(folder.stored(path)) AND size = \(status.size) AND modified = \(status.modified)
            """)
    }

    package func remember(_ stamps: [FileStamp]) throws {
        guard !stamps.isEmpty else { return }
        try write {
            for stamp in stamps {
                try database.run(
                    """
                    INSERT OR REPLACE INTO file_stamp (path, size, modified, hash)
                    VALUES (\(folder.stored(stamp.path)), \(stamp.size), \(stamp.modified), \(stamp.hash))
                    """)
                if let id = stamp.koreaderID { try keep(koreaderID: id, of: stamp.hash) }
                if stamp.hasCover {
                    try database.run("INSERT OR IGNORE INTO inner_cover (hash) VALUES (\(stamp.hash))")
                }
                guard let title = stamp.title else { continue }
                try database.run(
                    """
                    INSERT OR REPLACE INTO inner_title (hash, title, authors, has_notes)
                    VALUES (\(stamp.hash), \(title), \(stamp.authors.joined(separator: "\n")), \(stamp.hasNotes))
                    """)
            }
        }
    }

    /// The book that the file alone would be, by its title and authors. Nil if only an older Shelf has read it.
    func selfDescription(of file: ItemFile) throws -> Item? {
        guard let hash = file.hash else { return nil }
        return try database.row("SELECT title, authors FROM inner_title WHERE hash = \(hash)") { row in
            let authors: [String] = row.text(1).split(separator: "\n").map { String($0) }
            return Item(title: row.text(0), content: .book(Book(authors: authors, file: file)))
        }
    }

    /// Whether the file is still there with the content that it had. It is not read to find out.
    package func isIntact(_ file: ItemFile) throws -> Bool {
        guard let status = file.path.status else { return false }
        return try file.hash == nil || folder.owns(file.path) || knownHash(of: file.path, status: status) == file.hash
    }
}
