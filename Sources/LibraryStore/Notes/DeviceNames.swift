import Database
import Model
import Support
import TextTools

/// KOReader's ids for the library's files. They can be worked out again, so no step records them.
extension Library {
    /// Only among the files whose ids have been worked out.
    package func book(withKOReaderID id: String) throws -> Item? {
        try database.int("SELECT item FROM koreader_id CROSS JOIN file USING (hash) WHERE id = \(id)").flatMap(item)
    }

    /// For each book's file that has none yet and can be read. It takes a few short reads of each.
    func workOutKOReaderIDs() throws {
        let files: [(hash: String, path: Path)] = try filesWithoutKOReaderID()
        guard !files.isEmpty else { return }
        try write {
            for file in files {
                try Cancellation.check()
                guard let id = try? KOReaderID.of(file: file.path) else { continue }
                try keep(koreaderID: id, of: file.hash)
            }
        }
    }

    func filesWithoutKOReaderID() throws -> [(hash: String, path: Path)] {
        try database.rows(
            "SELECT hash, path FROM file JOIN book USING (item) WHERE hash NOT IN (SELECT hash FROM koreader_id) AND hash NOT NULL"
        ) { ($0.text(0), folder.path(stored: $0.text(1))) }
    }

    func keep(koreaderID id: String, of hash: String) throws {
        try database.run("INSERT OR IGNORE INTO koreader_id (hash, id) VALUES (\(hash), \(id))")
    }
}

extension Origin {
    private static let koreaderKeyStart: String = "koreader "

    static func device(koreaderID id: String) -> Origin { Origin(source: deviceSource, key: koreaderKeyStart + id) }

    /// The same name, where only a device's notes have given it.
    var onDevice: Origin { Origin(source: Self.deviceSource, key: "\(source) \(key)") }

    var isKOReaderID: Bool { source == Self.deviceSource && key.hasPrefix(Self.koreaderKeyStart) }
}

extension ImportedNotes.Book {
    /// What to know it by the next time, the surest first.
    var origins: [Origin] {
        let ids: [Origin] = [
            koreaderID.map(Origin.device(koreaderID:)), hash.map { Origin.content(hash: $0).onDevice },
            origin?.onDevice,
        ].compactMap(\.self)
        // Many a device has a `notes` or a `scan`.
        guard !title.isEmpty, ids.isEmpty || !authors.isEmpty else { return ids }
        let words: String = ([title] + authors.sorted()).map(\.folded).joined(separator: "\n")
        return ids + [Origin(source: Origin.deviceSource, key: "name " + Digest.of(words).prefix(24))]
    }
}
