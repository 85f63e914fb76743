import CStemmer

/// One language's Snowball stemmer, which cuts the forms of a word down to what they share.
package final class Stemmer {
    private struct Loaded: Sendable { let functions: StemmerFunctions }

    private static let loaded: Loaded? = {
        var functions = StemmerFunctions()
        return shelf_load_stemmer(&functions) == nil ? Loaded(functions: functions) : nil
    }()

    /// The codes of the languages that Snowball knows.
    package static let languages: [String] =
        "ar ca da de el en es eu fi fr ga hi hu hy id it lt ne nl no pt ro ru sr sv ta tr yi".split(separator: " ").map(
            String.init)

    private let functions: StemmerFunctions
    private let handle: OpaquePointer

    /// Nil if Snowball does not know the language.
    /// - Parameter code: Two letters, such as `de`.
    package init?(language code: String) {
        guard let functions = Self.loaded?.functions, let handle = functions.sb_stemmer_new(code, "UTF_8") else {
            return nil
        }
        self.functions = functions
        self.handle = handle
    }

    deinit { functions.sb_stemmer_delete(handle) }

    /// Folded.
    /// - Parameter word: In lower case, with its accents, which the rules of most languages look at.
    package func stem(_ word: String) -> String {
        guard let stem = functions.sb_stemmer_stem(handle, word, Int32(clamping: word.utf8.count)) else { return word }
        let bytes = UnsafeBufferPointer(start: stem, count: Int(functions.sb_stemmer_length(handle)))
        let text = String(decoding: bytes, as: UTF8.self)
        return bytes.allSatisfy { $0 < 0x80 } ? text : text.folded
    }

    /// What the folded forms of a word begin with. A stem's last letter may differ from theirs: `happi`, `happy`.
    package func commonStart(of word: String) -> String {
        let folded: String = word.folded
        var stem: String.UnicodeScalarView.Iterator = stem(word).unicodeScalars.makeIterator()
        var start: String = ""
        for scalar in folded.unicodeScalars {
            guard scalar == stem.next() else { break }
            start.unicodeScalars.append(scalar)
        }
        let count: Int = start.unicodeScalars.count
        if count > 2, let last = start.utf8.last, "eily".utf8.contains(last) { start.unicodeScalars.removeLast() }
        return count < 2 ? folded : start
    }
}
