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

    /// What `parse` reads back as the same lyrics. If the plain text does not hold the timed lines, as when the
    /// two came from different sources, only the timed lines are written.
    package static func text(of lyrics: Lyrics, title: String? = nil, artist: String? = nil, album: String? = nil)
        -> String
    {
        let tags = [("ti", title), ("ar", artist), ("al", album)].compactMap { key, value in
            value?.singleLine.nonEmpty.map { "[\(key):\($0)]" }
        }
        return (tags + (merged(lyrics) ?? lyrics.timedLines.map(stamped))).map { $0 + "\n" }.joined()
    }

    private static func merged(_ lyrics: Lyrics) -> [String]? {
        // Timed pauses before the first words and after the last have no line in the plain text.
        var timed = lyrics.timedLines.drop(while: \.text.isEmpty)
        var lines = lyrics.timedLines[..<timed.startIndex].map(stamped)
        for line in lyrics.text.lines {
            if let next = timed.first, next.text == line {
                lines.append(stamped(next))
                timed = timed.dropFirst()
            } else {
                lines.append(String(line))
            }
        }
        return timed.allSatisfy(\.text.isEmpty) ? lines + timed.map(stamped) : nil
    }

    private static func stamped(_ line: Lyrics.TimedLine) -> String {
        LRCStamp.text(milliseconds: line.milliseconds) + line.text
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
