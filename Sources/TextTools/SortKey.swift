import CICU

/// Bytes that put texts in a reader's order when compared as bytes, so that SQLite can sort by an index.
package enum SortKey {
    /// Keys and folded words made by another version of ICU, or of the rules here, must be made again.
    /// It is that of ICU's headers, so that opening a library need not load ICU.
    package static var version: String { "icu \(U_ICU_VERSION_MAJOR_NUM).\(U_ICU_VERSION_MINOR_NUM), rules 1" }

    /// The section for titles that begin with no letter.
    private static let otherSection: String = "#"

    /// Longer texts are sorted by their start.
    private static let comparedLength: Int = 200

    // ICU allows any number of threads to make keys with one collator.
    nonisolated(unsafe) private static let collator: OpaquePointer? = {
        var status = U_ZERO_ERROR
        let collator = shelf_ucol_open("root", &status)
        shelf_ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status)
        return status.isFailure ? nil : collator
    }()

    /// For a tag, author or artist. Numbers count by their value.
    package static func of(name: String) -> [UInt8] {
        guard let collator else { return Array(name.folded.utf8) }
        let text = Array(name.utf16.prefix(comparedLength))
        // A key seldom needs more room than this, and asking for its length costs as much as making it.
        let room: Int32 = Int32(2 * text.count + 16)
        var key: [UInt8] = [UInt8](repeating: 0, count: Int(room))
        var length: Int32 = shelf_ucol_getSortKey(collator, text, Int32(text.count), &key, room)
        if length > room {
            key = [UInt8](repeating: 0, count: Int(length))
            length = shelf_ucol_getSortKey(collator, text, Int32(text.count), &key, length)
        }
        key.removeLast(key.count - max(0, Int(length) - 1))
        return key
    }

    /// For a title, passing over leading punctuation and an English article. The key begins with the title's
    /// section (A to Z, then other scripts, then `#`) and a zero byte, so that a section is never split.
    package static func of(title: String) -> [UInt8] {
        let significant = significantPart(of: title)
        let section = section(of: significant)
        let rank: UInt8 = section == otherSection ? 3 : section.utf8.count == 1 ? 1 : 2
        return [rank] + section.utf8 + [0] + of(name: String(significant))
    }

    package static func section(ofTitleKey key: some Collection<UInt8>) -> String {
        String(decoding: key.dropFirst().prefix { $0 != 0 }, as: UTF8.self)
    }

    private static func significantPart(of title: String) -> Substring {
        let isPunctuation: (Character) -> Bool = { !$0.isLetter && !$0.isNumber }
        let start = title.drop(while: isPunctuation)
        if start.isEmpty { return title[...] }
        let firstWord = start.prefix { $0 != " " }
        guard firstWord.utf8.count <= 3, ["the", "a", "an"].contains(firstWord.lowercased()) else { return start }
        let rest = start[firstWord.endIndex...].drop(while: isPunctuation)
        return rest.isEmpty ? start : rest
    }

    private static func section(of text: Substring) -> String {
        guard let first = text.first, first.isLetter, let letter = String(first).folded.unicodeScalars.first,
            letter.properties.isAlphabetic
        else { return otherSection }
        if letter.properties.isCased { return first == "Й" || first == "й" ? "Й" : String(letter).uppercased() }
        var status = U_ZERO_ERROR
        let script = shelf_uscript_getName(shelf_uscript_getScript(UChar32(letter.value), &status))
        return script.map { String(cString: $0) } ?? otherSection
    }
}
