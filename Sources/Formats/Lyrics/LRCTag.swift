import Support
import TextTools

/// A fact about the song, such as `[ti:Title]`.
struct LRCTag {
    private static let keys: Set<String> = [
        "ti", "ar", "al", "au", "by", "lr", "la", "re", "ve", "id", "#", "length", "offset", "tool", "lang", "encoding",
        "hash", "sign", "total", "qq", "kana", "t_time",
    ]
    /// These begin headings, as in `[chorus: Ana]`.
    private static let sections: [String] = [
        "intro", "verse", "chorus", "pre", "post", "bridge", "hook", "refrain", "outro", "solo", "interlude", "spoken",
        "instrumental", "break", "coda", "part", "skit", "rap", "coro", "estribillo", "couplet", "strophe", "bg",
    ]
    private static let spelledOut: [String: String] = ["title": "ti", "artist": "ar", "album": "al"]
    private static let longestKey: Int = 16
    private static let longestTagBesideStamp: Int = 1000

    /// In lower case.
    let key: String
    let value: String

    var isUsual: Bool { Self.keys.contains(key) }

    /// The tags of a line that holds nothing else. A value may have brackets of its own.
    /// - Parameter isTimed: Whether the text has stamps. Only there is an unknown key taken for a tag.
    static func all(in line: Bytes, isTimed: Bool = false) -> [LRCTag] {
        guard line.last?.equals("]") == true else { return [] }
        var tags: [LRCTag] = []
        var rest = line
        while let (key, after) = opening(of: rest, isTimed: isTimed),
            let end = after.indices.first(where: { index in
                after[index].equals("]")
                    && (index + 1 == after.endIndex
                        || opening(of: after[(index + 1)...].drop(while: \.isSpace), isTimed: isTimed) != nil)
            })
        {
            tags.append(LRCTag(key: key, value: after[..<end].trimmed.string))
            rest = after[(end + 1)...].drop(while: \.isSpace)
        }
        return tags
    }

    /// Drops the usual tag that `text` begins with, up to the bracket that matches its first.
    static func take(from text: inout Bytes) -> LRCTag? {
        guard let (key, after) = opening(of: text, isTimed: false) else { return nil }
        var depth: Int = 1
        let end: Int? = after.prefix(longestTagBesideStamp).firstIndex { byte in
            depth += byte.equals("[") ? 1 : byte.equals("]") ? -1 : 0
            return depth == 0
        }
        guard let end else { return nil }
        text = after[(end + 1)...]
        return LRCTag(key: key, value: after[..<end].trimmed.string)
    }

    private static func opening(of text: Bytes, isTimed: Bool) -> (key: String, rest: Bytes)? {
        var rest = text
        guard rest.take("["), let colon = rest.prefix(longestKey + 1).firstIndex(where: { $0.equals(":") }) else {
            return nil
        }
        let written: Bytes = rest[..<colon].trimmed
        let key: String = written.string.lowercased()
        if keys.contains(key) { return (key, rest[(colon + 1)...]) }
        guard isTimed else { return nil }
        // Programs write their keys in lower case, and people write `[Chorus: Ana]`.
        let isKeyLike: Bool = !key.isEmpty && written.allSatisfy { (0x61...0x7A).contains($0) || $0.equals("_") }
        guard spelledOut[key] != nil || (isKeyLike && !sections.contains(where: key.hasPrefix)) else { return nil }
        return (spelledOut[key] ?? key, rest[(colon + 1)...])
    }
}
