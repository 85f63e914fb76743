/// Splits a typed line much as bash would. But an apostrophe inside a word, or a quote that is never closed, is a
/// letter, because titles and lyrics are full of them.
package enum ShellWords {
    package struct Word: Equatable {
        package var text: String = ""
        /// Where it begins in the line, in UTF-8 bytes.
        package let offset: Int
    }

    private static let space: UInt8 = UInt8(ascii: " ")
    private static let backslash: UInt8 = UInt8(ascii: "\\")
    private static let double: UInt8 = UInt8(ascii: "\"")
    private static let single: UInt8 = UInt8(ascii: "'")

    package static func split(_ line: String) -> [String] { words(in: line).map(\.text) }

    /// - Parameter isUnfinished: The line is still being typed, so an open quote runs to its end, `~` stays as it is,
    ///   and a final space begins an empty word.
    package static func words(in line: String, isUnfinished: Bool = false) -> [Word] {
        var scanner = Scanner(bytes: line.losslessBytes, isUnfinished: isUnfinished)
        var words: [Word] = []
        while true {
            let start = scanner.offset
            while scanner.offset < scanner.bytes.count && scanner.bytes[scanner.offset] <= space { scanner.offset += 1 }
            guard scanner.offset < scanner.bytes.count else {
                let beginsWord = isUnfinished && (scanner.offset > start || words.isEmpty)
                return beginsWord ? words + [Word(offset: scanner.offset)] : words
            }
            words.append(scanner.word())
        }
    }

    /// The text as one word that `split` gives back unchanged.
    package static func quoted(_ text: String, leavingOpen: Bool = false) -> String {
        let bytes = text.losslessBytes
        let isPlain = !bytes.isEmpty && !bytes.contains { $0 <= space || [backslash, double, single].contains($0) }
        if isPlain && !text.contains("~") { return text }
        let escaped = bytes.flatMap { $0 == backslash || $0 == double ? [backslash, $0] : [$0] }
        return String(losslessBytes: [double] + escaped + (leavingOpen ? [] : [double]))
    }

    private struct Scanner {
        let bytes: [UInt8]
        let isUnfinished: Bool
        var offset: Int = 0
        /// Quotes that are known to have no partner in the rest of the line.
        var unclosed: Set<UInt8> = []

        mutating func word() -> Word {
            let start = offset
            var text: [UInt8] = []
            while offset < bytes.count && bytes[offset] > space {
                let byte = bytes[offset]
                let isAtStart = offset == start || ":=".utf8.contains(bytes[offset - 1]) || text == [UInt8(ascii: "-")]
                if byte == backslash && offset + 1 < bytes.count {
                    text.append(bytes[offset + 1])
                    offset += 2
                } else if byte == double || (byte == single && isAtStart), let inside = quotation() {
                    text += inside
                } else {
                    text += isHome(after: text) ? Path.home.bytes : [byte]
                    offset += 1
                }
            }
            return Word(text: String(losslessBytes: text), offset: start)
        }

        private func isHome(after text: [UInt8]) -> Bool {
            guard bytes[offset] == UInt8(ascii: "~"), !isUnfinished else { return false }
            let next = bytes[safe: offset + 1] ?? space
            let beginsValue = text.isEmpty || (text.starts(with: "--".utf8) && text.last == UInt8(ascii: "="))
            return beginsValue && (next <= space || next == UInt8(ascii: "/"))
        }

        /// Moves past the quotation that opens here and gives what is inside, or gives nil if it never closes.
        private mutating func quotation() -> [UInt8]? {
            let quote = bytes[offset]
            guard !unclosed.contains(quote) else { return nil }
            var inside: [UInt8] = []
            var cursor = offset + 1
            while cursor < bytes.count {
                let next = bytes[safe: cursor + 1] ?? space
                let isInsideWord = next >= 0x80 || Character(Unicode.Scalar(next)).isLetter
                if bytes[cursor] == quote && !(quote == single && isInsideWord) { break }
                if quote == double && bytes[cursor] == backslash && (next == double || next == backslash) {
                    cursor += 1
                }
                inside.append(bytes[cursor])
                cursor += 1
            }
            guard cursor < bytes.count || isUnfinished else {
                unclosed.insert(quote)
                return nil
            }
            offset = min(cursor + 1, bytes.count)
            return inside
        }
    }
}

extension Path {
    /// As one word of a command.
    package var typed: String {
        guard let rest = relative(to: .home) else { return ShellWords.quoted(description) }
        return "~/" + ShellWords.quoted(rest.description)
    }
}
