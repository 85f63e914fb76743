import Support
import TextTools

/// Text that stays text in CommonMark, on GitHub, in pandoc and in Obsidian.
///
/// A sign gets a backslash only where one of them would take it for markup, so that `2 * 3`, `[sic]`, `snake_case` and
/// `$5` read as they are.
struct MarkdownText {
    /// They mean something only in pairs.
    private static let pairedSigns: [Unicode.Scalar] = ["*", "_", "`", "~", "^", "$"]
    /// Brackets without any of these make no link, note or callout.
    private static let linkSigns: [String] = ["](", "][", "]:", "]{", "[[", "[^", "^[", "[!", "!["]
    private static let longestEntity: Int = 40

    /// One paragraph.
    private let text: [Unicode.Scalar]
    /// The positions that get a backslash.
    private var escaped: Set<Int> = []

    /// One paragraph of one line.
    static func line(_ text: String) -> String { MarkdownText(text, isHeading: false).written }

    static func heading(_ text: String) -> String { MarkdownText(text.singleLine, isHeading: true).written }

    /// An empty line divides them. Other line ends and indents are kept.
    static func paragraphs(_ text: String) -> [String] {
        text.lines.split { $0.trimmed.isEmpty }.map { lines in
            // Spaces would be dropped, or make code of the line.
            let indented: [String] = lines.map { line in
                let indent: Int = line.unicodeScalars.prefix { $0 == " " || $0 == "\t" }.reduce(0) {
                    $0 + ($1 == " " ? 1 : 4)
                }
                return String(repeating: "\u{A0}", count: indent) + line.trimmed
            }
            return MarkdownText(indented.joined(separator: "\n"), isHeading: false).written
        }
    }

    private init(_ paragraph: String, isHeading: Bool) {
        text = Array(paragraph.unicodeScalars)
        for sign in Self.pairedSigns { escapePairs(of: sign) }
        let pairs = Set(
            zip(text, text.dropFirst()).filter { "[]^!".unicodeScalars.contains($0.0) }.map { "\($0)\($1)" })
        let hasLink: Bool = Self.linkSigns.contains(where: pairs.contains)
        let hasAddress: Bool = text.contains("@")
        for index in text.indices where isMarkup(at: index, hasLink: hasLink, hasAddress: hasAddress) {
            escaped.insert(index)
        }
        escapeOpenBrackets()
        if isHeading {
            escapeEndOfHeading()
        } else {
            for line in text.split(separator: "\n") { escapeStart(of: line) }
        }
        for word in text.split(whereSeparator: \.properties.isWhitespace) {
            // After a mail address, another at sign begins a citation.
            escaped.formUnion(word.indices.filter { word[$0] == "@" }.dropFirst())
            unlinkIfEscaped(word)
        }
    }

    private var written: String {
        var written = String.UnicodeScalarView()
        for (index, scalar) in text.enumerated() {
            if escaped.contains(index) { written.append("\\") }
            if scalar == "\n" { written += "  ".unicodeScalars }
            written.append(scalar)
        }
        return String(written)
    }

    /// The paragraph's ends count as spaces.
    private func isSpace(at index: Int) -> Bool {
        text[safe: index].map { $0 == " " || $0 == "\n" || $0 == "\t" } ?? true
    }

    private func isInWord(at index: Int) -> Bool {
        text[safe: index].map {
            Character($0).isLetter && !$0.properties.isGraphemeExtend && $0.properties.generalCategory != .otherSymbol
                || Self.isDigit($0)
        } ?? false
    }

    private static func isDigit(_ scalar: Unicode.Scalar) -> Bool { ("0"..."9").contains(scalar) }

    private mutating func escapePairs(of sign: Unicode.Scalar) {
        let all: [Int] = text.indices.filter {
            text[$0] == sign && !(sign == "_" && isInWord(at: $0 - 1) && isInWord(at: $0 + 1))
        }
        // One between spaces opens nothing, though pandoc lets it close.
        let active: [Int] = all.filter { sign == "`" || !(isSpace(at: $0 - 1) && isSpace(at: $0 + 1)) }
        // A formula ends only with a dollar that follows no space. Two begin one anywhere.
        let closes: Bool = all.filter { $0 > active.first ?? .max }.contains {
            sign != "$" || text[$0 - 1] == "$" || !isSpace(at: $0 - 1)
        }
        if closes { escaped.formUnion(active) }
    }

    /// pandoc would look for the other half in the paragraphs below.
    private mutating func escapeOpenBrackets() {
        var open: [Int] = []
        for index in text.indices {
            if text[index] == "[" { open.append(index) } else if text[index] == "]" { _ = open.popLast() }
        }
        escaped.formUnion(open)
    }

    private func isMarkup(at index: Int, hasLink: Bool, hasAddress: Bool) -> Bool {
        let next: Unicode.Scalar? = text[safe: index + 1]
        let previous: Unicode.Scalar? = text[safe: index - 1]
        switch text[index] {
        case "\\": return true
        case "[": return hasLink
        case "<":
            guard let next, !isSpace(at: index + 1) else { return false }
            return next.properties.isAlphabetic || "/!?".unicodeScalars.contains(next) || hasAddress
        case "&":
            let rest = text[(index + 1)...].prefix(Self.longestEntity)
            let name = rest.prefix { $0 == "#" || $0.isASCII && ($0.properties.isAlphabetic || Self.isDigit($0)) }
            return !name.isEmpty && text[safe: name.endIndex] == ";"
        case "#":
            // A tag, unless it is only a number.
            let tag = text[(index + 1)...].prefix(Self.longestEntity).drop(while: Self.isDigit)
            return !isInWord(at: index - 1) && previous != "/"
                && tag.first.map {
                    $0.properties.isAlphabetic || !$0.isASCII && !$0.properties.isWhitespace
                        || "_-/".unicodeScalars.contains($0)
                } == true
        // The name of a block, and a citation.
        case "^": return isSpace(at: index - 1) && isInWord(at: index + 1)
        case "@": return !isSpace(at: index + 1) && (!isInWord(at: index - 1) || next == "{")
        // A comment, and a highlight.
        case "%": return previous == "%"
        case "=": return previous == "=" && !(isSpace(at: index - 2) && isSpace(at: index + 1))
        default: return false
        }
    }

    private mutating func escapeStart(of line: ArraySlice<Unicode.Scalar>) {
        guard let first = line.first else { return }
        let start: Int = line.startIndex
        let isRule: Bool = line.allSatisfy { "-_*=+:| \t".unicodeScalars.contains($0) }
        let opensBlock: Bool =
            switch first {
            case ">", "|": true
            case "#": isSpace(at: line.prefix { $0 == "#" }.endIndex)
            case "-", "+", "*", "~": isSpace(at: start + 1)
            case ":": isSpace(at: start + 1) || line.starts(with: ":::".unicodeScalars)
            default: false
            }
        if isRule || opensBlock { escaped.insert(start) }
        // pandoc also counts with letters, Roman numerals and a few signs, and in brackets.
        let body: ArraySlice<Unicode.Scalar> = line.dropFirst(first == "(" ? 1 : 0)
        let number: ArraySlice<Unicode.Scalar> = body.prefix { $0 != "." && $0 != ")" && $0 != " " }
        guard let end = body[safe: number.endIndex], end != " ", isSpace(at: number.endIndex + 1), !number.isEmpty
        else {
            return
        }
        let isLetter: Bool = number.count == 1 && number.allSatisfy { $0.isASCII && $0.properties.isAlphabetic }
        let isInitial: Bool =
            isLetter && end == "." && number.first?.properties.isUppercase == true && !isSpace(at: number.endIndex + 2)
        let isRoman: Bool = ["ivxlcdm", "IVXLCDM"].contains { number.allSatisfy($0.unicodeScalars.contains) }
        if !isInitial
            && (number.allSatisfy(Self.isDigit) || isLetter || isRoman || number.first == "#" || number.first == "@")
        {
            escaped.insert(number.endIndex)
        }
    }

    /// Closing signs would be dropped, and so would attributes in braces.
    private mutating func escapeEndOfHeading() {
        escaped.formUnion(text.indices.reversed().prefix { text[$0] == "#" })
        if text.last == "}" { escaped.formUnion(text.indices.filter { text[$0] == "{" }) }
    }

    /// Where a bare address becomes a link, a backslash in it would show.
    private mutating func unlinkIfEscaped(_ word: ArraySlice<Unicode.Scalar>) {
        guard word.indices.contains(where: escaped.contains) else { return }
        for index in word.indices
        where word[index...].starts(with: "://".unicodeScalars)
            || word[index] == "." && word[..<index].suffix(3).elementsEqual("www".unicodeScalars)
        {
            escaped.insert(index)
        }
    }
}
