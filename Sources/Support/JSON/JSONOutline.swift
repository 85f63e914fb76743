/// Where the punctuation of a hand-written JSON text is, for messages that name a line. The text need not be valid.
package struct JSONOutline {
    /// A byte outside any string, or the quote that opens one.
    private struct Mark {
        let sign: Unicode.Scalar
        let line: Int
        let depth: Int
    }

    private var marks: [Mark] = []

    package init(_ bytes: [UInt8]) {
        var line = 1
        var depth = 0
        var isInString = false
        var isEscaped = false
        for sign in bytes.map({ Unicode.Scalar($0) }) {
            if sign == "\n" { line += 1 }
            if isInString {
                isInString = isEscaped || sign != "\""
                isEscaped = !isEscaped && sign == "\\"
            } else if !" \t\r\n".unicodeScalars.contains(sign) {
                if sign == "{" || sign == "[" { depth += 1 }
                if sign == "}" || sign == "]" { depth -= 1 }
                marks.append(Mark(sign: sign, line: line, depth: depth))
                isInString = sign == "\""
            }
        }
    }

    package var isEmpty: Bool { marks.isEmpty }

    /// The line of each key of the outermost object, in order.
    package var keyLines: [Int] { pairs.filter { $1.sign == ":" && $1.depth == 1 }.map(\.0.line) }

    /// The first of the usual slips. A parser notices them only at the next token, which is often on a later line.
    package var firstSlip: (line: Int, cause: String)? {
        for (mark, next) in pairs {
            switch (mark.sign, next.sign) {
            case (",", "}"), (",", "]"): return (mark.line, "there is a comma too many")
            case ("}", ",") where mark.depth == 0: return (next.line, "there is a comma too many")
            case (",", ","), ("{", ","): return (next.line, "there is a comma too many")
            case ("\"", "\"") where next.line > mark.line: return (mark.line, "a comma is missing at the end")
            case ("/", "/"), ("/", "*"), ("#", _): return (mark.line, "there is a comment, which JSON does not allow")
            case ("'", _): return (mark.line, "there is a single quote where JSON needs a double one")
            default: continue
            }
        }
        return nil
    }

    private var pairs: [(Mark, Mark)] { Array(zip(marks, marks.dropFirst())) }
}
