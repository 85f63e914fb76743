import Support
import TextTools

/// Finds a song's `title`, `artist` and `album` in the first bytes of a stream or a segment, whatever holds them.
enum EmbeddedTags {
    static let keys: [String] = ["title", "artist", "album"]
    private static let frameKeys: [String: String] = ["TIT2": "title", "TPE1": "artist", "TALB": "album"]

    /// Vorbis comments, each of which is `KEY=value` after its length.
    static func comments(in bytes: [UInt8]) -> [String: String] {
        let lowered: [UInt8] = bytes.map(\.lowercased)
        var tags: [String: String] = [:]
        for key in keys {
            for range in lowered.ranges(of: Array("\(key)=".utf8)) where range.lowerBound >= 4 && tags[key] == nil {
                let length: Int = number(bytes[range.lowerBound - 4..<range.lowerBound].reversed(), bits: 8)
                guard length > range.count, length <= bytes.count - range.lowerBound else { continue }
                tags[key] = String(decoding: bytes[range.upperBound..<range.lowerBound + length], as: UTF8.self)
            }
        }
        return tags
    }

    /// The first ID3 tag, of version 2.3 or 2.4, that has a title.
    static func id3(in bytes: [UInt8]) -> [String: String]? {
        for mark in bytes.ranges(of: Array("ID3".utf8)) {
            let header: ArraySlice<UInt8> = bytes[mark.upperBound...].prefix(7)
            guard header.count == 7, let version = header.first, version == 3 || version == 4 else { continue }
            var rest: ArraySlice<UInt8> = bytes[header.endIndex...].prefix(number(header.suffix(4), bits: 7))
            var tags: [String: String] = [:]
            while rest.count > 10 {
                let size: Int = number(rest.dropFirst(4).prefix(4), bits: version == 4 ? 7 : 8)
                let body: ArraySlice<UInt8> = rest.dropFirst(10).prefix(size)
                if body.count == size, let key = frameKeys[String(decoding: rest.prefix(4), as: UTF8.self)] {
                    tags[key] = text(inFrame: body)
                }
                rest = rest[body.endIndex...]
            }
            if tags["title"] != nil { return tags }
        }
        return nil
    }

    private static func text(inFrame body: ArraySlice<UInt8>) -> String? {
        let bytes: [UInt8] = Array(body.dropFirst())
        // Stations put UTF-8 in frames that claim Latin-1.
        let isWide: Bool = body.first == 1 || body.first == 2
        let encoding: String = isWide ? (body.first == 1 ? "UTF-16LE" : "UTF-16BE") : "windows-1252"
        let narrow: [UInt8] = Array(bytes.prefix { $0 != 0 })
        let text: String? =
            (isWide ? nil : String(validating: narrow, as: UTF8.self))
            ?? (try? TextDecoding.decode(isWide ? bytes : narrow, encoding: encoding, name: "a title"))
        return text.map { String($0.prefix { $0 != "\0" }) }
    }

    private static func number(_ bytes: some Sequence<UInt8>, bits: Int) -> Int {
        bytes.reduce(0) { $0 << bits | Int($1) }
    }
}
