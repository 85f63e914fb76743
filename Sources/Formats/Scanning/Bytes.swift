import Model
import TextTools

/// UTF-8 text. Readers scan bytes, since the syntax of every format is ASCII and `Character`s are slow.
typealias Bytes = ArraySlice<UInt8>

extension Bytes {
    var string: String { String(decoding: self, as: UTF8.self) }

    var trimmed: Bytes {
        let rest = drop(while: \.isSpace)
        return rest[..<(rest.lastIndex { !$0.isSpace }.map { $0 + 1 } ?? rest.startIndex)]
    }

    /// Whatever the case of its letters. `prefix` is in lower case.
    func begins(with prefix: String) -> Bool { starts(with: prefix.utf8) { $0.lowercased == $1 } }

    /// Drops the first byte if it is `sign`.
    mutating func take(_ sign: Unicode.Scalar) -> Bool {
        guard first?.equals(sign) == true else { return false }
        self = dropFirst()
        return true
    }

    /// Drops and returns a line that ends in LF, CRLF, CR or nothing.
    mutating func takeLine() -> Bytes? {
        guard !isEmpty else { return nil }
        let end = firstIndex(where: \.isLineEnd) ?? endIndex
        let line = self[..<end]
        self = self[end...]
        _ = take("\r")
        _ = take("\n")
        return line
    }
}

extension String {
    /// `trimmed` would also drop an accent that follows a space, as the two are one `Character`.
    var trimmedByScalar: String {
        guard let first = unicodeScalars.firstIndex(where: { !$0.properties.isWhitespace }),
            let last = unicodeScalars.lastIndex(where: { !$0.properties.isWhitespace })
        else { return "" }
        return String(unicodeScalars[first...last])
    }

    /// The parts between separators, trimmed, and without empty ones. It stops splitting once there are more
    /// than an item may have.
    func fields(separatedBy separator: Unicode.Scalar) -> [String] {
        Array(utf8).split(separator: UInt8(ascii: separator), maxSplits: Item.listLimit).map(\.trimmed.string).filter {
            !$0.isEmpty
        }
    }
}
