/// How many items an import added, changed and found as they were. An item counts once, however many drafts name it.
package struct ImportSummary: Sendable {
    package var added: [Kind: Int] = [:]
    package var updated: Int = 0
    package var unchanged: Int = 0
    /// How many of those added the user had once removed.
    package var removedBefore: Int = 0

    package init() {}

    package var addedCount: Int { added.values.reduce(0, +) }
}
