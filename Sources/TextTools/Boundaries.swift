import CICU

/// Where Unicode lets lines, words and sentences begin. It knows the punctuation of Chinese and Japanese, and the words
/// of Thai.
package enum Boundaries {
    /// For each character, whether a line may begin with it.
    package static func ofLines(in text: [Character]) -> [Bool] { breaks(UBRK_LINE, "@lb=strict", in: text) }

    /// For each character, whether a word begins or has ended there. Without spaces, a dictionary tells.
    package static func ofWords(in text: [Character]) -> [Bool] { breaks(UBRK_WORD, "", in: text) }

    /// For each character but the first, whether a sentence begins with it.
    package static func ofSentences(in text: [Character]) -> [Bool] { breaks(UBRK_SENTENCE, "", in: text) }

    private static func breaks(_ kind: UBreakIteratorType, _ locale: String, in text: [Character]) -> [Bool] {
        text.flatMap(\.utf16).withUnsafeBufferPointer { units in
            var status = U_ZERO_ERROR
            guard
                let breaks = shelf_ubrk_open(
                    kind, locale, units.baseAddress, Int32(clamping: units.count), &status)
            else { return text.map { _ in false } }
            defer { shelf_ubrk_close(breaks) }
            var next = Int(shelf_ubrk_next(breaks))
            var start = 0
            return text.map { character in
                defer { start += character.utf16.count }
                while next >= 0 && next < start { next = Int(shelf_ubrk_next(breaks)) }
                return next == start
            }
        }
    }
}
