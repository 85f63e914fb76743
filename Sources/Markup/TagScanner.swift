import Support
import TextTools

/// Cuts markup into tags and text at their byte offsets, which a parser does not give, so that it can be rewritten
/// before it is parsed. Every byte is in one piece, and a `<` that begins no tag is text.
package struct TagScanner: Sequence, IteratorProtocol {
    package struct Piece {
        package enum Kind {
            case text, start, end, characterData
            /// A comment, an instruction or a declaration.
            case other
        }

        package let kind: Kind
        package let bytes: ArraySlice<UInt8>
        /// In lower case, and without its prefix.
        package var name: String = ""

        package var isSelfClosing: Bool { kind == .start && bytes.dropLast().last?.equals("/") == true }

        var writtenName: ArraySlice<UInt8> { bytes.dropFirst(kind == .end ? 2 : 1).prefix(while: \.isInName) }
        var prefix: ArraySlice<UInt8> { writtenName.dropLast(name.utf8.count + 1) }

        /// As they are written, without their quotes. One that is only a name has no value.
        var attributes: some Sequence<(name: ArraySlice<UInt8>, value: ArraySlice<UInt8>?)> {
            sequence(state: bytes.dropFirst().dropLast(isSelfClosing ? 2 : 1).drop(while: \.isInName)) {
                rest -> (name: ArraySlice<UInt8>, value: ArraySlice<UInt8>?)? in
                guard let start = rest.firstIndex(where: \.isInName) else { return nil }
                let name = rest[start...].prefix(while: \.isInName)
                rest = rest[name.endIndex...].drop(while: \.isSpace)
                guard rest.first?.equals("=") == true else { return (name, nil) }
                rest = rest.dropFirst().drop(while: \.isSpace)
                let quote = rest.first.flatMap { $0.isQuote ? $0 : nil }
                let value = quote == nil ? rest.prefix { !$0.isSpace } : rest.dropFirst().prefix { $0 != quote }
                rest = rest[value.endIndex...].dropFirst()
                return (name, value)
            }
        }

        /// As it is written, without its quotes. Its indices are those of the whole text.
        /// - Parameter wanted: In lower case, and without a prefix.
        package subscript(wanted: String) -> ArraySlice<UInt8>? {
            attributes.first {
                $0.value != nil && $0.name.withoutPrefix.lazy.map(\.lowercased).elementsEqual(wanted.utf8)
            }?.value
        }
    }

    /// Without a bound, a text of unfinished tags would take quadratic time.
    private static let mostValuesWithTags: Int = 8

    private var rest: ArraySlice<UInt8>
    /// Looking for these again would take quadratic time.
    private var missingEnds: Set<String> = []

    package init(_ bytes: [UInt8]) { rest = bytes[...] }

    package mutating func next() -> Piece? {
        guard let first = rest.first else { return nil }
        let piece =
            (first.equals("<") ? markup() : nil)
            ?? Piece(kind: .text, bytes: rest[..<(rest.dropFirst().firstIndex { $0.equals("<") } ?? rest.endIndex)])
        rest = rest[piece.bytes.endIndex...]
        return piece
    }

    /// Passes over the content of an element that holds no markup, such as a script, up to its end tag.
    @discardableResult
    package mutating func skipContent(of name: String) -> ArraySlice<UInt8> {
        let end = "</" + name
        guard !missingEnds.contains(end) else { return [] }
        var ahead = rest
        while let start = ahead.firstIndex(where: { $0.equals("<") }) {
            if ahead[start...].lazy.map(\.lowercased).starts(with: end.utf8) {
                defer { rest = ahead[start...] }
                return rest[..<start]
            }
            ahead = ahead[(start + 1)...]
        }
        missingEnds.insert(end)
        return []
    }

    private mutating func markup() -> Piece? {
        guard let second = rest.dropFirst().first else { return nil }
        if second.equals("!") || second.equals("?") {
            if rest.starts(with: "<!--".utf8) { return piece(.other, endingWith: "-->") }
            if rest.starts(with: "<![CDATA[".utf8) { return piece(.characterData, endingWith: "]]>") }
            return tagEnd.map { Piece(kind: .other, bytes: rest[...$0]) }
        }
        let name = rest.dropFirst(second.equals("/") ? 2 : 1).prefix(while: \.isInName).withoutPrefix
        guard name.first?.isLetter == true, rest[name.endIndex...].first?.endsName == true, let end = tagEnd else {
            return nil
        }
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
        var valuesWithTags = 0
        var offset = rest.startIndex + 1
        while offset < rest.endIndex {
            let byte = rest[offset]
            if byte.equals("<") {
                guard valuesWithTags < Self.mostValuesWithTags, let end = valueEnd(quote, after: offset) else { break }
                valuesWithTags += 1
                quote = nil
                offset = end
            } else if byte.equals(">") {
                if quote == nil { return offset }
                quotedEnd = quotedEnd ?? offset
            } else if byte == quote {
                quote = nil
            } else if quote == nil && isAfterEquals && byte.isQuote {
                quote = byte
            }
            if !byte.isSpace { isAfterEquals = byte.equals("=") }
            offset += 1
        }
        return quotedEnd
    }

    /// The next such quote, if it looks like the end of a value and not like the start of another.
    private func valueEnd(_ quote: UInt8?, after offset: Int) -> Int? {
        guard let quote, let end = rest[offset...].firstIndex(of: quote), !rest[end - 1].equals("=") else { return nil }
        return rest[end...].dropFirst().first?.endsName == true ? end : nil
    }
}

extension UInt8 {
    fileprivate var isInName: Bool { isASCIILetterOrDigit || equals("-") || equals(":") || equals("_") || equals(".") }
    fileprivate var endsName: Bool { isSpace || equals("/") || equals(">") }
    fileprivate var isQuote: Bool { equals("\"") || equals("'") }
}

extension ArraySlice<UInt8> {
    var withoutPrefix: ArraySlice<UInt8> { lastIndex { $0.equals(":") }.map { self[($0 + 1)...] } ?? self }
}
