import Documents
import Model
import Support
import TextStore

extension IndexAccess {
    /// For an import. Nothing else may use the index while the keeper runs. It passes over faults, since the indexer
    /// meets them later, and mends or reports them.
    /// - Parameter note: Is told the hashes of the files that were stored, on the keeper's thread.
    package func keeper(noting note: @escaping ([String]) -> Void = { _ in }) throws -> WholeText.Keeper {
        guard case .success(let index) = try Failure.catching(opened) else { return { _ in } }
        return { books in
            if case .success(let hashes) = try Failure.catching({ try index.add(books) }) { note(hashes) }
        }
    }
}

extension PageIndex {
    private typealias NewDocument = (id: Int, hash: String, extractor: Int, whole: WholeText)

    /// Stores files that have been read already, with their words, so that the indexer need not open them again.
    /// No book has to have them yet. If this fails, the indexer does whatever is left.
    /// - Returns: The hashes of those that had no text before.
    func add(_ books: [WholeText.OfFile]) throws -> [String] {
        if let refusal = text.refusal { throw refusal }
        do {
            try room.require(forTextOf: books.reduce(0) { $0 + $1.text.size })
        } catch let shortage as IndexRoom.Shortage {
            throw shortage.failure
        }
        let documents: [NewDocument] = try text.transaction { try books.compactMap(storeText) }
        try notingWords {
            for document in documents { try register(document.id, hash: document.hash, extractor: document.extractor) }
            try addWords(
                of: documents.flatMap { document in
                    document.whole.pages.map { (PageID.of(page: $0.number, in: document.id), $0.text) }
                })
            try joinBrokenWords()
            for document in documents {
                try setEntries(document.whole.navigation, of: document.id)
                try markIfComplete(document.id)
            }
        }
        return documents.map(\.hash)
    }

    private func storeText(of book: WholeText.OfFile) throws -> NewDocument? {
        guard let hash = book.file.hash, let extractor = DocumentFormats.extractorVersion(for: book.file.format),
            try text.document(hash) == nil
        else { return nil }
        let id: Int = try text.register(hash: hash, pageCount: book.text.pages.count, extractor: extractor).id
        try text.store(book.text.pages.map { (id, $0) })
        try text.store(book.text.navigation, of: id)
        return (id, hash, extractor, book.text)
    }
}
