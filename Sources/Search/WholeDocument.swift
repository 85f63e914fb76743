import Documents
import Model
import Support
import TextStore

extension PageIndex {
    /// Stores a file that has been read already, with its words, so that the indexer need not open it again.
    /// No book has to have the hash yet. If this fails, the indexer does whatever is left.
    /// - Parameter pages: All of them, numbered from 1.
    package func add(_ pages: [Page], navigation: Navigation, hash: String, format: FileFormat) throws {
        if let refusal = text.refusal { throw refusal }
        guard let extractor = DocumentFormats.extractorVersion(for: format), !pages.isEmpty else { return }
        do {
            try room.require(forTextOf: pages.reduce(0) { $0 + $1.text.stored.utf8.count })
            // A removed book may have left text that another version extracted.
            if let old = try text.document(hash), old.extractor != extractor { try remove(old) }
            let stored: Document? = try text.transaction {
                let id = try text.register(hash: hash, pageCount: pages.count, extractor: extractor).id
                try text.store(pages.prefix(PageID.highestNumber).map { (id, $0) })
                try text.store(navigation, of: id)
                return try text.document(hash)
            }
            if let stored { _ = try catchUp(with: stored) }
        } catch let shortage as IndexRoom.Shortage {
            throw shortage.failure
        }
    }
}
