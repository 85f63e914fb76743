import Formats
import Model
import Services
import Support
import TextTools

/// Asks LRCLIB about one track after another, at the pacer's rate. lyrics.ovh is never asked, since it does not say
/// which song it has found.
package struct TrackLyrics {
    private let service: LRCLib
    private let pacer: Pacer

    package init(settings: Settings, pacer: Pacer) {
        service = LRCLib(settings: settings)
        self.pacer = pacer
    }

    /// Why a track without words is not asked about, and what to do. Nil for most.
    package static func obstacle(to track: Item) -> String? {
        if track.editedFields.contains(.lyrics) { return "you cleared its lyrics: `lyrics \(track.id)`, then `save`" }
        if let audio = track.song?.audio?.path, (try? LRC.beside(audio))?.lyrics.text.isEmpty == false {
            return "it has an .lrc file: `import` its folder again"
        }
        return SongName(of: track).artist.isEmpty ? "it has no artist: `edit \(track.id) --artist A`" : nil
    }

    /// It takes one request for a track that LRCLIB has with its album and timing, and two for most others.
    package func verdict(on track: Item) throws -> LyricsVerdict {
        let name: SongName = SongName(of: track)
        var candidates: LyricsCandidates = LyricsCandidates(for: name)
        candidates.add(try record(of: name, on: name.album))
        if candidates.hasBest { return candidates.verdict }
        for (position, spelling) in name.spellings.enumerated() {
            let records: [LyricsRecord] = try service.search(
                artist: spelling.artist, title: spelling.title, pacer: pacer)
            candidates.add(records)
            // A search gives only the first few records of a much-loved song, and another may have the right length.
            if !candidates.hasFit, records.count >= LRCLib.mostResults, position > 0 || name.album != nil {
                candidates.add(try record(of: spelling, on: nil))
            }
            if candidates.hasFit { break }
        }
        return candidates.verdict
    }

    private func record(of name: SongName, on album: String?) throws -> [LyricsRecord] {
        try service.get(artist: name.artist, title: name.title, album: album, duration: name.duration, pacer: pacer)
            .map { [$0] } ?? []
    }
}
