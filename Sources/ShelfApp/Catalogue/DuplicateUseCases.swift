import Importing
import LibraryStore
import Maintenance
import Model
import Support
import TextTools

package typealias DuplicateGroup = Maintenance.DuplicateGroup
package typealias MergedItems = LibraryStore.MergedItems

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

extension EditingUseCases {
    /// Makes a file that a merge set aside a book of its own.
    func split(_ spare: (named: Path, found: Path), off old: Item) throws -> Item {
        let library: Library = try session.library
        guard spare.found.exists else {
            throw Failure(
                .notFound, "split \(old.title.quoted)",
                because: "the file that was set aside is missing: \(spare.found)",
                remedy: "Mount its drive, or import the file from where it is now, and try again.")
        }
        let inspector: FileInspector = FileInspector(library: library)
        var found: FileInspector.Finding = try inspector.examineOrKeep(spare.found)
        if found.file.hash != nil && found.facts == nil { found = try inspector.examine(spare.found, afresh: true) }
        // Shelf's own copy is named by its hash.
        if library.folder.owns(spare.found) && found.title.folded.contains(spare.found.stem) { found.title = "" }
        let new: Item = try library.split(
            old.id, spare: spare.named, as: found.file, described: found.file.hash == nil ? nil : found.item)
        session.indexing.indexPages(of: new)
        return new
    }
}

extension Session {
    package var duplicates: DuplicateUseCases { DuplicateUseCases(session: self) }
}
