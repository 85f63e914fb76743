import Support
import TextTools

/// Turns the value of a BibTeX field into plain text.
///
///     TeXText.decode(#"{\"U}ber \emph{Salz} -- $\alpha$"#)  // "Über Salz – α"
struct TeXText {
    /// What to do where a group ends.
    private enum Ending {
        case nothing, quote
        /// Of a superscript or a subscript whose text begins there.
        case script(start: Int, isRaised: Bool, sign: String)
    }

    /// A longer one stays on the line.
    private static let longestScript: Int = 40
    private static let mostAccents: Int = 4

    private var rest: ArraySlice<Unicode.Scalar>
    private var text: [Unicode.Scalar] = []
    private var groups: [Ending] = []
    /// Those that wait for their letter.
    private var accents: [(mark: Unicode.Scalar, alone: String)] = []
    private var isInMath: Bool = false

    /// A blank line parts paragraphs, and any other run of white space is one space.
    static func decode(_ bytes: Bytes) -> String {
        let isPlain: Bool = !bytes.contains {
            $0 < 0x20 || $0 >= 0x7B && $0 < 0x80 || $0 == 0x5C || $0 == 0x24 || $0 == 0x27 || $0 == 0x2D || $0 == 0x60
        }
        if isPlain { return bytes.string.singleLine }
        var reader: TeXText = TeXText(rest: Array(bytes.string.unicodeScalars)[...])
        while let scalar = reader.rest.popFirst() { reader.read(scalar) }
        reader.dropAccents()
        return String(String.UnicodeScalarView(reader.text)).tidyLines
    }

    /// The same text as TeX. Its braces are balanced even for BibTeX, which counts `\{` too.
    static func encode(_ text: String) -> String {
        var depth: Int = 0
        for byte in text.utf8 where depth >= 0 { depth += byte.equals("{") ? 1 : byte.equals("}") ? -1 : 0 }
        var result: String = ""
        var previous: Unicode.Scalar = " "
        for scalar in text.unicodeScalars {
            switch scalar {
            case "{": result += depth == 0 ? #"\{"# : #"\{\vphantom{\}}"#
            case "}": result += depth == 0 ? #"\}"# : #"\vphantom{\{}\}"#
            case "%", "&", "#", "_", "$": result += "\\" + String(scalar)
            case "\\": result += #"\textbackslash{}"#
            case "^": result += #"\textasciicircum{}"#
            case "~": result += #"\textasciitilde{}"#
            case "<": result += #"\textless{}"#
            case ">": result += #"\textgreater{}"#
            case "`": result += #"\`{}"#
            // Without the space, pandoc would take a brace that follows for an escaped one.
            case "\n": result += #"\\ "#
            case "[" where previous == "\n", "*" where previous == "\n": result += "{}" + String(scalar)
            // Two of these would become one other sign.
            case "-", "'", ",": result += (previous == scalar ? "{}" : "") + String(scalar)
            default: result.unicodeScalars.append(scalar)
            }
            previous = scalar
        }
        return result
    }

    private mutating func read(_ scalar: Unicode.Scalar) {
        switch scalar {
        case "\\": readCommand()
        case "{": groups.append(.nothing)
        case "}": endGroup()
        case "$" where isInMath || opensMath: isInMath.toggle()
        case "^" where isInMath, "_" where isInMath: beginScript(isRaised: scalar == "^", sign: String(scalar))
        // Programs that escape nothing write `~5` for "about 5".
        case "~" where text.last.map { !" \n(/".unicodeScalars.contains($0) } == true: add(" ")
        case "-" where take("-"): add(take("-") ? "—" : "–")
        case "`": add(take("`") ? "“" : "‘")
        case "'" where take("'"): add("”")
        case "!" where take("`"): add("¡")
        case "?" where take("`"): add("¿")
        case " ", "\t", "\n", "\r":
            let space: [Unicode.Scalar] = [scalar] + takeWhile(Self.isSpace)
            add(max(space.count { $0 == "\n" }, space.count { $0 == "\r" }) > 1 ? "\n\n" : " ")
        default: add(scalar)
        }
    }

    private mutating func readCommand() {
        guard let first = rest.popFirst() else { return add("\\") }
        let isWord: Bool = Self.isLetter(first)
        let name: String = String(String.UnicodeScalarView([first] + (isWord ? takeWhile(Self.isLetter) : [])))
        let space: ArraySlice<Unicode.Scalar> = isWord ? takeWhile(Self.isSpace) : []
        if let accent = TeXSigns.accents[name] {
            if accents.count < Self.mostAccents { accents.append(accent) }
            _ = takeWhile(Self.isSpace)
        } else if let sign = TeXSigns.texts[name] {
            // Nobody who writes `\LaTeX companion` means one word.
            add(sign + (!space.isEmpty && (isInMath || sign.hasSuffix("TeX")) ? " " : ""))
        } else if !isWord {
            add(Self.isSpace(first) ? " " : name)
        } else if rest.first != "{" {
            add("\\" + name + (space.isEmpty ? "" : " "))
        } else if TeXSigns.hiding.contains(name) {
            _ = takeGroup()
        } else if TeXSigns.verbatim.contains(name) {
            text += takeGroup().filter { $0 != "\\" }
        } else if name == "enquote" || name == "mkbibquote" {
            rest.removeFirst()
            add("“")
            groups.append(.quote)
        } else if name == "textsuperscript" || name == "textsubscript" {
            beginScript(isRaised: name == "textsuperscript", sign: "")
        } else if rest.dropFirst().first == "}" {
            add("\\" + name)
        }
    }

    /// Two prices in one sentence are no formula.
    private var opensMath: Bool {
        guard let end = rest.firstIndex(of: "$"), end > rest.startIndex else { return false }
        let formula: ArraySlice<Unicode.Scalar> = rest[..<end]
        if formula.last == "\\" { return false }
        if formula.contains(where: { $0 == "\\" || $0 == "^" || $0 == "_" }) { return true }
        let precedesDigit: Bool = rest[safe: end + 1].map { ("0"..."9").contains($0) } == true
        return formula.first != " " && formula.last != " " && !(precedesDigit && formula.count > 1)
    }

    private mutating func beginScript(isRaised: Bool, sign: String) {
        let ending: Ending = .script(start: text.count, isRaised: isRaised, sign: sign)
        if take("{") { return groups.append(ending) }
        if rest.starts(with: #"\circ"#.unicodeScalars) { return }
        guard let next = rest.first, !#"$}\"#.unicodeScalars.contains(next) else { return add(sign) }
        add(rest.removeFirst())
        end(ending)
    }

    private mutating func endGroup() {
        dropAccents()
        if let ending = groups.popLast() { end(ending) }
    }

    private mutating func end(_ ending: Ending) {
        switch ending {
        case .nothing: break
        case .quote: add("”")
        case .script(let start, let isRaised, let sign):
            guard (1...Self.longestScript).contains(text.count - start) else { return }
            let small: [Unicode.Scalar] = text[start...].compactMap {
                (isRaised ? TeXSigns.raised : TeXSigns.lowered)[$0]
            }
            let script: [Unicode.Scalar] =
                small.count == text.count - start ? small : Array(sign.unicodeScalars) + text[start...]
            text.replaceSubrange(start..., with: script)
        }
    }

    private mutating func add(_ string: String) {
        for scalar in string.unicodeScalars { add(scalar) }
    }

    private mutating func add(_ scalar: Unicode.Scalar) {
        if scalar == " " && (text.last == nil || text.last == " " || text.last == "\n") { return }
        guard !accents.isEmpty else { return text.append(scalar) }
        text.append(scalar == "ı" ? "i" : scalar == "ȷ" ? "j" : scalar)
        text += accents.reversed().map(\.mark)
        accents = []
    }

    private mutating func dropAccents() {
        text += accents.flatMap(\.alone.unicodeScalars)
        accents = []
    }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        guard rest.first == scalar else { return false }
        rest.removeFirst()
        return true
    }

    private mutating func takeWhile(_ test: (Unicode.Scalar) -> Bool) -> ArraySlice<Unicode.Scalar> {
        let taken: ArraySlice<Unicode.Scalar> = rest.prefix(while: test)
        rest.removeFirst(taken.count)
        return taken
    }

    /// Without its braces.
    private mutating func takeGroup() -> ArraySlice<Unicode.Scalar> {
        var depth: Int = 0
        var isEscaped: Bool = false
        let group: ArraySlice<Unicode.Scalar> = takeWhile { scalar in
            if !isEscaped { depth += scalar == "{" ? 1 : scalar == "}" ? -1 : 0 }
            isEscaped = !isEscaped && scalar == "\\"
            return depth > 0
        }
        _ = take("}")
        return group.dropFirst()
    }

    private static func isLetter(_ scalar: Unicode.Scalar) -> Bool { scalar.isASCII && UInt8(ascii: scalar).isLetter }
    private static func isSpace(_ scalar: Unicode.Scalar) -> Bool { scalar.isASCII && UInt8(ascii: scalar).isSpace }
}
