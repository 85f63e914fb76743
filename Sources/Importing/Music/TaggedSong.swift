import Documents
import Formats
import Model
import Support
import TextTools

/// The song that an audio file's tags describe.
struct TaggedSong {
    private static let mostValues: Int = 20

    private(set) var item: Item
    private(set) var clues: TrackClues
    /// Why its lyrics were left out.
    private(set) var failure: Failure?
    /// What of its tags was left out.
    let remarks: [String]

    /// - Parameter beside: The songs in the lyrics files beside it, as those alone would be imported.
    init(_ tags: AudioTags, clues: TrackClues, beside: [Item]) {
        func text(_ field: String, separator: String = ", ") -> String? {
            tags.fields[field]?.prefix(Self.mostValues).map(\.singleLine).uniqued().joined(separator: separator)
                .nonEmpty
        }
        var audio = ItemFile(path: clues.path, duration: Double(tags.milliseconds) / 1000)
        audio.fingerprint = tags.fingerprint
        audio.hasCover = tags.hasCover
        let artist: String? = text("ARTIST") ?? text("ALBUMARTIST")
        self.clues = clues
        remarks = tags.fields.filter { $0.value.count > Self.mostValues }.keys.sorted().map {
            "\(clues.path.description.singleLine): left out the values of its tag \($0) past the first \(Self.mostValues)."
        }
        item = Item(title: text("TITLE") ?? "", content: .song(Song(artist: artist ?? "", audio: audio)))
        item.details["album"] = text("ALBUM")
        item.details["album_artist"] = text("ALBUMARTIST")
        item.details["genre"] = text("GENRE", separator: "; ")
        item.details["year"] = text("DATE").flatMap(Self.year)
        item.details["compilation"] = ["1", "true"].contains(text("COMPILATION")?.lowercased()) ? "yes" : nil
        for (detail, field) in [("track", "TRACK"), ("disc", "DISC")] {
            let parts = (tags.fields[field + "NUMBER"]?.first ?? "").split(
                separator: "/", omittingEmptySubsequences: false)
            item.details[detail] = Self.number(parts.first.map { String($0) })
            item.details[detail + "_total"] = Self.number(parts[safe: 1].map { String($0) } ?? text(field + "TOTAL"))
        }
        takeLyrics(from: tags, beside: beside)
        if item.title.isEmpty || artist == nil { guessNames(beside: beside.first) }
    }

    /// `03` is 3, and 0 is none. The side of a record, as in `A2`, stays.
    private static func number(_ text: String?) -> String? {
        guard let text = text?.singleLine.nonEmpty else { return nil }
        return Int(text).map { $0 > 0 ? String($0) : nil } ?? text
    }

    private static func year(in date: String) -> String? {
        let digits = date.utf8.split { !$0.isDigit }.first { $0.count == 4 || $0.count == 8 }
        return number(digits.map { String(decoding: $0.prefix(4), as: UTF8.self) })
    }

    /// Timed lyrics come before plain ones, and otherwise the file beside it before its tags.
    private mutating func takeLyrics(from tags: AudioTags, beside: [Item]) {
        let written: [Lyrics] = ["LYRICS", "UNSYNCEDLYRICS"].flatMap { tags.fields[$0] ?? [] }.prefix(Self.mostValues)
            .compactMap { lyrics(in: $0) }
        let all: [Lyrics] =
            (beside.map(\.song?.lyrics) + [Self.lyrics(timedAs: tags.timed).flatMap { withinLimit($0) }])
            .compactMap(\.self) + written
        guard let best = all.first(where: { !$0.timedLines.isEmpty }) ?? all.first else { return }
        item.song?.lyrics = best
        item.details["credits"] = beside.first?.details["credits"]
        // Other words are mostly a translation.
        let others: [Lyrics] = Array(([best] + all).uniqued(by: \.fingerprint).dropFirst())
        item.details["other_lyrics"] = others.map { LRC.text(of: $0) }.joined(separator: "\n").nonEmpty
    }

    private mutating func lyrics(in text: String) -> Lyrics? {
        withinLimit(Lyrics(text: text)).flatMap { BeetsLibrary.song(in: $0.text) }.flatMap { withinLimit($0.lyrics) }
    }

    private mutating func withinLimit(_ lyrics: Lyrics) -> Lyrics? {
        do { try SizeLimit.lyrics.check(lyrics.text.utf8.count, reading: "the lyrics in \(clues.path)") } catch {
            failure = error
            return nil
        }
        return lyrics
    }

    /// The standard has syllables, and a line break before each line's first. Most programs write whole lines.
    private static func lyrics(timedAs entries: [Lyrics.TimedLine]) -> Lyrics? {
        let areSyllables: Bool = entries.contains { $0.text.utf8.contains(where: \.isLineEnd) }
        var lines: [Lyrics.TimedLine] = []
        for entry in entries {
            if areSyllables, let last = lines.indices.last, entry.text.utf8.first?.isLineEnd != true,
                lines[last].text.utf8.last?.isLineEnd != true
            {
                lines[last].text += entry.text
            } else {
                lines.append(entry)
            }
        }
        let tidy: [Lyrics.TimedLine] = lines.sorted { $0.milliseconds < $1.milliseconds }
            .map { Lyrics.TimedLine(milliseconds: $0.milliseconds, text: $0.text.singleLine) }
        let timed: [Lyrics.TimedLine] = Array(tidy.drop(while: \.text.isEmpty))
        return timed.isEmpty ? nil : Lyrics(text: timed.map(\.text).joined(separator: "\n"), timedLines: timed)
    }

    private mutating func guessNames(beside: Item?) {
        let named = TrackName(of: clues.path)
        if item.creators.isEmpty {
            item.creators = [beside?.creators.first ?? named.artist ?? Song.unknownArtist]
            clues.isArtistGuessed = true
        }
        guard item.title.isEmpty else { return }
        item.title = beside?.title ?? named.title
        clues.isTitleGuessed = true
        for name in ["album", "track", "disc"] where item.details[name] == nil {
            item.details[name] = beside?.details[name] ?? named.details[name]
            clues.guessedDetails.insert(name)
        }
    }
}
