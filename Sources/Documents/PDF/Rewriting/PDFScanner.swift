import TextTools

/// As much of a PDF object as is needed to find streams and pages.
enum PDFObject: Equatable {
    case integer(Int)
    case name(String)
    case reference(Int)
    case array([PDFObject])
    case dictionary([String: PDFObject])
    case other

    var integer: Int? { if case .integer(let value) = self { value } else { nil } }
    var reference: Int? { if case .reference(let number) = self { number } else { nil } }
    var elements: [PDFObject] { if case .array(let elements) = self { elements } else { [self] } }

    /// The objects that it names, at any depth and in no order.
    var references: [Int] {
        switch self {
        case .reference(let number): [number]
        case .array(let elements): elements.flatMap(\.references)
        case .dictionary(let entries): entries.values.flatMap(\.references)
        default: []
        }
    }

    subscript(key: String) -> PDFObject? { if case .dictionary(let entries) = self { entries[key] } else { nil } }
}

/// Reads PDF syntax. It repairs nothing: what is not well formed gives nil.
struct PDFScanner {
    private static let deepestNesting: Int = 16
    /// Keeps sums of integers, and their products with small numbers, far from overflow.
    private static let mostDigits: Int = 12

    private let bytes: [UInt8]
    private(set) var offset: Int

    init(_ bytes: [UInt8], at offset: Int) {
        self.bytes = bytes
        self.offset = bytes.indices.contains(offset) ? offset : bytes.count
    }

    private var next: UInt8? { offset < bytes.count ? bytes[offset] : nil }

    /// Passes `word` if it comes next.
    mutating func take(_ word: StaticString) -> Bool {
        skipSpace()
        guard word.withUTF8Buffer({ bytes[offset...].starts(with: $0) }) else { return false }
        offset += word.utf8CodeUnitCount
        return true
    }

    /// Never negative.
    mutating func takeInteger() -> Int? {
        skipSpace()
        let start = offset
        var value = 0
        while let byte = next, byte.isDigit, offset - start < Self.mostDigits {
            value = value * 10 + Int(byte - 0x30)
            offset += 1
        }
        if offset > start && next.map(Self.isRegular) != true { return value }
        offset = start
        return nil
    }

    /// `12 0 R`
    mutating func takeReference() -> Int? {
        let start = offset
        if let number = takeInteger(), takeInteger() != nil, take("R") { return number }
        offset = start
        return nil
    }

    /// `12 0 obj`
    mutating func takeHeader() -> (number: Int, generation: Int)? {
        guard let number = takeInteger(), let generation = takeInteger(), take("obj") else { return nil }
        return (number, generation)
    }

    /// Passes `stream` and its line end, after which the data begins.
    mutating func takeStreamStart() -> Bool {
        guard take("stream") else { return false }
        if next == 0x0D { offset += 1 }
        if next == 0x0A { offset += 1 }
        return true
    }

    mutating func takeObject(depth: Int = 0) -> PDFObject? {
        guard depth < Self.deepestNesting else { return nil }
        if let number = takeReference() { return .reference(number) }
        if let value = takeInteger() { return .integer(value) }
        if take("/") { return .name(String(decoding: takeWord(), as: UTF8.self)) }
        if take("[") {
            var elements: [PDFObject] = []
            while !take("]") {
                guard let element = takeObject(depth: depth + 1) else { return nil }
                elements.append(element)
            }
            return .array(elements)
        }
        if take("<<") {
            var entries: [String: PDFObject] = [:]
            while !take(">>") {
                guard case .name(let key) = takeObject(depth: depth + 1), let value = takeObject(depth: depth + 1)
                else { return nil }
                entries[key] = value
            }
            return .dictionary(entries)
        }
        if take("<") { return skipString(opening: "<", closing: ">") ? .other : nil }
        if take("(") { return skipString(opening: "(", closing: ")") ? .other : nil }
        return takeWord().isEmpty ? nil : .other
    }

    private mutating func takeWord() -> ArraySlice<UInt8> {
        let word = bytes[offset...].prefix(while: Self.isRegular)
        offset = word.endIndex
        return word
    }

    private mutating func skipString(opening: Unicode.Scalar, closing: Unicode.Scalar) -> Bool {
        var depth = 1
        var isEscaped = false
        while depth > 0, let character = next.map(Unicode.Scalar.init) {
            if !isEscaped && character == opening { depth += 1 }
            if !isEscaped && character == closing { depth -= 1 }
            isEscaped = !isEscaped && character == "\\"
            offset += 1
        }
        return depth == 0
    }

    private mutating func skipSpace() {
        var isInComment = false
        while let byte = next {
            if byte == UInt8(ascii: "%") { isInComment = true }
            if byte == 0x0A || byte == 0x0D { isInComment = false }
            guard isInComment || byte <= 0x20 else { return }
            offset += 1
        }
    }

    private static func isRegular(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case "\0"..." ", "(", ")", "<", ">", "[", "]", "{", "}", "/", "%": false
        default: true
        }
    }
}
