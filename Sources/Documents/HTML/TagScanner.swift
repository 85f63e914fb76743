import Support
import TextTools

/// Cuts markup into tags and text at their byte offsets, which a parser does not give, so that it can be rewritten
/// before it is parsed. Every byte is in one piece, and a `<` that begins no tag is text.
struct TagScanner: Sequence, IteratorProtocol {
    struct Piece {
        enum Kind {
            case text, start, end, characterData
            /// A comment, an instruction or a declaration.
            case other
        }

        let kind: Kind
        let bytes: ArraySlice<UInt8>
        /// In lower case, and without its prefix.
        var name: String = ""

        var isSelfClosing: Bool { kind == .start && bytes.dropLast().last?.equals("/") == true }

        /// As it is written, without its quotes. Its indices are those of the whole text.
        /// - Parameter wanted: In lower case, and without a prefix.
        subscript(wanted: String) -> ArraySlice<UInt8>? {
            var rest = bytes.dropFirst().dropLast(isSelfClosing ? 2 : 1).drop(while: \.isInName)
            while let start = rest.firstIndex(where: \.isInName) {
                let name = rest[start...].prefix(while: \.isInName)
                rest = rest[name.endIndex...].drop(while: \.isSpace)
                guard rest.first?.equals("=") == true else { continue }
                rest = rest.dropFirst().drop(while: \.isSpace)
                let quote = rest.first.flatMap { $0.isQuote ? $0 : nil }
                let value = quote == nil ? rest.prefix { !$0.isSpace } : rest.dropFirst().prefix { $0 != quote }
                if name.withoutPrefix.lazy.map(\.lowercased).elementsEqual(wanted.utf8) { return value }
                rest = rest[value.endIndex...].dropFirst()
            }
            return nil
        }
    }

    private var rest: ArraySlice<UInt8>
    /// Looking for these again would take quadratic time.
    private var missingEnds: Set<String> = []

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    mutating func next() -> Piece? {
        guard let first = rest.first else { return nil }
        let piece =
            (first.equals("<") ? markup() : nil)
            ?? Piece(kind: .text, bytes: rest[..<(rest.dropFirst().firstIndex { $0.equals("<") } ?? rest.endIndex)])
        rest = rest[piece.bytes.endIndex...]
        return piece
    }

    /// Passes over the content of an element that holds no markup, such as a script, up to its end tag.
    mutating func skipContent(of name: String) {
        let end = "</" + name
        guard !missingEnds.contains(end) else { return }
        var ahead = rest
        while let start = ahead.firstIndex(where: { $0.equals("<") }) {
            if ahead[start...].lazy.map(\.lowercased).starts(with: end.utf8) {
                rest = ahead[start...]
                return
            }
            ahead = ahead[(start + 1)...]
        }
        missingEnds.insert(end)
    }

    private mutating func markup() -> Piece? {
        guard let second = rest.dropFirst().first else { return nil }
        if second.equals("!") || second.equals("?") {
            if rest.starts(with: "<!--".utf8) { return piece(.other, endingWith: "-->") }
            if rest.starts(with: "<![CDATA[".utf8) { return piece(.characterData, endingWith: "]]>") }
            return tagEnd.map { Piece(kind: .other, bytes: rest[...$0]) }
        }
        let name = rest.dropFirst(second.equals("/") ? 2 : 1).prefix(while: \.isInName).withoutPrefix
        guard name.first?.isLetter == true, let end = tagEnd else { return nil }
        return Piece(
            kind: second.equals("/") ? .end : .start, bytes: rest[...end],
            name: String(decoding: name.map(\.lowercased), as: UTF8.self))
    }

    private mutating func piece(_ kind: Piece.Kind, endingWith end: String) -> Piece? {
        guard !missingEnds.contains(end), let found = rest.firstRange(of: end.utf8) else {
            missingEnds.insert(end)
            return nil
        }
        return Piece(kind: kind, bytes: rest[..<found.upperBound])
    }

    /// Its `>`. One inside quotes counts if they are not closed before the next tag.
    private var tagEnd: Int? {
        var quote: UInt8?
        var quotedEnd: Int?
        var isAfterEquals = false
        for offset in rest.indices.dropFirst() {
            let byte = rest[offset]
            if byte.equals("<") { break }
            if byte.equals(">") {
                if quote == nil { return offset }
                quotedEnd = quotedEnd ?? offset
            } else if byte == quote {
                quote = nil
            } else if quote == nil && isAfterEquals && byte.isQuote {
                quote = byte
            }
            if !byte.isSpace { isAfterEquals = byte.equals("=") }
        }
        return quotedEnd
    }
}

extension UInt8 {
    fileprivate var isInName: Bool { isASCIILetterOrDigit || equals("-") || equals(":") || equals("_") }
    fileprivate var isQuote: Bool { equals("\"") || equals("'") }
}

extension ArraySlice<UInt8> {
    fileprivate var withoutPrefix: ArraySlice<UInt8> { lastIndex { $0.equals(":") }.map { self[($0 + 1)...] } ?? self }

    /// As UTF-8.
    var string: String { String(decoding: self, as: UTF8.self) }
}
