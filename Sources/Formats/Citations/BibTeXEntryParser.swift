import Support
import TextTools

/// One try at reading one entry, from its `@`.
struct BibTeXEntryParser {
    struct Fault: Error {
        /// Completes "The entry …".
        let reason: String
    }

    var macros: [String: Bytes]
    private(set) var position: Int
    private(set) var expandedSize: Int = 0
    private(set) var unknownMacros: [String] = []

    private let text: Bytes
    private let isBounded: Bool
    private let isLenient: Bool
    private let takesValuesAsTheyAre: Bool

    /// - Parameters:
    ///   - isBounded: Whether a line that begins as an entry ends this one.
    ///   - isLenient: Whether `\{` and `\}` go uncounted, as they do not for BibTeX.
    init(_ text: Bytes, macros: [String: Bytes], isBounded: Bool, isLenient: Bool, isFromCalibre: Bool) {
        self.text = text
        self.macros = macros
        self.isBounded = isBounded
        self.isLenient = isLenient
        takesValuesAsTheyAre = isLenient && isFromCalibre
        position = text.startIndex
    }

    /// Whether a line begins there, and an entry on it.
    static func beginsEntry(at index: Int, in text: Bytes) -> Bool {
        guard text[index].equals("@") else { return false }
        return text[..<index].suffix(40).last { !$0.equals(" ") && !$0.equals("\t") }?.isLineEnd == true
            && BibTeXScanner.type(atStartOf: text[index...]) != nil
    }

    /// All that stands between its brackets.
    mutating func body() throws(Fault) -> Bytes { try group(until: open(), of: "its text") }

    mutating func fields(hasKey: Bool) throws(Fault) -> (key: String, fields: [(String, Bytes)]) {
        let closing: UInt8 = open()
        var key: Bytes = []
        if hasKey {
            skipSpace()
            let start: Int = position
            key = take { !$0.equals(",") && $0 != closing && !$0.isLineEnd }.trimmed
            // It has no key, and this is its first field.
            if key.contains(where: { $0.equals("=") }) && key.contains(where: { $0.isSpace || "{\"".utf8.contains($0) })
            {
                (key, position) = ([], start)
            }
        }
        var fields: [(String, Bytes)] = []
        while true {
            repeat { skipSpace() } while take(",")
            guard let next = current, !next.equals("@") else { throw Fault(reason: "does not end. Check its braces.") }
            if next == closing {
                position += 1
                return (key.string, fields)
            }
            let name: String = takeName().string.lowercased()
            skipSpace()
            guard !name.isEmpty, take("=") else {
                let place: String = fields.last.map { "after \($0.0.quoted)" } ?? "after its key"
                throw Fault(reason: "has something that is no field \(place). Write each as name = {value},")
            }
            fields.append((name, try value(of: name)))
            guard fields.count <= ListLimit.columns else {
                throw Fault(reason: "has more than \(ListLimit.columns.grouped) fields, the limit. Give it fewer.")
            }
            if let next = current, !next.equals(","), !next.equals("@"), next != closing {
                throw Fault(reason: "has no comma after \(name.quoted). Check its commas, braces and quotation marks.")
            }
        }
    }

    private var current: UInt8? { position < text.endIndex ? text[position] : nil }

    /// Returns the bracket that will close it.
    private mutating func open() -> UInt8 {
        _ = take { !$0.equals("{") && !$0.equals("(") }
        return UInt8(ascii: take("(") || !take("{") ? ")" : "}")
    }

    private mutating func value(of field: String) throws(Fault) -> Bytes {
        var value: Bytes = []
        repeat {
            skipSpace()
            let part: Bytes
            if take("{") {
                part = try group(until: UInt8(ascii: "}"), of: field.quoted)
            } else if take("\"") {
                part = try group(until: UInt8(ascii: "\""), of: field.quoted)
            } else {
                part = expanded(takeName())
            }
            guard value.count + part.count <= BibTeXScanner.entryLimit.bytes,
                expandedSize <= BibTeXScanner.entryLimit.bytes
            else {
                throw Fault(reason: "grows past \(BibTeXScanner.entryLimit), the limit, by its macros. Check them.")
            }
            if value.isEmpty { value = part } else { value += part }
            skipSpace()
        } while take("#")
        return value
    }

    /// A number, a month and an unknown name stand for themselves.
    private mutating func expanded(_ word: Bytes) -> Bytes {
        guard word.first?.isLetter == true else { return word }
        let name: String = word.string.lowercased()
        if let text = macros[name] {
            expandedSize += text.count
            return text
        }
        if !Months.abbreviations.contains(where: name.hasPrefix) && unknownMacros.count < 10 {
            unknownMacros.append(name)
        }
        return word
    }

    /// Takes the closing sign too.
    private mutating func group(until closing: UInt8, of name: @autoclosure () -> String) throws(Fault) -> Bytes {
        let start: Int = position
        let isQuoted: Bool = closing.equals("\"")
        var depth: Int = 0
        while let byte = current, depth >= 0,
            !(isBounded && byte.equals("@") && Self.beginsEntry(at: position, in: text))
        {
            position += 1
            if isQuoted && takesValuesAsTheyAre {
                if byte == closing && endsCalibreValue { return text[start..<(position - 1)] }
            } else if byte == closing && depth == 0 {
                return text[start..<(position - 1)]
            } else if byte.equals("\\"), let next = current {
                if next.equals("\\") || next.equals("\"") || (isLenient && "{}".utf8.contains(next)) { position += 1 }
            } else if byte.equals("{") {
                depth += 1
                guard depth <= SizeLimit.nesting else {
                    throw Fault(reason: "has braces more than \(SizeLimit.nesting) deep, the limit. Check them.")
                }
            } else if byte.equals("}") {
                depth -= 1
            }
        }
        throw Fault(reason: "does not close the value of \(name()). Check its braces and quotation marks.")
    }

    /// calibre ends a line after each field.
    private var endsCalibreValue: Bool {
        var rest: Bytes = text[position...]
        return (rest.take(",") || (rest.take(" ") && rest.take("}"))) && rest.first?.isLineEnd != false
    }

    /// And comments, which biber allows between fields, and the no-break spaces of an entry copied from a web page.
    private mutating func skipSpace() {
        while true {
            _ = take(while: \.isSpace)
            if take("%") {
                _ = take { !$0.isLineEnd }
            } else if current == 0xC2 && text[safe: position + 1] == 0xA0 {
                position += 2
            } else {
                return
            }
        }
    }

    private mutating func takeName() -> Bytes {
        take { $0.isASCIILetterOrDigit || ($0 > 0x20 && $0 != 0xC2 && !"\"#%(),={}@".utf8.contains($0)) }
    }

    private mutating func take(_ sign: Unicode.Scalar) -> Bool {
        guard current?.equals(sign) == true else { return false }
        position += 1
        return true
    }

    private mutating func take(while test: (UInt8) -> Bool) -> Bytes {
        let taken: Bytes = text[position...].prefix(while: test)
        position = taken.endIndex
        return taken
    }
}
