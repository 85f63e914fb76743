/// What an export holds of the user's own order, besides the items.
package struct Arrangement: Equatable, Sendable {
    /// Their members have the ids of the export.
    package var lists: [ItemList] = []
    package var renamings: [Renaming] = []
    package var retiredKeys: [RetiredKey] = []

    package init() {}

    package var isEmpty: Bool { lists.isEmpty && renamings.isEmpty && retiredKeys.isEmpty }
}
