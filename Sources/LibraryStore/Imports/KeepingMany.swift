import Model
import Support

/// A long list takes two threads: one makes the next entries while the other stores the last.
extension ImportTransaction {
    /// Nil for a draft that is not valid.
    private typealias Made = [ImportEntry?]

    private static let entriesMadeAtOnce: Int = 500

    /// As `keep` for each draft in turn.
    /// - Parameter didTry: Is shown each draft afterwards, and why it was refused if it was.
    package func keep(
        all drafts: [Draft], from list: String, adding tags: [String], didTry: (Draft, Refusal?) -> Void
    ) throws {
        try library.suspendingIndexes(toAdd: drafts.count) {
            try keep(all: drafts, in: context(of: list, adding: tags), didTry: didTry)
        }
    }

    private func keep(all drafts: [Draft], in context: ImportEntry.Context, didTry: (Draft, Refusal?) -> Void) throws {
        let chunks: [ArraySlice<Draft>] = drafts.chunks(of: Self.entriesMadeAtOnce)
        var coming: Errand<Made>?
        var expectsNew: Bool = true
        for (number, chunk) in chunks.enumerated() {
            let made: Made? = try coming?.finish()
            coming = try chunks[safe: number + 1].map { next in
                try Errand { [expectsNew] in Self.entries(for: next, in: context, expectingNew: expectsNew) }
            }
            let addedBefore: Int = addedCount
            for (offset, draft) in chunk.enumerated() {
                try Cancellation.check()
                do {
                    try keep(draft, in: context, made: made?[offset])
                    didTry(draft, nil)
                } catch let refusal as Refusal {
                    didTry(draft, refusal)
                }
            }
            expectsNew = addedCount > addedBefore
        }
    }

    private static func entries(for drafts: ArraySlice<Draft>, in context: ImportEntry.Context, expectingNew: Bool)
        -> Made
    {
        drafts.map { try? ImportEntry($0, in: context, expectingNew: expectingNew) }
    }
}
