import Model
import Support
import TextTools

/// Lyrics as text, with or without time stamps.
///
///     let song = LRC.parse("[ti:Tin Harbour]\n[00:10.00][01:10.00]Chorus")
///     song.lyrics.text  // "Chorus\nChorus"
package enum LRC {
    package struct Contents: Equatable, Sendable {
        package var lyrics: Lyrics = Lyrics(text: "")
        package var title: String?
        package var artist: String?
        package var album: String?
        /// Such as `words: Bo Tarn`, from the lines of JSON that NetEase puts first.
        package var credits: [String] = []
        /// Repeated lines came to more than `SizeLimit.lyrics`, and the later repeats were left out.
        package var isPastLimit: Bool = false
        package var omissions: Omissions = Omissions()

        /// The item's detail `credits`.
        package var creditsDetail: String? { credits.joined(separator: "\n").nonEmpty }
    }

    /// The plain text is in the order sung. A line without a stamp stays before the timed line that followed it.
    package static func parse(_ text: String) -> Contents { LRCParser(text, keepsUnknownTags: true).contents }

    /// Most lyrics have no stamps or tags to look for, and this is far quicker than `parse`.
    static func mayHaveMarks(_ text: String) -> Bool { text.utf8.contains { $0.equals("[") || $0.equals("<") } }

    /// What `parse` reads back as the same lyrics. If the plain text does not hold the timed lines, as when the
    /// two came from different sources, only the timed lines are written.
    package static func text(of lyrics: Lyrics, title: String? = nil, artist: String? = nil, album: String? = nil)
        -> String
    {
        let tags = [("ti", title), ("ar", artist), ("al", album)].compactMap { key, value in
            value?.singleLine.nonEmpty.map { "[\(key):\($0)]" }
        }
        let stamped: [String] = lines(of: lyrics).map { ($0.milliseconds.map(LRCStamp.text) ?? "") + $0.text }
        return (tags + stamped).map { $0 + "\n" }.joined()
    }

    /// Every line, with its time if it has one. Only the timed ones, if the plain text does not hold them.
    package static func lines(of lyrics: Lyrics) -> [(milliseconds: Int?, text: String)] {
        func line(_ timed: Lyrics.TimedLine) -> (milliseconds: Int?, text: String) { (timed.milliseconds, timed.text) }
        // Timed pauses before the first words and after the last have no line in the plain text.
        var timed = lyrics.timedLines.drop(while: \.text.isEmpty)
        var lines = lyrics.timedLines[..<timed.startIndex].map(line)
        for text in lyrics.text.lines {
            if let next = timed.first, next.text == text {
                lines.append(line(next))
                timed = timed.dropFirst()
            } else {
                lines.append((nil, String(text)))
            }
        }
        return timed.allSatisfy(\.text.isEmpty) ? lines + timed.map(line) : lyrics.timedLines.map(line)
    }
}

extension LRC.Contents {
    package init(plain text: String) { self.init(lyrics: Lyrics(text: text)) }

    /// Omissions are about how a song was written down, so the same song may come with different ones.
    package static func == (one: Self, other: Self) -> Bool {
        (one.lyrics, one.title, one.artist, one.album, one.credits, one.isPastLimit)
            == (other.lyrics, other.title, other.artist, other.album, other.credits, other.isPastLimit)
    }
}
