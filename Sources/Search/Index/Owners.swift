import Database
import LibraryStore
import Model
import Support
import TextStore

/// Which book each indexed document is the main file of. Working that out reads every file's row, so it is kept in
/// the index, as one value, until the library's files or the indexed documents change.
struct Owners {
    struct Link: BitwiseCopyable {
        let book: Int
        let document: Int32
        /// Its place in `languages`.
        let language: Int32
    }

    /// Oldest book first. Several books may have one document.
    var links: [Link] = []
    /// The codes of the books' languages, as stated or else as detected. The one with the most books comes first.
    var languages: [String] = []
    /// How many files have pages that are not indexed yet.
    var waitingCount: Int = 0

    /// For a book whose language nobody can tell.
    static let usualLanguage: String = "en"

    init() {}

    init(of library: Library, in index: PageIndex?) throws {
        var documents: [String: (id: Int32, isSettled: Bool, language: String?)] = [:]
        let failures = try index?.text.failures() ?? [:]
        try index?.database.forEach(
            "SELECT hash, id, complete, code FROM indexed_document LEFT JOIN document_language ON document = id"
        ) {
            documents[$0.text(0)] = (
                Int32(clamping: $0.int(1)), $0.bool(2) || failures[$0.int(1)] != nil, $0.optionalText(3)
            )
        }
        var waiting: Set<String> = []
        var stated: [String: String?] = [:]
        var found: [(book: Int, document: Int32, language: String)] = []
        var bookCounts: [String: Int] = [:]
        try library.forEachMainFile { book, hash, hasPages, language in
            let document = documents[hash]
            if document.map({ !$0.isSettled }) ?? hasPages { waiting.insert(hash) }
            guard let document else { return }
            if let language, stated[language] == nil { stated[language] = .some(Language(language)?.code) }
            let code = language.flatMap { stated[$0] ?? nil } ?? document.language ?? Self.usualLanguage
            bookCounts[code, default: 0] += 1
            found.append((book, document.id, code))
        }
        languages = bookCounts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
        let places = Dictionary(zip(languages, Int32(0)...)) { first, _ in first }
        links = found.map { Link(book: $0.book, document: $0.document, language: places[$0.language] ?? 0) }
        waitingCount = waiting.count
    }
}

extension PageIndex {
    func owners(in library: Library) throws -> Owners {
        try library.snapshot {
            // Nothing would empty a table that only stands in.
            guard let revision = try library.fileRevision, try file.has(table: "owners") else {
                return try Owners(of: library, in: self)
            }
            if let kept = try keptOwners(revision: revision) { return kept }
            var owners: Owners?
            // Keeping it is only a saving, so neither a full disk nor a busy file stops a search.
            _ = try? database.transactionIfFree(within: 0.01) {
                let found = try Owners(of: library, in: self)
                owners = found
                // Whatever brought new words also dropped the owners.
                try takeInNewWords()
                try forgetOwners()
                try database.run(
                    """
                    INSERT INTO owners (revision, waiting, languages, links)
                    VALUES (\(revision), \(found.waitingCount), \(found.languages.joined(separator: " ")),
                        \(found.links.withUnsafeBytes { Array($0) }))
                    """)
            }
            return try owners ?? Owners(of: library, in: self)
        }
    }

    func forgetOwners() throws { try database.run("DELETE FROM owners") }

    func forgetOwnersOnChange() throws {
        for change in ["INSERT", "UPDATE", "DELETE"] {
            try database.execute(
                script: """
                    CREATE TRIGGER IF NOT EXISTS owners_after_\(change.lowercased()) AFTER \(change) ON indexed_document
                    BEGIN DELETE FROM owners; END
                    """)
        }
    }

    private func keptOwners(revision: String) throws -> Owners? {
        let highest = try database.int("SELECT max(id) FROM indexed_document") ?? 0
        let kept = try database.row("SELECT waiting, languages, links FROM owners WHERE revision = \(revision)") {
            row in
            var owners = Owners()
            owners.waitingCount = row.int(0)
            owners.languages = row.text(1).split(separator: " ").map(String.init)
            let bytes = row.buffer(2)
            let size = MemoryLayout<Owners.Link>.stride
            owners.links = (0..<bytes.count / size).map {
                bytes.loadUnaligned(fromByteOffset: $0 * size, as: Owners.Link.self)
            }
            return owners
        }
        // SQLite cannot tell if the bytes of a value are damaged.
        guard let kept else { return nil }
        let isSound = kept.links.allSatisfy {
            $0.document >= 0 && $0.document <= highest && kept.languages.indices.contains(Int($0.language))
        }
        return isSound ? kept : nil
    }
}
