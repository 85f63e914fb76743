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

    package typealias NumberedWord = (text: String, range: Range<Int>, number: Int)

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
    package static func joined(_ text: String, note: (UnsafeBufferPointer<UInt8>, UnsafeBufferPointer<UInt8>) -> Void)
        -> String
    {
        var text = text
        var joined: [UInt8] = []
        joined.reserveCapacity(text.utf8.count + 1)
        text.withUTF8 { all in
            WordScanner.scan(all) { bytes, range in
                note(bytes, UnsafeBufferPointer(rebasing: all[range]))
                joined += bytes
                joined.append(0x20)
            }
        }
        return String(decoding: joined, as: UTF8.self)
    }

    /// Only the words that may be among those wanted, and the one after each. They are numbered from 0 among all.
    package static func located(in text: String, around wanted: WordFilter) -> (words: [NumberedWord], count: Int) {
        var words: [NumberedWord] = []
        var count: Int = 0
        var followsWanted: Bool = false
        scan(text) { bytes, range in
            let isWanted: Bool = wanted.mayHold(bytes)
            if isWanted || followsWanted { words.append((String(decoding: bytes, as: UTF8.self), range, count)) }
            followsWanted = isWanted
            count += 1
        }
        return (words, count)
    }

    /// Only the words that begin with one of `starts`, which are folded.
    package static func located(in text: String, startingWith starts: [String]) -> [Word] {
        let starts: [[UInt8]] = starts.map { Array($0.utf8) }
        var words: [Word] = []
        scan(text) { bytes, range in
            guard starts.contains(where: { bytes.starts(with: $0) }) else { return }
            words.append(Word(text: String(decoding: bytes, as: UTF8.self), range: range))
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

    @inline(__always)
    private static func scan(_ text: String, found: WordScanner.Found) {
        var text = text
        text.withUTF8 { WordScanner.scan($0, found: found) }
    }
}
