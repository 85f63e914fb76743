import Model
import Support

/// What a track may change in a song that the library has. It never overwrites an edit.
struct TrackMerge {
    /// With the user's names for those that they gave up.
    let incoming: Item
    let record: TrackRecord
    /// What the same source said the last time.
    let last: TrackRecord?
    let clues: TrackClues?
    /// For a copy of the song's file, or one that was merged into the song.
    var onlyFillsBlanks: Bool = false
    /// Whether the song's lyrics were read from the file that lies beside the track.
    var ownsLyrics: Bool = false

    func into(_ old: Item) -> Item {
        var song: Item = old
        for (position, field) in TrackRecord.fields.enumerated() where !isEdited(field, in: old) {
            let said: String = record.hashes[position]
            let before: String? = last?.hashes[position]
            guard said != before else { continue }
            let present: String = TrackRecord.hash(of: field, in: old)
            let isOwn: Bool = present == before || (field == .lyrics && ownsLyrics)
            if present.isEmpty || (!onlyFillsBlanks && overrules(field, in: old, isOwn: isOwn, isBlank: said.isEmpty)) {
                take(field, into: &song)
            }
        }
        return song
    }

    /// - Parameter isOwn: Whether the present value is what this source gave.
    private func overrules(_ field: TrackRecord.Field, in old: Item, isOwn: Bool, isBlank: Bool) -> Bool {
        switch field {
        case .title: return isOwn || clues?.isTitleGuessed != true
        case .artist:
            guard incoming.song?.artist != Song.unknownArtist else { return false }
            return isOwn || clues?.isArtistGuessed != true
        case .cover: return isOwn || (!isBlank && old.picture.path?.exists == false)
        case .detail(let name): return isOwn || (!isBlank && clues?.guessedDetails.contains(name) != true)
        case .lyrics:
            // Words are never taken away, and those from elsewhere only gain their timing, unless they were fetched.
            guard !isBlank, let new = incoming.song?.lyrics, let present = old.song?.lyrics else { return false }
            return isOwn || old.details[OfferedLyrics.sourceDetail] != nil
                || (present.timedLines.isEmpty && !new.timedLines.isEmpty && new.fingerprint == present.fingerprint)
        }
    }

    private func isEdited(_ field: TrackRecord.Field, in song: Item) -> Bool {
        switch field {
        case .title: song.editedFields.contains(.title)
        case .artist: song.editedFields.contains(.creators)
        case .lyrics: song.editedFields.contains(.lyrics)
        case .cover: song.editedFields.contains(.cover)
        case .detail(let name): song.editedDetails.contains(name)
        }
    }

    private func take(_ field: TrackRecord.Field, into song: inout Item) {
        switch field {
        case .title: song.title = incoming.title
        case .artist: song.creators = incoming.creators
        case .lyrics:
            song.song?.lyrics = incoming.song?.lyrics ?? Lyrics(text: "")
            song.details[OfferedLyrics.sourceDetail] = nil
        case .cover: song.picture.path = incoming.picture.path
        case .detail(let name): song.details[name] = incoming.details[name]
        }
    }
}
