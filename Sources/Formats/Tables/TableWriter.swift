import Model
import Support
import TextTools

/// Writes CSV that `Format.table` reads back as the same items.
///
///     let writer = TableWriter()
///     try file.write(writer.header)
///     for item in items { try file.write(writer.row(for: item)) }
package struct TableWriter: Sendable {
    private static let layout: [(name: String, column: TableColumn, kinds: Set<Kind>?)] = [
        ("kind", .kind, nil), ("title", .title, nil), ("authors", .authors, [.book]), ("artist", .artist, [.song]),
        ("channel", .channel, [.video]), ("tags", .tags, nil), ("favourite", .favourite, nil),
        ("url", .url, [.book, .station, .video]), ("mirrors", .mirrors, [.station]), ("file", .file, [.book]),
        ("cover", .cover, nil), ("cover file", .coverFile, nil), ("album", .detail("album"), [.song]),
        ("isbn", .detail("isbn"), [.book]), ("rating", .detail("rating"), [.book]),
        ("series", .detail("series"), [.book]), ("publisher", .detail("publisher"), [.book]),
        ("year", .detail("year"), [.book, .song]), ("published", .published, [.video]),
        ("description", .description, [.video]), ("details", .details, nil), ("lyrics", .lyrics, [.song]),
        ("plain lyrics", .plainLyrics, [.song]),
    ]

    private let columns: [(name: String, column: TableColumn)]

    /// - Parameter kinds: Those that will be written. Columns that only other kinds use are left out.
    /// - Parameter hasAudio: Whether any of the songs has a file.
    package init(kinds: Set<Kind> = Set(Kind.allCases), hasAudio: Bool = false) {
        columns = Self.layout.filter { $0.kinds?.isDisjoint(with: kinds) != true || (hasAudio && $0.column == .file) }
            .map { ($0.name, $0.column) }
    }

    /// It begins with a byte order mark, without which Excel misreads UTF-8.
    package var header: String { "\u{FEFF}" + line(columns.map(\.name)) }

    /// A song must have been loaded with its lyrics.
    package func row(for item: Item) -> String {
        var cells = Self.cells(of: item)
        var others = item.details
        for case (_, .detail(let key)) in columns {
            // A value that the reader would tidy stays among the others.
            guard let value = others[key], value == value.trimmed, !TableCell.isBlank(value),
                TableCell.detail(value, key: key) == value
            else { continue }
            cells[.detail(key)] = others.removeValue(forKey: key)
        }
        cells[.details] = others.nonEmpty.map { JSON($0).text }
        return line(columns.map { cells[$0.column] ?? "" })
    }

    private static func cells(of item: Item) -> [TableColumn: String] {
        var cells: [TableColumn: String] = [.kind: item.kind.rawValue, .title: item.title]
        cells[.tags] = TableCell.text(of: item.tags, separator: ", ", splitting: TableCell.tags)
        cells[.favourite] = item.isFavourite ? "yes" : "no"
        cells[.url] = item.url
        cells[.cover] = item.picture.url
        cells[.coverFile] = item.picture.path.map(text(of:))
        switch item.content {
        case .book(let book):
            cells[.authors] = TableCell.text(of: book.authors, separator: "; ", splitting: TableCell.authors)
            cells[.file] = book.file.map { text(of: $0.path) }
        case .song(let song):
            cells[.artist] = song.artist
            cells[.file] = song.audio.map { Self.text(of: $0.path) }
            let lyrics = song.lyrics
            let text = lyrics.timedLines.isEmpty ? lyrics.text : LRC.text(of: lyrics).trimmingEnd
            // Words can look like stamps, and the timed lines can come from another source than the plain text.
            if !LRC.mayHaveMarks(text) || LRC.parse(text).lyrics == lyrics {
                cells[.lyrics] = text
            } else {
                cells[.lyrics] = LRC.text(of: Lyrics(text: "", timedLines: lyrics.timedLines)).trimmingEnd
                cells[.plainLyrics] = lyrics.text
            }
        case .station(let station):
            cells[.mirrors] = TableCell.text(of: station.mirrors, separator: "\n", splitting: TableCell.lines)
        case .video(let video):
            cells[.channel] = video.channel
            cells[.description] = video.description
            cells[.published] = video.published?.iso8601
        }
        return cells
    }

    /// A path that is not tidy text is written as a `file:` address.
    private static func text(of path: Path) -> String {
        let text = path.absolute.description
        return text.singleLine.utf8.elementsEqual(path.absolute.bytes) ? text : path.link(from: nil)
    }

    private func line(_ cells: [String]) -> String {
        cells.map { Self.quoted(TableCell.guarded($0)) }.joined(separator: ",") + "\r\n"
    }

    /// Any separator counts, since a spreadsheet may split at another than the comma.
    private static func quoted(_ text: String) -> String {
        guard
            text.utf8.first?.isSpace == true
                || text.utf8.contains(where: { $0 < 0x20 || $0.equals("\"") || CSVScanner.separators.contains($0) })
        else { return text }
        let parts = text.utf8.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
        return "\"" + parts.map { Substring($0) }.joined(separator: "\"\"") + "\""
    }
}
