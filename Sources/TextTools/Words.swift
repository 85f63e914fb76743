/// Splits text into folded words, the same way for an index and for a query.
///
/// A word is a run of letters and digits. `c#` and `c++` keep their signs. In scripts written without spaces each
/// character is a word, so that any run of them can be found as a phrase.
package enum Words {
    package struct Word: Equatable, Sendable {
        package let text: String
        /// Where it stands in the original, in UTF-8 bytes.
        package let range: Range<Int>
    }

    /// The FTS5 tokenizer that splits `joined` text at its spaces and nowhere else.
    package static let tokenizer: String = "ascii tokenchars '#+'"

    package static func of(_ text: String) -> [String] { located(in: text).map(\.text) }

    package static func located(in text: String) -> [Word] {
        var words: [Word] = []
        scan(text) { bytes, range in words.append(Word(text: String(decoding: bytes, as: UTF8.self), range: range)) }
        return words
    }

    /// The words with a space after each.
    package static func joined(_ text: String) -> String { joined(text) { _, _ in } }

    /// - Parameter note: Is shown each word, and the bytes that it was folded from.
    package static func joined(_ text: String, note: ([UInt8], UnsafeBufferPointer<UInt8>) -> Void) -> String {
        var text = text
        var joined: [UInt8] = []
        joined.reserveCapacity(text.utf8.count + 1)
        text.withUTF8 { all in
            scan(all) { bytes, range in
                note(bytes, UnsafeBufferPointer(rebasing: all[range]))
                joined += bytes
                joined.append(0x20)
            }
        }
        return String(decoding: joined, as: UTF8.self)
    }

    /// As `located`, but quicker: a word is left empty unless it, or the one before, may be among those wanted.
    package static func located(in text: String, spellingOut wanted: WordFilter) -> [Word] {
        var words: [Word] = []
        words.reserveCapacity(text.utf8.count / 5)
        var followsWanted = false
        scan(text) { bytes, range in
            let isWanted = wanted.mayHold(bytes)
            words.append(
                Word(text: isWanted || followsWanted ? String(decoding: bytes, as: UTF8.self) : "", range: range))
            followsWanted = isWanted
        }
        return words
    }

    /// For each word, a number from its first letters, which its other forms mostly share.
    package static func beginnings(in text: String) -> [UInt16] {
        var numbers: [UInt16] = []
        numbers.reserveCapacity(text.utf8.count / 5)
        scan(text) { bytes, _ in
            var hash: UInt32 = 0x811C_9DC5
            for offset in 0..<min(bytes.count, bytes[0] < 0x80 ? 6 : 12) {
                hash = (hash ^ UInt32(bytes[offset])) &* 0x100_0193
            }
            numbers.append(UInt16(truncatingIfNeeded: hash ^ hash >> 16))
        }
        return numbers
    }

    private static func scan(_ text: String, found: ([UInt8], Range<Int>) -> Void) {
        var text = text
        text.withUTF8 { scan($0, found: found) }
    }

    private static func scan(_ bytes: UnsafeBufferPointer<UInt8>, found: ([UInt8], Range<Int>) -> Void) {
        var scanner = WordScanner()
        var offset = 0
        while offset < bytes.count {
            offset += scanner.take(from: bytes, at: offset, found: found)
        }
        scanner.finishWord(found)
    }
}

private struct WordScanner {
    private var word: [UInt8] = []
    private var start: Int = 0
    private var end: Int = 0
    private var isStandalone: Bool = false

    /// Takes the next scalar or run of them, and returns its length in bytes.
    @inline(__always)
    mutating func take(from bytes: UnsafeBufferPointer<UInt8>, at offset: Int, found: ([UInt8], Range<Int>) -> Void)
        -> Int
    {
        let first = bytes[offset]
        if first.isASCIILetterOrDigit {
            if isStandalone { finishWord(found) }
            if word.isEmpty { start = offset }
            end = offset
            while end < bytes.count && bytes[end].isASCIILetterOrDigit {
                word.append(bytes[end].lowercased)
                end += 1
            }
            return end - offset
        }
        if first < 0x80 {
            let signs = word.count == 1 && word[0] > 0x60 ? Self.languageSigns(in: bytes, at: offset) : 0
            if signs > 0 {
                word += bytes[offset..<offset + signs]
                end = offset + signs
            }
            finishWord(found)
            return max(1, signs)
        }
        let length = (~first).leadingZeroBitCount
        let value = bytes[offset + 1..<offset + length].reduce(UInt32(first) & (0x7F >> length)) {
            $0 << 6 | UInt32($1 & 0x3F)
        }
        take(Folding.fold(Unicode.Scalar(value) ?? " "), at: offset..<offset + length, found: found)
        return length
    }

    private mutating func take(_ parts: [FoldedScalar], at range: Range<Int>, found: ([UInt8], Range<Int>) -> Void) {
        for part in parts {
            if part.role == .mark && word.isEmpty { continue }
            if part.role == .separator || part.role == .standalone || (part.role == .letter && isStandalone) {
                finishWord(found)
            }
            if part.role == .separator { continue }
            if word.isEmpty {
                start = range.lowerBound
                isStandalone = part.role == .standalone
            }
            UTF8.encode(part.scalar) { word.append($0) }
            end = range.upperBound
        }
        if !word.isEmpty { end = range.upperBound }
    }

    @inline(__always)
    mutating func finishWord(_ found: ([UInt8], Range<Int>) -> Void) {
        guard !word.isEmpty else { return }
        found(word, start..<end)
        word.removeAll(keepingCapacity: true)
        isStandalone = false
    }

    /// The length of the `#` or `++` that stands at `offset`.
    private static func languageSigns(in bytes: UnsafeBufferPointer<UInt8>, at offset: Int) -> Int {
        if bytes[offset] == UInt8(ascii: "#") { return 1 }
        return bytes[offset...].starts(with: "++".utf8) ? 2 : 0
    }
}
