import Model
import Support
import TextTools

/// A note may hold the words of several sources and of the user, with an empty line between.
extension Annotation {
    private static let gap: String = "\n\n"

    /// Adds the words unless it has them. False if they would make it too long.
    @discardableResult
    mutating func addToNote(_ words: String) -> Bool {
        guard !words.isEmpty, !hasInNote(words) else { return true }
        let whole: String = note.isEmpty ? words : note + Self.gap + words
        guard whole.unicodeScalars.count <= Self.lengthLimit else { return false }
        note = whole
        return true
    }

    /// False if the old words are no longer there as they were, because the user has changed them.
    mutating func replaceInNote(_ old: String, with new: String) -> Bool {
        guard !old.isEmpty else { return addToNote(new) }
        guard let place = Self.place(of: old, in: note) else { return new.isEmpty || hasInNote(new) }
        let before: String = String(
            decoding: note.utf8.prefix(max(0, place.lowerBound - Self.gap.count)), as: UTF8.self)
        let after: String = String(decoding: note.utf8.dropFirst(place.upperBound + Self.gap.count), as: UTF8.self)
        let isThere: Bool = [before, after].contains { Self.place(of: new, in: $0) != nil }
        var changed: Annotation = self
        changed.note = [before, isThere ? "" : new, after].filter { !$0.isEmpty }.joined(separator: Self.gap)
        guard changed.note.unicodeScalars.count <= Self.lengthLimit else { return false }
        self = changed
        return true
    }

    /// Takes the keys and the words of another annotation of the same passage. False if its note has no room.
    mutating func absorb(_ other: Annotation) -> Bool {
        guard addToNote(other.note) else { return false }
        sources = (sources + other.sources).uniqued()
        return true
    }

    private func hasInNote(_ words: String) -> Bool { Self.place(of: words, in: note) != nil }

    /// The bytes that the words take, where they are whole paragraphs of the text.
    private static func place(of words: String, in text: String) -> Range<Int>? {
        let sought: [UInt8] = Array((gap + words + gap).utf8)
        let bytes: [UInt8] = Array((gap + text + gap).utf8)
        let starts: Range<Int> = 0..<max(0, bytes.count - sought.count + 1)
        return starts.first { bytes[$0] == sought[0] && bytes[$0..<$0 + sought.count] == sought[...] }.map {
            $0..<$0 + words.utf8.count
        }
    }
}

/// A passage's letters, by which it is the same however a device spaced and punctuated it.
struct PassageKey: Hashable {
    /// In bytes. A passage of this length seldom stands twice in a book.
    static let tellingLength: Int = 24
    /// One of this length is not worth looking up.
    static let sureLength: Int = 48
    private static let shortestOverlap: Int = 4

    private let bytes: [UInt8]

    init(_ passage: String) { bytes = Letters(passage).bytes.nonEmpty ?? Array(passage.utf8) }

    private init(bytes: [UInt8]) { self.bytes = bytes }

    var count: Int { bytes.count }

    func prefix(_ length: Int) -> PassageKey { PassageKey(bytes: Array(bytes.prefix(length))) }

    /// Whether either holds the other.
    func isNested(with other: PassageKey) -> Bool {
        let (short, long) = count <= other.count ? (bytes, other.bytes) : (other.bytes, bytes)
        guard let first = short.first else { return false }
        return (0...long.count - short.count).contains { start in
            long[start] == first && long[start + short.count - 1] == short[short.count - 1]
                && long[start..<start + short.count] == short[...]
        }
    }

    /// Whether either holds the other, or goes on from the other's last few words.
    func overlaps(_ other: PassageKey) -> Bool {
        func runs(_ first: [UInt8], into second: [UInt8]) -> Bool {
            first.indices.dropLast(Self.shortestOverlap - 1).contains { second.starts(with: first[$0...]) }
        }
        return isNested(with: other) || runs(bytes, into: other.bytes) || runs(other.bytes, into: bytes)
    }

    func sharesEnd(with other: PassageKey) -> Bool {
        let length: Int = min(count, other.count)
        return bytes.prefix(length) == other.bytes.prefix(length) || bytes.suffix(length) == other.bytes.suffix(length)
    }
}
