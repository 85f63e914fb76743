import LibraryStore
import Model
import Services
import Support

package struct SavedItem {
    package let item: Item
    /// False if the library had it already.
    package let isNew: Bool
}

package struct StationRefresh {
    package let checkedCount: Int
    package let moved: [Item]
}

/// Keeping what the online services gave.
package struct SavingUseCases {
    let session: Session

    /// - Parameter words: Rows, such as `@3`. None means the lyrics that were shown last.
    package func save(rows words: [String]) throws -> [SavedItem] {
        var rows = try words.map(session.rows.row(named:))
        if rows.isEmpty {
            guard let found = session.rows.lyrics else {
                throw Failure(
                    .notFound, "save", because: "no lyrics have been shown",
                    remedy: "Look some up with `lyrics`, or name a row such as @1.")
            }
            rows = [.lyrics(found)]
        }
        let newest = try session.library.highestID
        return try keep(rows, asFavourites: false).map { SavedItem(item: $0, isNew: $0.id > newest) }
    }

    /// Follows the directory's new addresses for the stations that came from it.
    package func refreshStations() throws -> StationRefresh {
        let library = try session.library
        let keys = try library.originKeys(from: RadioBrowser.source)
        let addresses = try session.operation.waiting(for: "the station directory") {
            keys.isEmpty
                ? [:] : try RadioBrowser(settings: session.settings, cache: session.folder.cache).addresses(of: keys)
        }
        return StationRefresh(
            checkedCount: keys.count, moved: try library.updateAddresses(addresses, from: RadioBrowser.source))
    }

    /// The items that rows stand for. Those that are not in the library yet are saved, as one undo step.
    func keep(_ rows: [ResultRow], asFavourites: Bool) throws -> [Item] {
        let library = try session.library
        var kept: [Int] = []
        var drafts: [Draft] = []
        for row in rows {
            if let id = row.itemID {
                kept.append(try library.existingItem(id).id)
            } else if let draft = try row.draft ?? row.songName.map({ Draft(try session.lyrics.lookUp($0).song) }) {
                if draft.item.id != 0, try library.item(draft.item.id) != nil {
                    kept.append(draft.item.id)
                } else {
                    drafts.append(draft)
                }
            } else {
                throw Failure(
                    .invalid, "save that row", because: "the library keeps nothing of that kind",
                    remedy: "Name a station, a video or a song.")
            }
        }
        return try library.save(drafts, alongWith: kept, asFavourites: asFavourites)
    }
}
