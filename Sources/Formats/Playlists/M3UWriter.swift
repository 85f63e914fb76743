import Model
import Support
import TextTools

/// Writes stations and tracks as an M3U list: `header`, then an entry for each.
package enum M3UWriter {
    package static let header: String = "#EXTM3U\n"

    /// Nil for anything but a song with audio or a station with a network address. M3U has no place for mirrors.
    package static func entry(for item: Item) -> String? {
        if let song = item.song, let audio = song.audio {
            let seconds: Int = audio.duration.flatMap { Int(exactly: $0.rounded()) } ?? -1
            return
                "#EXTINF:\(seconds),\(withoutAttributes("\(song.artist) - \(item.title)".singleLine))\n\(line(for: audio.path))\n"
        }
        guard let url = item.station?.url.singleLine, Address.isStream(url) else { return nil }
        var attributes = ""
        if let logo = item.picture.url?.singleLine, Address.isWeb(logo) {
            attributes += " tvg-logo=\"\(replacing(["\"": "%22", " ": "%20"], in: logo))\""
        }
        if !item.tags.isEmpty {
            let groups = item.tags.map { replacing(["\"": "'", ";": " "], in: $0).singleLine }
            attributes += " group-title=\"\(groups.joined(separator: ";"))\""
        }
        let encoding: String = item.details["encoding"].map { "#PYRADIO-ENCODING:\($0.singleLine)\n" } ?? ""
        let referer: String = item.details["referer"].map { "#EXTVLCOPT:http-referrer=\($0.singleLine)\n" } ?? ""
        return
            "#EXTINF:-1\(attributes),\(withoutAttributes(protected(item.title.singleLine)))\n\(encoding)\(referer)\(url)\n"
    }

    /// As an address, if a line of UTF-8 cannot hold it as it is.
    private static func line(for path: Path) -> String {
        if let text = String(validating: path.bytes, as: UTF8.self), !path.bytes.contains(where: { $0 < 0x20 }) {
            return text
        }
        return path.bytes.reduce(into: "file://") { line, byte in
            let isBare: Bool = byte.isASCIILetterOrDigit || "/.-_".utf8.contains(byte)
            line += isBare ? String(Unicode.Scalar(byte)) : "%" + String(hex: [byte])
        }
    }

    /// A title that importing would tidy is written so that it comes back as it is.
    private static func protected(_ title: String) -> String {
        guard StationEntry(line: 0, name: title).tidyName != title else { return title }
        return replacing(["&": "&amp;", "-": "&#45;", "–": "&#8211;", "—": "&#8212;"], in: title)
    }

    /// Some players look for `key="value"` in the whole line.
    private static func withoutAttributes(_ title: String) -> String {
        title.utf8.contains(UInt8(ascii: "=")) ? replacing(["\"": "”"], in: title) : title
    }

    /// By scalar, since a quotation mark with an accent on it is another `Character` but the same byte.
    private static func replacing(_ signs: [Unicode.Scalar: String], in text: String) -> String {
        text.unicodeScalars.reduce(into: "") { $0 += signs[$1] ?? String($1) }
    }
}
