import LibraryStore
import Listening
import Model
import Services
import Support

package struct SavedItem {
    package let item: Item
    /// False if the library had it already.
    package let isNew: Bool
    /// Whether it is a track that had no words until now.
    package let hasGainedLyrics: Bool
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
        let tracks: Set<Int> = Set(try rows.compactMap { try offer(in: $0)?.track })
        return try keep(rows, asFavourites: false).map {
            SavedItem(item: $0, isNew: $0.id > newest, hasGainedLyrics: tracks.contains($0.id))
        }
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
        var offers: [Int: OfferedLyrics] = [:]
        for row in rows {
            if let id = row.itemID {
                kept.append(try library.existingItem(id).id)
            } else if let (track, lyrics) = try offer(in: row), offers[track] == nil {
                offers[track] = lyrics
                kept.append(track)
            } else if let track = try holder(of: row) {
                kept.append(track)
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
        return try library.save(drafts, alongWith: kept, giving: offers, asFavourites: asFavourites)
    }

    /// Lyrics that were looked up for a track go to that track, whatever the service calls the song.
    private func offer(in row: ResultRow) throws -> (track: Int, lyrics: OfferedLyrics)? {
        guard case .lyrics(let found) = row, let lyrics = found.song.song?.lyrics,
            let track = try found.track.flatMap(session.library.item), track.song?.lyrics.text.isEmpty == true
        else { return nil }
        return (track.id, OfferedLyrics(lyrics, from: found.source.service))
    }

    /// The track that has been given these very words already.
    private func holder(of row: ResultRow) throws -> Int? {
        guard case .lyrics(let found) = row, let track = try found.track.flatMap(session.library.item) else {
            return nil
        }
        return track.song?.lyrics.fingerprint == found.song.song?.lyrics.fingerprint ? track.id : nil
    }
}
