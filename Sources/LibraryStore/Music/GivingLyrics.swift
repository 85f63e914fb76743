import Database
import Model
import Support
import TextTools

/// Words for a track that has none.
package struct OfferedLyrics: Sendable {
    /// The detail that names the service. It goes when the user changes the words.
    static let sourceDetail: String = "lyrics_source"

    let lyrics: Lyrics
    let service: String?

    package init(_ lyrics: Lyrics, from service: String?) {
        self.lyrics = lyrics
        self.service = service
    }
}

extension Library {
    /// Gives a track the lyrics that were found for it, as a step or a part of one. Returns false, and changes nothing,
    /// if the track has been removed, retagged or given other words since it was asked about.
    package func keepFetched(_ offer: OfferedLyrics, for asked: Item) throws -> Bool {
        let isKept: Bool = try step {
            guard let track = try item(asked.id), track.lyricsQuestion == asked.lyricsQuestion,
                !track.editedFields.contains(.lyrics)
            else { return false }
            if let id = try stepToJoin(), joinedStep?.songCount == 0 {
                let description: String? = try database.text("SELECT description FROM undo_step WHERE id = \(id)")
                joinedStep?.beginning = description
            }
            return try give(offer, to: track)
        } describedAs: { isKept in
            guard isKept else { return nil }
            let count: Int = (joinedStep?.songCount ?? 0) + 1
            let lyrics: String = "the lyrics of " + (count == 1 ? asked.title.quoted : count.counted("song"))
            return joinedStep?.beginning.map { "\($0) and \(lyrics)" } ?? "fetch \(lyrics)"
        }
        if isKept { joinedStep?.songCount += 1 }
        return isKept
    }

    /// Inside a step. The track keeps its names, and its details unless the user gave others.
    func give(typed song: Item, to old: Item) throws -> Item {
        var track: Item = old
        if let lyrics = song.song?.lyrics { track.song?.lyrics = lyrics }
        track.tags += song.tags
        for (name, value) in song.details where old.details[name] == nil || song.editedDetails.contains(name) {
            track.details[name] = value
        }
        try update(old, to: track.asEdit(of: old))
        try forgetLyricsAnswer(for: old)
        return try existingItem(old.id)
    }

    /// Inside a step. Returns false if the track has words.
    func give(_ offer: OfferedLyrics, to old: Item) throws -> Bool {
        guard old.song?.lyrics.text.isEmpty == true else { return false }
        var track: Item = old
        track.song?.lyrics = offer.lyrics
        track.details[OfferedLyrics.sourceDetail] = offer.service
        try update(old, to: track.validated())
        try forgetLyricsAnswer(for: old)
        return true
    }
}
