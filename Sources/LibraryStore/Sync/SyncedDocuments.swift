import Database
import Model
import Support

/// Which of the library's files KOReader means by a document. A wrong book is worse than none.
extension Library {
    package func has(_ file: BookFormat) throws -> Bool {
        try database.int("SELECT 1 FROM file WHERE item = \(file.book) AND format = \(file.format.name)") != nil
    }

    /// By the id of its present content, among those that have been worked out.
    package func file(withKOReaderID id: String) throws -> BookFormat? {
        try files("koreader_id CROSS JOIN file USING (hash) WHERE id = \(id)").first
    }

    /// By the id of content that it had before, or by one that a sidecar gave its book.
    package func file(withEarlierKOReaderID id: String) throws -> BookFormat? {
        let earlier: [BookFormat] = try files(
            """
            koreader_id CROSS JOIN earlier_file AS earlier USING (hash)
            LEFT JOIN absorbed_book ON absorbed = earlier.item
            CROSS JOIN file ON file.item IN (earlier.item, absorbed_book.item) AND file.format = earlier.format
            WHERE id = \(id)
            """)
        guard earlier.isEmpty, let book = try recall(.device(koreaderID: id))?.id else { return earlier.first }
        let own: [BookFormat] = try files("file WHERE item = \(book)")
        return own.count == 1 ? own[0] : nil
    }

    /// Among the files that have a place, which are few, the last read first. Any whose id is not known is read.
    package func startedFile(knownAs document: String) throws -> BookFormat? {
        let started: [BookFormat] = try startedFiles()
        for batch in started.map(\.book).uniqued().chunks(of: Self.batchSize) {
            for book in try items(batch, withDetails: false) {
                try Cancellation.check()
                for file in book.files {
                    let id: String? = try hasKOReaderID(file) ? nil : try? KOReaderID.of(file: file.path)
                    if id == document { return BookFormat(book: book.id, format: file.format) }
                    if book.koreaderNames(of: file).contains(document) {
                        return try onlyFile(named: document, like: book)
                    }
                }
            }
        }
        return nil
    }

    /// By the MD5 of a name that only one file has. It goes through all books after an id, and reads no file.
    package func files(named documents: Set<String>, after id: Int = 0) throws -> [String: BookFormat] {
        var found: [String: BookFormat?] = [:]
        let ids: [Int] = try database.ints(
            "SELECT DISTINCT item FROM book CROSS JOIN file USING (item) WHERE item > \(id)")
        for batch in ids.chunks(of: Self.batchSize) where found.count < documents.count {
            try Cancellation.check()
            for book in try items(batch, withDetails: false) {
                for name in book.files.flatMap(book.koreaderNames) where documents.contains(name) && found[name] == nil
                {
                    found[name] = .some(try onlyFile(named: name, like: book))
                }
            }
        }
        return found.compactMapValues(\.self)
    }

    /// As `workOutKOReaderIDs`, in short transactions. It stops if the library is busy, and returns whether it got through.
    package func workOutKOReaderIDsIfFree() throws -> Bool {
        guard canBeChanged else { return true }
        for batch in try filesWithoutKOReaderID().chunks(of: Self.filesPerTransaction) {
            let ids: [(hash: String, id: String)] = try batch.compactMap { file in
                try Cancellation.check()
                guard let status = file.path.status,
                    try folder.owns(file.path) || knownHash(of: file.path, status: status) == file.hash
                else { return nil }
                return (try? KOReaderID.of(file: file.path)).map { (file.hash, $0) }
            }
            guard try ids.isEmpty || writeIfFree({ for file in ids { try keep(koreaderID: file.id, of: file.hash) } })
            else { return false }
        }
        return true
    }

    /// So that a device which still has the old content finds the book.
    func rememberEarlierFiles(of old: Item, now item: Item) throws {
        for file in old.files where file.hash != nil && item.file(ofFormat: file.format)?.hash != file.hash {
            try database.run(
                "INSERT OR REPLACE INTO earlier_file (hash, item, format) VALUES (\(file.hash), \(item.id), \(file.format.name))"
            )
        }
    }

    private static let filesPerTransaction: Int = 200

    private func hasKOReaderID(_ file: ItemFile) throws -> Bool {
        try database.int("SELECT 1 FROM koreader_id WHERE hash = \(file.hash)") != nil && isIntact(file)
    }

    /// Nil if two files have that name. They would share the book's title, or the name of one of its files.
    private func onlyFile(named document: String, like book: Item) throws -> BookFormat? {
        var ids: [Int] =
            try [book.id] + database.ints("SELECT id FROM item WHERE title = \(book.title) AND kind = 'book'")
        for file in book.files {
            let ending: String = "/" + file.path.name
            ids += try database.ints("SELECT item FROM file WHERE substr(path, -length(\(ending))) = \(ending)")
        }
        var named: [BookFormat] = []
        for batch in ids.uniqued().chunks(of: Self.batchSize) where named.count < 2 {
            for other in try items(batch, withDetails: false) {
                named += other.files.filter { other.koreaderNames(of: $0).contains(document) }
                    .map { BookFormat(book: other.id, format: $0.format) }
            }
        }
        return named.count == 1 ? named[0] : nil
    }

    private func files(_ source: SQL) throws -> [BookFormat] {
        try database.rows("SELECT file.item, file.format FROM \(source) ORDER BY file.item") {
            BookFormat(book: $0.int(0), format: FileFormat($0.text(1)))
        }
    }
}

extension Item {
    /// The MD5 of each name that the file may have on a device: its own, and those that KOReader gives a download.
    fileprivate func koreaderNames(of file: ItemFile) -> [String] {
        // Its versions differ in which authors they take, and in which signs they replace.
        let authors: [String] = [
            creators.first, creators.last, creators.joined(separator: ", "), creators.joined(separator: " & "),
        ]
        .compactMap { $0?.nonEmpty }.uniqued()
        let stems: [String] = (authors.map { "\($0) - \(title)" }.nonEmpty ?? [title]).flatMap { stem in
            let safe: [UInt8] = stem.utf8.map { #"\/:*?"<>|"#.utf8.contains($0) ? UInt8(ascii: "_") : $0 }
            let end: Int = safe.lastIndex { $0 != UInt8(ascii: ".") && !$0.isSpace }.map { $0 + 1 } ?? 0
            return [
                stem.replacing("/", with: "_"), String(decoding: safe, as: UTF8.self),
                String(decoding: safe[..<end], as: UTF8.self),
            ]
        }
        let endings: [String] = [file.format.name, file.path.fileExtension].uniqued()
        let downloads: [String] = stems.uniqued().flatMap { stem in endings.map { "\(stem).\($0)" } }
        return ([file.path.name] + downloads).map(KOReaderID.of(text:))
    }
}
