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
        // An import writes all over the indexes, which are far quicker while they fit in memory.
        let usualCache = try database.int("PRAGMA cache_size") ?? 0
        try database.execute(script: "PRAGMA cache_size = -110000")
        defer { try? database.execute(script: "PRAGMA cache_size = \(usualCache)") }
        func work() throws -> ImportSummary {
            labelCache.ids = [:]
            defer { labelCache.ids = nil }
            let transaction = try ImportTransaction(library: self, skipsRemoved: skipsRemoved || maker != .user)
            try body(transaction)
            return transaction.summary
        }
        guard isDryRun else {
            return try step(by: maker, work, describedAs: { $0.addedCount + $0.updated > 0 ? description : nil })
        }
        defer { itemsOutOfWordIndex = [] }
        return try database.rehearse(work)
    }
}
