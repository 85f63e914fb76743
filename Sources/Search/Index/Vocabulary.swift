import Database
import Model
import Support
import Synchronization
import TextTools

/// The words that are on their way into the vocabulary.
final class NewWords: Sendable {
    private let notebook: Mutex<Notebook> = Mutex(Notebook())

    /// As `Words.joined`, and notes those that it has not seen.
    func joined(_ text: String) -> String {
        notebook.withLock { notebook in Words.joined(text) { notebook.note($0, $1) } }
    }

    /// With their spellings.
    fileprivate func take() -> [(String, String)] { notebook.withLock { exchange(&$0.waiting, with: []) } }

    /// After a transaction that failed.
    fileprivate func forget() { notebook.withLock { $0 = Notebook() } }
}

private struct Notebook {
    private static let longest: Int = 60
    private static let slotBits: Int = 18

    var waiting: [(String, String)] = []
    /// Hashes of words that were noted, one to a slot. A word that is pushed out only costs a second insertion.
    var noted: [UInt64] = []

    /// Numbers have no forms, and nor have the characters of Chinese.
    mutating func note(_ word: UnsafeBufferPointer<UInt8>, _ original: UnsafeBufferPointer<UInt8>) {
        guard word.count > 1, word.count <= Self.longest else { return }
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        var isASCII = true
        for byte in original {
            if byte.isDigit { return }
            isASCII = isASCII && byte < 0x80
            hash = (hash ^ UInt64(byte < 0x80 ? byte | 0x20 : byte)) &* 0x100_0000_01B3
        }
        if !isASCII && original.count <= 3 && original[0] >= 0xE0 { return }
        if noted.isEmpty { noted = Array(repeating: 0, count: 1 << Self.slotBits) }
        // The hash alone hardly spreads words that differ in their last letter.
        let slot = Int((hash &* 0x9E37_79B9_7F4A_7C15) >> (64 - Self.slotBits))
        guard noted[slot] != hash else { return }
        noted[slot] = hash
        let folded = String(decoding: word, as: UTF8.self)
        let isPlain = isASCII || word.elementsEqual(original)
        let spelling = isPlain ? "" : String(decoding: original, as: UTF8.self).spellingToStem
        waiting.append((folded, spelling.utf8.elementsEqual(word) ? "" : spelling))
    }
}

extension String {
    /// A word in lower case and unbroken, with its accents.
    var spellingToStem: String {
        String(UnicodeScalarView(lowercased().unicodeScalars.filter { $0 != PageText.wordBreak }))
    }
}

/// Every word that was ever on a page, in order. FTS5 has them too, but reads all their pages to list them, and does
/// not know their accents.
extension PageIndex {
    /// A transaction, which ends by storing the words that were noted in it.
    func notingWords<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try database.transaction {
                let result = try body()
                try database.run(
                    "INSERT INTO new_word (word, spelling) VALUES (?, ?)", forEach: newWords.take())
                return result
            }
        } catch {
            newWords.forget()
            throw error
        }
    }

    /// A book's words lie all over the vocabulary, so they wait in `new_word` and those of many books go in together.
    func takeInNewWords() throws {
        try database.run("INSERT OR IGNORE INTO vocabulary SELECT word, spelling FROM new_word ORDER BY word, spelling")
        try database.run("DELETE FROM new_word")
    }

    /// With their spellings.
    func words(startingWith start: String, noLongerThan length: Int) throws -> [(word: String, spelling: String)] {
        try database.rows(
            """
            SELECT word, iif(spelling = '', word, spelling) FROM vocabulary
            WHERE word >= \(start) AND word < \(start + "\u{10FFFF}") AND length(word) <= \(length)
            """
        ) { ($0.text(0), $0.text(1)) }
    }

    func words(startingWith start: String, ofLength lengths: ClosedRange<Int>, or others: [String]) throws -> [String] {
        let alike = try database.rows(
            """
            SELECT word FROM vocabulary WHERE word >= \(start) AND word < \(start + "\u{10FFFF}")
                AND length(word) BETWEEN \(lengths.lowerBound) AND \(lengths.upperBound)
            """
        ) { $0.text(0) }
        return try alike + others.filter { try !spellings(of: $0).isEmpty }
    }

    func spellings(of word: String) throws -> [String] {
        try database.rows("SELECT iif(spelling = '', word, spelling) FROM vocabulary WHERE word = \(word)") {
            $0.text(0)
        }
    }
}
