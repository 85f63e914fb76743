import Model
import Support

extension Library {
    /// Runs `body`, which hands drafts to the transaction, as one transaction and one undo step.
    /// - Parameters:
    ///   - skipsRemoved: Pass over what the user has removed, as every other maker does.
    ///   - isDryRun: Work out the summary, and then leave the library as it was.
    @discardableResult
    package func takeIn(
        as description: String, by maker: UndoStep.Maker = .user, skipsRemoved: Bool = false, isDryRun: Bool = false,
        _ body: (ImportTransaction) throws -> Void
    ) throws -> ImportSummary {
        func work() throws -> ImportSummary {
            labelCache.ids = [:]
            defer { labelCache.ids = nil }
            let transaction = try ImportTransaction(library: self, skipsRemoved: skipsRemoved || maker != .user)
            try body(transaction)
            try transaction.finishList()
            return transaction.summary
        }
        guard isDryRun else {
            return try withLargeCache {
                try step(by: maker, work) {
                    $0.addedCount + $0.updated + $0.lists + $0.renamings + $0.folders > 0 || $0.notes.hasChanges
                        ? description : nil
                }
            }
        }
        defer { forgetUnindexedItems() }
        return try withLargeCache { try database.rehearse(work) }
    }
}
