import Model
import Support
import TextTools

/// The text of the block that is being built, with its spans.
struct FlowLine {
    private struct OpenSpan {
        let style: PageText.Span.Style
        var start: Int
    }

    /// Why a space is due. Only `space` is sure to give one.
    private enum Gap {
        case closed
        /// Something that is not text stood there.
        case betweenWords
        case lineEnd
        case space
    }

    private static let tabWidth: Int = 8
    private static let closingSigns: Set<Unicode.Scalar> = Set(".,;:!?)]’”»—…".unicodeScalars)
    private static let openingSigns: Set<Unicode.Scalar> = Set("([‘“«—".unicodeScalars)
    private static let quotationMarks: Set<Unicode.Scalar> = Set("\"'‘“„‚«»‹「『".unicodeScalars)

    /// In Unicode scalars.
    private(set) var length: Int = 0
    /// Of a line that keeps its spacing.
    private(set) var indent: Int = 0
    private var bytes: [UInt8] = []
    private var spans: [PageText.Span] = []
    private var openSpans: [OpenSpan] = []
    private var gap: Gap = .closed
    /// For each open quotation that has text, the mark that will end it, unless the book writes its own.
    private var closingMarks: [String?] = []
    /// How many open quotations have no text yet.
    private var dueQuotations: Int = 0
    /// A single space came before its first word, so not one that only lays out the markup.
    private(set) var beganWithSpace: Bool = false

    var isEmpty: Bool { bytes.isEmpty }
    /// Where the next word will begin.
    var nextOffset: Int { length + (gap == .closed ? 0 : 1) }

    /// Makes each run of white space one space, and leaves out those at either end.
    mutating func add(collapsing text: UnsafeRawBufferPointer) {
        if bytes.isEmpty && text.count > 1 { beganWithSpace = text[0] == 0x20 && text[1] > 0x20 }
        var start = 0
        while start < text.count {
            if text[start].isSpace {
                if !bytes.isEmpty && gap != .lineEnd { gap = text[start] == 0x0A ? .lineEnd : .space }
                start += 1
                continue
            }
            if gap != .closed || dueQuotations > 0 { beginWord(UnsafeRawBufferPointer(rebasing: text[start...])) }
            let end = Self.endOfWords(in: text, from: start)
            let words = UnsafeRawBufferPointer(rebasing: text[start..<end])
            bytes += words
            length += words.scalarCount
            start = max(end, start + 1)
        }
    }

    /// - Parameter text: Has no line end.
    mutating func add(verbatim text: some Sequence<UInt8>) {
        for byte in text {
            let count = byte == 0x09 ? Self.tabWidth - (indent + length) % Self.tabWidth : 1
            if byte.isSpace && bytes.isEmpty {
                indent += count
            } else {
                for _ in 0..<count { bytes.append(byte.isSpace ? 0x20 : byte) }
                if byte & 0xC0 != 0x80 { length += count }
            }
        }
    }

    mutating func addSpace() { if !bytes.isEmpty { gap = .space } }

    /// A space, unless punctuation or the script needs none.
    mutating func partWords() { if !bytes.isEmpty && gap == .closed { gap = .betweenWords } }

    mutating func openQuotation() { dueQuotations += 1 }

    mutating func closeQuotation() {
        if dueQuotations > 0 {
            dueQuotations -= 1
        } else if let mark = closingMarks.popLast() ?? nil, !bytes.isEmpty {
            append(mark)
        }
    }

    /// At most one span of a style is open, so that there are never many.
    /// - Returns: Whether it must be closed.
    mutating func open(_ style: PageText.Span.Style) -> Bool {
        let isOpen = openSpans.contains { open in
            if case (.link, .link) = (open.style, style) { true } else { open.style == style }
        }
        if !isOpen { openSpans.append(OpenSpan(style: style, start: nextOffset)) }
        return !isOpen
    }

    mutating func closeSpan() {
        guard let open = openSpans.popLast(), open.start < length else { return }
        spans.append(PageText.Span(open.style, open.start..<length))
    }

    /// - Parameter offset: In scalars.
    func text(from offset: Int) -> String { String(decoding: bytes[byteOffset(of: offset)...], as: UTF8.self) }

    /// Puts other text in place of all from `offset` on. Spans that reached the end still do.
    mutating func replace(from offset: Int, with text: String) {
        bytes.removeSubrange(byteOffset(of: offset)...)
        bytes += text.utf8
        let oldLength = length
        length = min(offset, length) + text.unicodeScalars.count
        if text.isEmpty && bytes.last == 0x20 {
            bytes.removeLast()
            length -= 1
            gap = .space
        }
        if bytes.isEmpty { gap = .closed }
        var moved: [PageText.Span] = []
        while let span = spans.last, span.range.upperBound > min(offset, length) {
            spans.removeLast()
            let end = span.range.upperBound == oldLength ? length : min(span.range.upperBound, length)
            if span.range.lowerBound < end { moved.append(PageText.Span(span.style, span.range.lowerBound..<end)) }
        }
        spans += moved.reversed()
    }

    /// Nil if it shows nothing. Spans that are open go on in the next line.
    mutating func take() -> (text: String, spans: [PageText.Span])? {
        defer {
            bytes.removeAll(keepingCapacity: true)
            spans = []
            length = 0
            indent = 0
            gap = .closed
            beganWithSpace = false
            for position in openSpans.indices { openSpans[position].start = 0 }
        }
        while bytes.last == 0x20 {
            bytes.removeLast()
            length -= 1
        }
        guard !bytes.isEmpty else { return nil }
        let text = String(decoding: bytes, as: UTF8.self)
        if bytes[0] >= 0x80 && text.unicodeScalars.allSatisfy(\.properties.isWhitespace) { return nil }
        for open in openSpans where open.start < length { spans.append(PageText.Span(open.style, open.start..<length)) }
        return (text, spans)
    }

    /// Single spaces between words need no change, so a run takes them along.
    private static func endOfWords(in text: UnsafeRawBufferPointer, from start: Int) -> Int {
        var end = start
        // A branch of its own for a space would be mispredicted once in every word.
        while end + 1 < text.count, text[end] >= 0x20, max(text[end], text[end + 1]) > 0x20 { end += 1 }
        return end + 1 == text.count && text[end] > 0x20 ? end + 1 : end
    }

    private var lastScalar: Unicode.Scalar? { String(decoding: bytes.suffix(4), as: UTF8.self).unicodeScalars.last }

    private mutating func append(_ sign: String) {
        bytes += sign.utf8
        length += 1
    }

    /// Writes the space and the quotation marks that are due before some text.
    private mutating func beginWord(_ text: UnsafeRawBufferPointer) {
        var first: Unicode.Scalar? { String(decoding: text.prefix(4), as: UTF8.self).unicodeScalars.first }
        if gap == .betweenWords || (gap == .lineEnd && text[0] >= 0xE2), let last = lastScalar, let first {
            // Chinese and Japanese may be wrapped anywhere, but in Thai a space ends a sentence.
            let isUnspaced = [last, first].allSatisfy { $0.value >= 0x2E80 && $0.isWrittenWithoutSpaces }
            let isAtSign = Self.closingSigns.contains(first) || Self.openingSigns.contains(last)
            if isUnspaced || (gap == .betweenWords && isAtSign) {
                gap = .closed
                for position in openSpans.indices { openSpans[position].start = min(openSpans[position].start, length) }
            }
        }
        if gap != .closed {
            bytes.append(0x20)
            length += 1
            gap = .closed
        }
        guard dueQuotations > 0 else { return }
        let hasMarks = [lastScalar, first].contains { $0.map(Self.quotationMarks.contains) == true }
        for _ in 0..<dueQuotations {
            let isInner = !closingMarks.count.isMultiple(of: 2)
            if !hasMarks { append(isInner ? "‘" : "“") }
            closingMarks.append(hasMarks ? nil : isInner ? "’" : "”")
        }
        dueQuotations = 0
    }

    private func byteOffset(of offset: Int) -> Int {
        var position = bytes.count
        var scalars = length
        while scalars > offset && position > 0 {
            position -= 1
            if bytes[position] & 0xC0 != 0x80 { scalars -= 1 }
        }
        return position
    }
}
