import Support
import TextTools

extension SongName {
    /// What a station announces, which is often a record of its playout system and not `Artist - Title`.
    /// Nil if it names no song.
    package init?(announced announcement: String) {
        let text: String = announcement.singleLine
        if let record = KeyedTitle(text) {
            guard let title = record.title, record.isMusic else { return nil }
            guard let artist = record.artist else {
                self.init(parsing: title)
                return
            }
            self.init(artist: artist, title: title, album: record.album)
        } else if let fields = Self.tildeFields(of: text) {
            guard let title = fields.first?.nonEmpty else { return nil }
            self.init(artist: fields[safe: 1] ?? "", title: title, album: fields[safe: 2]?.nonEmpty)
        } else {
            self.init(parsing: text)
        }
    }

    /// `Title~Artist~Album~Year~…`. Japanese titles put a subtitle between two tildes, and are no such record.
    private static func tildeFields(of text: String) -> [String]? {
        let fields: [String] = text.split(separator: "~", omittingEmptySubsequences: false).map(\.trimmed)
        let hasDash: Bool = SongName(parsing: fields.first ?? "")?.artist.isEmpty == false
        let isRecord: Bool = fields.count > 5 || (fields.count > 2 && !hasDash && !fields.prefix(3).contains(""))
        return isRecord ? fields : nil
    }
}

/// `Artist - text="Title" song_spot="M" …`, or `title="Title",artist="Artist",url="…"`.
private struct KeyedTitle {
    private typealias Bytes = ArraySlice<UInt8>

    private var values: [String: String] = [:]
    private let leading: String

    init?(_ text: String) {
        let bytes: Bytes = Array(text.utf8)[...]
        let keys: [Bytes] = bytes.indices.filter { bytes[$0...].starts(with: "=\"".utf8) }.compactMap { sign in
            let length: Int = bytes[..<sign].reversed().prefix { $0.isASCIILetterOrDigit || $0.equals("_") }.count
            return bytes[(sign - length)..<sign].nonEmpty
        }
        guard let first = keys.first else { return nil }
        // A value may hold quotation marks, so it runs to the last one before the next key.
        for (key, end) in zip(keys, keys.dropFirst().map(\.startIndex) + [bytes.endIndex]) {
            let rest: Bytes = bytes[key.endIndex..<end].dropFirst(2)
            let value: Bytes = rest[..<(rest.lastIndex { $0.equals("\"") } ?? rest.endIndex)]
            let name: String = String(decoding: key, as: UTF8.self).lowercased()
            values[name] = values[name] ?? String(decoding: value, as: UTF8.self).trimmed
        }
        guard values["text"] != nil || values["title"] != nil || values["song_spot"] != nil else { return nil }
        let before: String = String(decoding: bytes[..<first.startIndex], as: UTF8.self)
        leading = String(before.dropLast(before.reversed().prefix { " -–—|".contains($0) }.count))
    }

    var title: String? { values["text"]?.nonEmpty ?? values["title"]?.nonEmpty }
    var artist: String? { values["artist"]?.nonEmpty ?? leading.nonEmpty }
    var album: String? { values["album"]?.nonEmpty }

    /// `M` and `F` mark songs. Advertisements and the station's own jingles have other letters.
    var isMusic: Bool { ["M", "F", ""].contains(values["song_spot"]?.uppercased() ?? "") }
}
