import CICU
import Model
import Support
import Synchronization
import TextTools

extension CitationKey {
    private static let longestPart: Int = 20
    private static let smallWords: Set<String> = [
        "a", "an", "the", "of", "on", "in", "to", "and", "for", "at", "der", "die", "das", "ein", "eine", "le", "la",
        "les", "l", "un", "une", "el", "los", "las", "il", "de", "d", "het", "een", "o",
    ]

    /// The first author's surname, the year, and the title's first word that says something: `vell1999salt`.
    package static func proposed(for book: Item) -> String {
        let reference: Reference = Reference(book)
        let first: CitedName? = reference.authors.first ?? reference.editors.first
        let names: [String] = words(of: first?.family ?? "")
        // An organisation's name is long, and an article says nothing of it.
        let name: String = first?.isPerson == true ? names.joined() : telling(names).first ?? ""
        let title: [String] = telling(words(of: book.title))
        let year: String = reference.date.first.map { String(abs($0)) } ?? ""
        let parts: [String] =
            name.isEmpty ? [title.first ?? "book", year, title[safe: 1] ?? ""] : [name, year, title.first ?? ""]
        let key: String = parts.map { $0.prefix(longestPart) }.joined()
        // A number alone would be taken for an id or a row.
        return key.utf8.first?.isDigit == true ? "book" + key : key
    }

    /// The nearest key that is usable, if there is one.
    static func usable(like key: String) -> String? {
        if isUsable(key) { return key }
        let signs: [UInt8] = String(key.unicodeScalars.prefix(longest)).inLatinLetters.utf8.filter(isAllowed)
        let nearest: String = String(decoding: signs.prefix(longest), as: UTF8.self)
        return isUsable(nearest) ? nearest : nil
    }

    private static func telling(_ words: [String]) -> [String] {
        words.filter { !smallWords.contains($0) }.nonEmpty ?? words
    }

    private static func words(of text: String) -> [String] {
        let start: String = String(text.unicodeScalars.prefix(60))
        // Each Chinese character becomes a word of its own.
        let isUnspaced: Bool = start.unicodeScalars.first?.isWrittenWithoutSpaces == true
        let words: [String] = start.inLatinLetters.folded.utf8.split { $0 < 0x80 && !$0.isASCIILetterOrDigit }
            .compactMap { String(decoding: $0.filter(\.isASCIILetterOrDigit), as: UTF8.self).nonEmpty }
        return isUnspaced ? words.chunks(of: 2).map { $0.joined() } : words
    }
}

extension String {
    /// ICU's rules take a moment to load, and serve one thread at a time. They are kept by their address.
    private static let transliterator: Mutex<UInt> = {
        let name: [UInt16] = Array("Any-Latin; [ʹʺʻʼʾʿ] Remove; Latin-ASCII".utf16)
        return Mutex(UInt(bitPattern: shelf_open_transliterator(name, Int32(name.count))))
    }()

    /// For a short text. What has no Latin spelling stays.
    fileprivate var inLatinLetters: String {
        guard !isASCII else { return self }
        var units: [UInt16] = Array(utf16)
        let count: Int32 = Int32(clamping: units.count)
        units += repeatElement(0, count: 20 * units.count)
        let length: Int32 = Self.transliterator.withLock { address in
            guard let rules = UnsafeMutableRawPointer(bitPattern: address) else { return -1 }
            return shelf_transliterate(rules, &units, count, Int32(clamping: units.count))
        }
        return length < 0 ? self : String(decoding: units.prefix(Int(length)), as: UTF16.self)
    }
}
