import Database
import Model
import Support

/// The tracks that the user has removed. Sound alone does not tell: the same may be on another album.
extension Library {
    private static let removedTrackSource: String = "track"

    /// Nil for a song without audio.
    static func trace(ofRemovedTrack song: Item) -> Origin? {
        guard let audio = song.song?.audio, let fingerprint = audio.fingerprint else { return nil }
        return Origin(
            source: removedTrackSource, key: "\(fingerprint) \(TrackRecord.hash(of: song.trackKey)) \(audio.path.text)")
    }

    /// Whether a removed track had this sound, and was at this path, or had this name, or is no longer where it was.
    func wasRemoved(track record: TrackRecord, at path: Path) throws -> Bool {
        func traces(_ start: String) throws -> [String] {
            try database.rows(
                """
                SELECT key FROM removed_origin
                WHERE source = \(Self.removedTrackSource) AND key > \(start + " ") AND key < \(start + "!") LIMIT 2
                """
            ) { $0.text(0) }
        }
        let alike: [String] = try traces(record.fingerprint)
        guard let first = alike.first else { return false }
        if try wasRemoved(.audio(path)) || !traces("\(record.fingerprint) \(record.name)").isEmpty { return true }
        let former = Path(String(first.split(separator: " ", maxSplits: 2).last ?? ""))
        return try alike.count == 1 && !former.exists
            && database.int("SELECT 1 FROM file WHERE fingerprint = \(record.fingerprint) LIMIT 1") == nil
    }
}
