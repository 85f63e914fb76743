import Model
import Support

/// A draft, with all that can be worked out without asking the library. So another thread may make it.
struct ImportEntry: Sendable {
    /// What the drafts of one list share.
    struct Context: Sendable {
        let list: String
        /// Those that the user asked for, whatever the source says.
        let tags: [String]
        let renamings: Renamings
        let folder: LibraryFolder
    }

    let draft: Draft
    /// The draft's item, validated. Its source knows it by this.
    let said: Item
    /// Of `said`, for its `OriginRecord`.
    let digest: String
    /// The same, with the user's names for those that they gave up.
    let item: Item
    let list: String
    let tags: [String]
    /// What to insert if the library has no such item. Nil unless that was expected.
    let asNew: NewItem?

    init(_ draft: Draft, in context: Context, expectingNew: Bool = false) throws(Failure) {
        self.draft = draft
        said = try draft.item.validated()
        digest = OriginRecord.digest(of: said)
        item = context.renamings.applied(to: said)
        list = context.list
        tags = context.tags
        let tagged: Item? = expectingNew ? try? item.adding(tags: tags) : nil
        asNew = tagged.map { NewItem($0, in: context.folder) }
    }

    /// The draft with the origin that its own spelling gives it.
    var named: Draft { Draft(item, origin: draft.origin ?? .entry(said, in: list)) }

    var workKey: String { asNew?.workKey ?? item.workKey }
    var contentKey: String? { asNew?.fingerprint ?? item.contentKey }
}

extension Item {
    /// For an item that is valid already.
    func adding(tags: [String]) throws(Failure) -> Item {
        guard !tags.isEmpty else { return self }
        var item: Item = self
        item.tags += tags
        return try item.validated()
    }
}
