import Support
import TextTools

/// What a recording is called, in its tags and on the disk.
struct RecordingTags {
    enum Field { case title, artist, station, date, comment }

    private static let mark: String = " (cut short)"
    private static let longestText: Int = 500

    let song: SongName?
    let station: String
    let start: Timestamp
    /// A file is taken to be cut short until it is known not to be, so that a crash leaves it marked.
    var isWhole: Bool = false

    /// Sound without a title has no start or end that could be missed.
    var isCutShort: Bool { song != nil && !isWhole }

    /// Those that are not empty.
    var fields: [(field: Field, text: String)] {
        let station: String = Self.shortened(station)
        let title: String = song.flatMap { Self.shortened($0.title).nonEmpty } ?? "\(station) \(start.dayAndMinute)"
        let all: [(field: Field, text: String)] = [
            (.title, title + (isCutShort ? Self.mark : "")),
            (.artist, song.map { Self.shortened($0.artist) } ?? station),
            (.station, station), (.date, start.day), (.comment, "Recorded from \(station), \(start.dayAndMinute)"),
        ]
        return all.filter { !$0.text.isEmpty }
    }

    /// Zeros that take the place of the mark, so that the sound need not move when that goes.
    var padding: [UInt8] { [UInt8](zeros: isCutShort ? 0 : Self.mark.utf8.count) }

    /// As Vorbis, Opus and FLAC have them.
    var comments: [UInt8] {
        let keys: [Field: [String]] = [
            .title: ["TITLE"], .artist: ["ARTIST"], .station: ["ALBUM", "ORGANIZATION"], .date: ["DATE"],
            .comment: ["COMMENT"],
        ]
        let entries: [String] = fields.flatMap { field, text in keys[field, default: []].map { "\($0)=\(text)" } }
        func counted(_ text: String) -> [UInt8] { text.utf8.count.littleEndian(4) + text.bytes }
        return [UInt8](joining: counted("Shelf"), entries.count.littleEndian(4), entries.flatMap(counted))
    }

    /// `2026-03-09 21.04.30 Ana Vell - Salt Road (cut short).mp3`. It is one part of a path, whatever was announced.
    /// - Parameter attempt: From 1. Later ones give other names.
    func fileName(extension fileExtension: String, attempt: Int) -> String {
        let name: String = song.map { $0.artist.isEmpty ? $0.title : "\($0.artist) - \($0.title)" } ?? station
        let parts: [String] = [start.formatted("%Y-%m-%d %H.%M.%S"), name.fileName, attempt > 1 ? "(\(attempt))" : ""]
        return parts.filter { !$0.isEmpty }.joined(separator: " ") + (isCutShort ? Self.mark : "") + ".\(fileExtension)"
    }

    private static func shortened(_ text: String) -> String {
        String(text.singleLine.unicodeScalars.prefix(longestText))
    }
}
