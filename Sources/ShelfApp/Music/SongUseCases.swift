import Formats
import LibraryStore
import Model
import Support
import TextTools

/// An item for a front end that shows covers.
package struct ShownItem {
    let item: Item
    let hasCover: Bool

    init(_ item: Item, in session: Session) {
        self.item = item
        hasCover = item.kind == .song && session.reading.hasCover(item)
    }
}

package struct ShownAlbum {
    let album: Album
    let seconds: Double
    /// Those that were asked for.
    let songs: [ShownItem]
}

package struct Neighbours {
    let previous: ShownItem?
    let next: ShownItem?
}

/// A song with its words, line by line.
package struct SongSheet {
    struct Line {
        let text: String
        let seconds: Double?
        /// A search's words, in UTF-16 units.
        var marks: [Range<Int>] = []
    }

    let song: ShownItem
    let isInstrumental: Bool
    let lines: [Line]
}

/// One song, by its id. Nothing here asks a service.
package struct SongUseCases {
    let session: Session

    package func sheet(of id: Int, marking query: Query) throws -> SongSheet {
        let item: Item = try session.song(id, to: "show the words of")
        let lyrics: Lyrics = item.song?.lyrics ?? Lyrics(text: "")
        let lines: [SongSheet.Line] = (lyrics.text.isEmpty && lyrics.timedLines.isEmpty ? [] : LRC.lines(of: lyrics))
            .map { SongSheet.Line(text: $0.text, seconds: $0.milliseconds.map { Double($0) / 1000 }) }
        return SongSheet(
            song: ShownItem(item, in: session),
            isInstrumental: try lines.isEmpty && session.library.lyricsAnswer(for: item)?.kind == .instrumental,
            lines: Self.marking(query, in: lines))
    }

    package func audio(of id: Int) throws -> ItemFile {
        let item: Item = try session.song(id, to: "play")
        guard let audio = item.song?.audio else {
            throw Failure(
                .notFound, "play \(item.title.quoted)", because: "it has no audio file",
                remedy: "`import` a folder of music, and its tracks join their lyrics.")
        }
        guard audio.path.exists else {
            throw Failure(
                .notFound, "play \(item.title.quoted)", because: "its file is missing",
                remedy: "If it is on a drive, plug that in.")
        }
        return audio
    }

    /// The lines are searched as one text, since a phrase may run from one into the next.
    private static func marking(_ query: Query, in lines: [SongSheet.Line]) -> [SongSheet.Line] {
        let highlighter: Highlighter = Highlighter(query.wantedTexts.filter { $0.field == nil })
        var ranges: ArraySlice<Range<Int>> = highlighter.ranges(in: lines.map(\.text).joined(separator: "\n"))[...]
        var start: Int = 0
        return lines.map { line in
            var line: SongSheet.Line = line
            let bytes: [UInt8] = Array(line.text.utf8)
            var reached: (byte: Int, unit: Int) = (0, 0)
            func units(upTo offset: Int) -> Int {
                let end: Int = (offset - start).clamped(to: reached.byte...bytes.count)
                reached = (end, reached.unit + String(decoding: bytes[reached.byte..<end], as: UTF8.self).utf16.count)
                return reached.unit
            }
            while let range = ranges.first, range.lowerBound <= start + bytes.count {
                let mark: Range<Int> = units(upTo: range.lowerBound)..<units(upTo: range.upperBound)
                if !mark.isEmpty { line.marks.append(mark) }
                guard range.upperBound <= start + bytes.count else { break }
                ranges.removeFirst()
            }
            start += bytes.count + 1
            return line
        }
    }
}

extension Session {
    func song(_ id: Int, to verb: String) throws -> Item {
        try ItemPicker(Selection(ids: [id], to: verb), among: [.song], in: self).item()
    }
}
