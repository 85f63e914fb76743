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
        /// Repeated lines came to more than `SizeLimit.lyrics`, and the later repeats were left out.
        package var isPastLimit: Bool = false
    }

    /// The plain text is in the order sung. A line without a stamp stays before the timed line that followed it.
    package static func parse(_ text: String) -> Contents {
        var parser = LRCParser()
        var rest = Array(text.sanitized.composed.utf8)[...]
        while let line = rest.takeLine() { parser.read(line) }
        return parser.finish()
    }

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

private struct LRCParser {
    private struct Entry {
        let time: Int
        let text: String
        /// The lines without stamps that stand before it, as positions in `untimed`.
        let preceding: Range<Int>
    }

    private var contents: LRC.Contents = LRC.Contents()
    private var entries: [Entry] = []
    private var untimed: [String] = []
    private var firstUnplaced: Int = 0
    private var offset: Int = 0
    /// Many stamps on one long line would otherwise multiply a small file into gigabytes.
    private var roomForRepeats: Int = SizeLimit.lyrics.bytes

    mutating func read(_ rawLine: Bytes) {
        let line = Self.withoutTrailingSpace(LRCStamp.withoutWordStamps(rawLine))
        var rest = line.drop(while: \.isSpace)
        var times: [Int] = []
        while let time = LRCStamp.take(from: &rest) {
            times.append(time)
            rest = rest.drop(while: \.isSpace)
        }
        if !times.isEmpty { return add(rest.string, at: times.sorted()) }
        let tags = LRCTag.all(in: rest)
        if tags.isEmpty { untimed.append(line.string) }
        for tag in tags { apply(tag) }
    }

    mutating func finish() -> LRC.Contents {
        // The sort is stable, which keeps lines with the same time in the file's order.
        entries.sort { $0.time < $1.time }
        var lines: [String] = []
        for entry in entries {
            lines += untimed[entry.preceding]
            lines.append(entry.text)
        }
        lines += untimed[firstUnplaced...]
        while lines.last?.isEmpty == true { lines.removeLast() }
        contents.lyrics = Lyrics(
            text: lines.drop(while: \.isEmpty).joined(separator: "\n"),
            timedLines: entries.map {
                Lyrics.TimedLine(milliseconds: ($0.time - offset).clamped(to: 0...LRCStamp.latest), text: $0.text)
            })
        return contents
    }

    private mutating func add(_ text: String, at times: [Int]) {
        for (index, time) in times.enumerated() {
            if index > 0 {
                roomForRepeats -= text.utf8.count
                contents.isPastLimit = roomForRepeats < 0
                if contents.isPastLimit { return }
            }
            entries.append(Entry(time: time, text: text, preceding: firstUnplaced..<untimed.count))
            firstUnplaced = untimed.count
        }
    }

    private mutating func apply(_ tag: LRCTag) {
        switch tag.key {
        case "ti": contents.title = contents.title ?? tag.value.nonEmpty
        case "ar": contents.artist = contents.artist ?? tag.value.nonEmpty
        case "al": contents.album = contents.album ?? tag.value.nonEmpty
        case "offset": offset = Int32(tag.value).map(Int.init) ?? offset
        default: break
        }
    }

    private static func withoutTrailingSpace(_ line: Bytes) -> Bytes {
        guard let last = line.last, last.isSpace || last >= 0x80 else { return line }
        let spaces = line.string.unicodeScalars.reversed().prefix(while: \.properties.isWhitespace)
        return line.dropLast(spaces.reduce(0) { $0 + UTF8.width($1) })
    }
}
