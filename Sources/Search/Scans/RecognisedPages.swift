import LibraryStore
import Model
import Support
import TextStore

/// The library keeps what was recognised. The text store and the words only follow it, whatever became of any of the
/// three: a rebuild, a restore, or a run that was killed between two writes.
extension PageIndex {
    /// By hash, the stored pages whose text is not what the library has recognised for them.
    package func pagesBehind(_ library: Library) throws -> [String: [Int]] {
        let wanted = try library.recognisedLanguages()
        let present = try text.replacedPages()
        guard !wanted.isEmpty || !present.isEmpty else { return [:] }
        return try text.documents().compactMapValues { document in
            let want = wanted[document.hash] ?? [:]
            let have = present[document.id] ?? [:]
            return try Set(want.keys).union(have.keys).sorted().filter {
                try want[$0] != have[$0] && text.text(ofPage: PageID.of(page: $0, in: document.id)) != nil
            }.nonEmpty
        }
    }

    package func catchUp(withRecognisedTextIn library: Library) throws {
        let behind = try pagesBehind(library)
        guard !behind.isEmpty else { return }
        for (hash, document) in try text.documents() {
            if let pages = behind[hash] { try update(pages, of: document, from: library) }
        }
    }

    func update(_ pages: [Int], of document: Document, from library: Library) throws {
        func id(_ page: Int) -> Int { PageID.of(page: page, in: document.id) }
        func removeOldWords() throws {
            // The page before may hold a word that runs on to this one.
            for page in Set(pages + pages.map { $0 - 1 }).sorted() {
                if let old = try text.text(ofPage: id(page)) { try removeWords(ofPage: id(page), old) }
                try database.run("DELETE FROM broken_word WHERE page = \(id(page))")
            }
            try database.run("UPDATE indexed_document SET complete = 0 WHERE id = \(document.id)")
        }
        // Words can be taken out only while their text is there, so that is committed first.
        try database.transaction(removeOldWords)
        try database.transaction {
            // Another process may have put them back in the meantime.
            try removeOldWords()
            try text.transaction {
                for page in pages {
                    try text.replace(page: id(page), with: library.recognisedPage(page, ofFile: document.hash))
                }
            }
            _ = try catchUp(with: document)
        }
    }

    /// Tells the library which of the files that it knows nothing of yet are scans, and returns their hashes.
    func survey(_ files: [ItemFile], for library: Library) throws -> Set<String> {
        let known = try library.surveyedFiles()
        let waiting = Set(files.filter(\.format.mayBeScan).compactMap(\.hash)).subtracting(known)
        guard !waiting.isEmpty else { return [] }
        let surveys = try text.documents().filter { waiting.contains($0) && ($1.isComplete || $1.failure != nil) }
            .mapValues { try text.survey(of: $0.id).pagesOfScan }
        try library.keep(surveys: surveys)
        return Set(surveys.filter { !$0.value.isEmpty }.keys)
    }
}
