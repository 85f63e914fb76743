import Formats
import LibraryStore
import Model
import Support
import TextTools

package struct RenameResult {
    /// With both names as the library spells them.
    package let renaming: Renaming
    /// Whether the new name was there already.
    package let isMerge: Bool
    /// The items that had the old name.
    package let ids: [Int]
    let library: Library
}

/// The names that items share.
package struct NameUseCases {
    let session: Session

    /// Those of the matching books, by surname.
    package func authors(matching query: Query) throws -> [LabelCount] {
        try session.catalogue.labels(.author, matching: query).sorted(byKey: { FiledName($0).sortKey })
    }

    /// Those of the matching items, A to Z.
    package func series(matching query: Query) throws -> [LabelCount] {
        try session.remark(on: query, kinds: Kind.allCases)
        return try session.library.series(matching: query)
    }

    /// Everywhere, and for later imports too. It is one undo step.
    package func rename(_ subject: Renaming.Subject, from old: String, to new: String) throws -> RenameResult {
        let library: Library = try session.library
        let outcome: RenameOutcome = try library.rename(subject, from: old, to: new)
        for list in outcome.lists {
            session.operation.report(.notice("The query of the list \(list.quoted) now has the new name."))
        }
        if subject == .album { try remarkOnArtists(of: outcome) }
        return RenameResult(renaming: outcome.renaming, isMerge: outcome.isMerge, ids: outcome.ids, library: library)
    }

    /// Many an artist has a `Greatest Hits`.
    private func remarkOnArtists(of outcome: RenameOutcome) throws {
        var songs: [Item] = []
        try session.library.forEachItem(outcome.ids) { songs.append($0) }
        let artists: [String] = songs.compactMap { $0.details["album_artist"] ?? $0.creators.first }.uniqued(
            by: \.nameKey)
        guard artists.count > 1, let artist = songs.first?.creators.first else { return }
        let named: [String] = artists.firstNamed(3).map(\.quoted)
        let more: [String] = artists.count > named.count ? [(artists.count - named.count).counted("other")] : []
        let terms: String = "album:\(ShellWords.quoted(outcome.renaming.old)) artist:\(ShellWords.quoted(artist))"
        session.operation.report(
            .notice(
                "That was the album of \((named + more).listed()). For one artist's alone, `undo` and then use "
                    + "`edit \(terms) --all --set album=\(ShellWords.quoted(outcome.renaming.new))`."))
    }
}
