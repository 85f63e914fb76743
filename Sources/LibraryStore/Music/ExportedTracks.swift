import Database
import Model
import Support
import TextTools

/// The tracks that an export or a table names. Their files may have changed since it was written.
extension Library {
    /// The draft with its audio missing, if another track has taken that path.
    func yieldingTakenPath(_ original: Draft) throws -> Draft {
        guard let audio = original.item.song?.audio, let holder = try song(at: audio.path).flatMap(item),
            audio.fingerprint == nil || audio.fingerprint != holder.mainFile?.fingerprint,
            !TrackRecord(saying: original.item, stamp: "").namesSameSong(as: TrackRecord(saying: holder, stamp: ""))
        else { return original }
        var draft: Draft = original
        draft.item.mainFile?.path = audio.path.asReplaced
        draft.history = original.history.map {
            ItemHistory(origins: $0.origins.filter { $0.origin != .audio(audio.path) }, position: nil, annotations: [])
        }
        return draft
    }

    /// The songs that a draft with audio may be: the one at its path, or else those that it is if the file has moved.
    func tracks(like track: Item) throws -> [Item] {
        guard let path = track.mainFile?.path else { return [] }
        if let holder = try song(at: path).flatMap(item) { return [holder] }
        guard !path.exists else { return [] }
        let ids: [Int] = try database.ints(
            """
            SELECT id FROM item INDEXED BY item_by_title WHERE title_key = \(track.title.folded) AND kind = 'song'
                AND EXISTS (SELECT 1 FROM file WHERE item = id) LIMIT 200
            """)
        return try items(ids, withLyrics: true).filter { !track.isOtherTrack(than: $0) }
    }
}

extension Path {
    /// What a song keeps of its path when another track has taken it.
    var asReplaced: Path { suffixed(" (replaced)") }
}
