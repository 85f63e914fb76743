import LibraryStore
import Maintenance
import Model
import Support

/// Finding items that are one, and making them so.
package struct DuplicateUseCases {
    let session: Session

    /// The groups in which any item matches the query.
    package func groups(matching query: Query) throws -> [DuplicateGroup] {
        try session.remark(on: query, kinds: Kind.allCases)
        return try Duplicates(in: session.library).groups(matching: query)
    }

    /// Merges into the first, as one undo step.
    /// - Parameter selection: Each operand names one item.
    package func merge(_ selection: Selection) throws -> MergedItems {
        guard selection.operands.count > 1 else { throw Misuse("it needs two items or more, the one to keep first") }
        let items: [Item] = try selection.operands.map {
            try ItemPicker(Selection([$0], to: selection.verb), in: session).item(toChange: true)
        }.uniqued(by: \.id)
        guard let first = items.first, items.count > 1 else {
            throw Failure(
                .invalid, selection.action, because: "that names only one item",
                remedy: "Give the id of each. `duplicates` lists those that look alike.")
        }
        let merged: MergedItems = try session.library.merge(items.dropFirst().map(\.id), into: first.id)
        if merged.item.mainFile != first.mainFile { session.indexing.indexPages(of: merged.item) }
        return merged
    }
}
