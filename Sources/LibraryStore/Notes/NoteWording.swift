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
        guard let place = paragraphs.firstRange(of: Self.paragraphs(of: old)) else {
            return new.isEmpty || hasInNote(new)
        }
        var changed: Annotation = self
        var parts: [Substring] = paragraphs
        parts.removeSubrange(place)
        changed.note = parts.joined(separator: Self.gap)
        if !new.isEmpty && !changed.hasInNote(new) { parts.insert(new[...], at: place.lowerBound) }
        changed.note = parts.joined(separator: Self.gap)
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

    private func hasInNote(_ words: String) -> Bool {
        note == words || (note.utf8.count > words.utf8.count && paragraphs.contains(Self.paragraphs(of: words)))
    }

    private var paragraphs: [Substring] { Self.paragraphs(of: note) }

    private static func paragraphs(of text: String) -> [Substring] {
        text.split(separator: gap, omittingEmptySubsequences: false)
    }
}

/// A passage's letters, by which it is the same however a device spaced and punctuated it.
struct PassageKey: Hashable {
    /// In bytes. A passage of this length seldom stands twice in a book.
    static let tellingLength: Int = 24
    /// One of this length is not worth looking up.
    static let sureLength: Int = 48

    private let bytes: [UInt8]

    init(_ passage: String) { bytes = Letters(passage).bytes.nonEmpty ?? Array(passage.utf8) }

    var count: Int { bytes.count }

    /// Whether either holds the other.
    func isNested(with other: PassageKey) -> Bool {
        let (short, long) = count <= other.count ? (bytes, other.bytes) : (other.bytes, bytes)
        guard let first = short.first else { return false }
        return (0...long.count - short.count).contains { start in
            long[start] == first && long[start + short.count - 1] == short[short.count - 1]
                && long[start..<start + short.count] == short[...]
        }
    }

    func sharesEnd(with other: PassageKey) -> Bool {
        let length: Int = min(count, other.count)
        return bytes.prefix(length) == other.bytes.prefix(length) || bytes.suffix(length) == other.bytes.suffix(length)
    }
}
