import Model
import Support
import TextTools

/// A line's worth of text around a match, in its original spelling.
package struct Snippet: Equatable, Sendable {
    private static let usualWidth: Int = 160

    package let text: String
    /// In UTF-8 bytes.
    package let marks: [Range<Int>]

    /// The passage that holds the most different terms, or nil if none is in the text.
    init?(of whole: String, by highlighter: Highlighter) {
        var flat: [UInt8] = []
        for byte in whole.utf8 where byte > 0x20 || flat.last ?? 0x20 != 0x20 { flat.append(max(byte, 0x20)) }
        let text = String(decoding: flat, as: UTF8.self)
        let matches = highlighter.matches(in: text)
        let variety: [Int] = matches.indices.map { first in
            let end = matches[first].range.lowerBound + Self.usualWidth / 2
            return Set(matches[first...].prefix { $0.range.lowerBound < end }.map(\.term)).count
        }
        guard let best = variety.max().flatMap(variety.firstIndex) else { return nil }
        self = Snippet(text: text, marks: matches[best...].map(\.range)).fitted(to: Self.usualWidth)
    }

    private init(text: String, marks: [Range<Int>]) {
        self.text = text
        self.marks = marks
    }

    /// Cut to `width` columns at word boundaries, so that the first mark shows with a little before it.
    package func fitted(to width: Int) -> Snippet {
        guard let first = marks.first else { return self }
        let bytes = Array(text.utf8)
        let before = String(decoding: bytes[..<first.lowerBound].suffix(width * 4), as: UTF8.self)
        let after = String(decoding: bytes[first.lowerBound...].prefix(width * 4), as: UTF8.self)
        let matchWidth = String(decoding: bytes[first], as: UTF8.self).displayWidth
        let leadRoom = max((width - matchWidth) / 3, width - after.displayWidth)
        let lead = before.displayWidth <= leadRoom ? before : "…" + Self.end(of: before, width: leadRoom - 1)
        let room = width - lead.displayWidth
        var tail = after.trimmingEnd
        if tail.displayWidth > room {
            let cut = after.prefix(width: room - 1)
            let wholeWords = cut.lastIndex(of: " ").map { cut[..<$0] } ?? cut
            let keepsEnough = wholeWords.utf8.count >= first.count && cut.count - wholeWords.count < 12
            tail = (keepsEnough ? wholeWords : cut).trimmingEnd + "…"
        }
        let end = lead.utf8.count + tail.utf8.count - (tail.last == "…" ? "…".utf8.count : 0)
        let shift = lead.utf8.count - first.lowerBound
        let moved = marks.map { ($0.lowerBound + shift..<$0.upperBound + shift).clamped(to: 0..<end) }
        return Snippet(text: lead + tail, marks: moved.filter { !$0.isEmpty })
    }

    private static func end(of text: String, width: Int) -> String {
        let fitting = String(String(text.reversed()).prefix(width: width).reversed())
        let isSpaced = fitting.first?.unicodeScalars.first?.isWrittenWithoutSpaces != true
        return isSpaced ? String(fitting.drop { $0 != " " }.dropFirst()) : fitting
    }
}
