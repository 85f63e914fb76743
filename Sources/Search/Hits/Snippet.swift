import Model
import Support
import TextTools

/// A line's worth of text around a match, in its original spelling.
package struct Snippet: Equatable, Sendable {
    static let usualWidth: Int = 160

    package let text: String
    /// In UTF-8 bytes.
    package let marks: [Range<Int>]

    /// A few words from its first mark on, by which it can be found on its page again.
    package var opening: String {
        let rest = String(decoding: text.utf8.dropFirst(marks.first?.lowerBound ?? 0), as: UTF8.self)
        let end = Words.located(in: rest).prefix(6).last?.range.upperBound ?? 0
        return String(decoding: rest.utf8.prefix(end), as: UTF8.self)
    }

    /// Cut to `width` columns at word boundaries, so that as many different marks show as can, with a little before.
    package func fitted(to width: Int) -> Snippet {
        guard text.utf8.count > width else { return self }
        let bytes = Array(text.utf8)
        let variety: [Int] = marks.indices.map { first in
            let end = marks[first].lowerBound + width * 2 / 3
            return Set(marks[first...].prefix { $0.upperBound <= end }.map { bytes[$0].prefix(4).map(\.lowercased) })
                .count
        }
        return cut(to: width, around: variety.max().flatMap(variety.firstIndex) ?? 0)
    }

    /// - Parameter number: Of the mark that is to show.
    func cut(to width: Int, around number: Int) -> Snippet {
        guard let first = marks[safe: number] else { return self }
        let bytes = Array(text.utf8)
        let before = String(decoding: bytes[..<first.lowerBound].suffix(width * 4), as: UTF8.self)
        let after = String(decoding: bytes[first.lowerBound...].prefix(width * 4), as: UTF8.self)
        let matchWidth = String(decoding: bytes[first], as: UTF8.self).displayWidth
        let leadRoom = max((width - matchWidth) / 3, width - after.displayWidth)
        let isWhole = before.displayWidth <= leadRoom
        let lead = isWhole ? before : "…" + Self.end(of: before, width: leadRoom - 1)
        let room = width - lead.displayWidth
        var tail = after.trimmingEnd
        if tail.displayWidth > room {
            let cut = after.prefix(width: room - 1)
            let wholeWords = cut.lastIndex(of: " ").map { cut[..<$0] } ?? cut
            let keepsEnough = wholeWords.utf8.count >= first.count && cut.count - wholeWords.count < 12
            tail = (keepsEnough ? wholeWords : cut).trimmingEnd + "…"
        }
        let start = isWhole ? 0 : "…".utf8.count
        let end = lead.utf8.count + tail.utf8.count - (tail.last == "…" ? "…".utf8.count : 0)
        let shift = lead.utf8.count - first.lowerBound
        let moved = marks.map { ($0.lowerBound + shift..<$0.upperBound + shift).clamped(to: start..<max(start, end)) }
        return Snippet(text: lead + tail, marks: moved.filter { !$0.isEmpty })
    }

    private static func end(of text: String, width: Int) -> String {
        let fitting = String(String(text.suffix(2 * max(0, width)).reversed()).prefix(width: width).reversed())
        let isSpaced = fitting.first?.unicodeScalars.first?.isWrittenWithoutSpaces != true
        return isSpaced ? String(fitting.drop { $0 != " " }.dropFirst()) : fitting
    }
}
