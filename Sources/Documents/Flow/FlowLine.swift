import Model
import Support
import TextTools

/// The text of the block that is being built, with its spans.
struct FlowLine {
    private struct OpenSpan {
        let style: PageText.Span.Style
        var start: Int
    }

    private static let tabWidth: Int = 8

    /// In Unicode scalars.
    private(set) var length: Int = 0
    /// Of a line that keeps its spacing.
    private(set) var indent: Int = 0
    private var bytes: [UInt8] = []
    private var spans: [PageText.Span] = []
    private var openSpans: [OpenSpan] = []
    private var isSpaceDue: Bool = false

    var isEmpty: Bool { bytes.isEmpty }
    /// Where the next word will begin.
    var nextOffset: Int { length + (isSpaceDue ? 1 : 0) }

    /// Makes each run of white space one space, and leaves out those at either end.
    mutating func add(collapsing text: UnsafeRawBufferPointer) {
        var start = 0
        while start < text.count {
            if text[start].isSpace {
                isSpaceDue = !bytes.isEmpty
                start += 1
                continue
            }
            // Single spaces between words need no change, so a run takes them along.
            var end = start
            while end < text.count,
                text[end] > 0x20 || (text[end] == 0x20 && end + 1 < text.count && text[end + 1] > 0x20)
            {
                if text[end] & 0xC0 != 0x80 { length += 1 }
                end += 1
            }
            if isSpaceDue {
                bytes.append(0x20)
                length += 1
                isSpaceDue = false
            }
            bytes += UnsafeRawBufferPointer(rebasing: text[start..<end])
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
                bytes += repeatElement(byte.isSpace ? 0x20 : byte, count: count)
                if byte & 0xC0 != 0x80 { length += count }
            }
        }
    }

    mutating func addSpace() { isSpaceDue = !bytes.isEmpty }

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

    /// The last so many scalars.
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
            isSpaceDue = true
        }
        if bytes.isEmpty { isSpaceDue = false }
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
            isSpaceDue = false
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
