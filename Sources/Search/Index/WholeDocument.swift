import Documents
import Model
import Support
import TextStore

extension PageIndex {
    /// Stores a file that has been read already, with its words, so that the indexer need not open it again.
    /// No book has to have it yet. If this fails, the indexer does whatever is left.
    /// - Returns: Its hash, unless there is text for that already.
    package func add(_ whole: WholeText, of file: ItemFile) throws -> String? {
        if let refusal = text.refusal { throw refusal }
        guard let hash = file.hash, let extractor = DocumentFormats.extractorVersion(for: file.format),
            try text.document(hash) == nil
        else { return nil }
        do {
            try room.require(forTextOf: whole.pages.reduce(0) { $0 + $1.text.stored.utf8.count })
            let stored: Document? = try text.transaction {
                let id = try text.register(hash: hash, pageCount: whole.pages.count, extractor: extractor).id
                try text.store(whole.pages.map { (id, $0) })
                try text.store(whole.navigation, of: id)
                return try text.document(hash)
            }
            if let stored { _ = try catchUp(with: stored) }
        } catch let shortage as IndexRoom.Shortage {
            throw shortage.failure
        }
        return hash
    }
}
