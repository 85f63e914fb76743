import TextTools

/// Text in styles. It is the only thing that a console prints, and it is sanitized on the way out, so no title or
/// page can send the terminal a command.
///
///     let line: StyledText = "\("★", .yellow) \(item.title)"
package struct StyledText: ExpressibleByStringInterpolation, Sendable {
    private struct Span {
        var text: String
        var style: Style
    }

    /// Most texts have one span, which then needs no array.
    private struct Spans: RandomAccessCollection, MutableCollection {
        private var head: Span = Span(text: "", style: [])
        private var tail: [Span] = []
        private(set) var endIndex: Int = 0

        var startIndex: Int { 0 }

        subscript(index: Int) -> Span {
            get { index == 0 ? head : tail[index - 1] }
            set { if index == 0 { head = newValue } else { tail[index - 1] = newValue } }
        }

        mutating func append(_ span: Span) {
            if endIndex == 0 { head = span } else { tail.append(span) }
            endIndex += 1
        }
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var text: StyledText = StyledText()

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: String) { text.append(literal) }
        package mutating func appendInterpolation(_ other: StyledText) { text.append(other) }
        package mutating func appendInterpolation(_ value: Int) { text.append(String(value)) }
        package mutating func appendInterpolation(_ value: String, _ style: Style = []) { text.append(value, style) }
    }

    private var spans: Spans = Spans()

    package init() {}
    package init(_ text: String, _ style: Style = []) { append(text, style) }
    package init(stringLiteral text: String) { append(text) }
    package init(stringInterpolation: StringInterpolation) { self = stringInterpolation.text }

    /// - Parameter marked: Ranges of UTF-8 bytes, in order, to show in `mark` instead of `style`.
    package init(_ text: String, _ style: Style = [], marking marked: [Range<Int>], as mark: Style) {
        let bytes = Array(text.utf8)
        var done = 0
        for range in marked.map({ $0.clamped(to: 0..<bytes.count) }) where range.lowerBound >= done {
            append(String(decoding: bytes[done..<range.lowerBound], as: UTF8.self), style)
            append(String(decoding: bytes[range], as: UTF8.self), mark)
            done = range.upperBound
        }
        append(String(decoding: bytes[done...], as: UTF8.self), style)
    }

    package var isEmpty: Bool { spans.isEmpty }
    package var plain: String { spans.map(\.text).joined() }
    package var width: Int { spans.reduce(0) { $0 + $1.text.displayWidth } }

    package mutating func append(_ text: String, _ style: Style = []) {
        if !text.isEmpty { spans.append(Span(text: text, style: style)) }
    }

    package mutating func append(_ other: StyledText) { for span in other.spans { spans.append(span) } }

    package func truncated(to limit: Int) -> StyledText {
        guard width > limit else { return self }
        var result = StyledText()
        var room = limit
        for span in spans {
            guard span.text.displayWidth < room else {
                result.append((span.text + "…").truncated(to: room), span.style)
                break
            }
            result.spans.append(span)
            room -= span.text.displayWidth
        }
        return result
    }

    /// Cut or filled out to exactly that width.
    package func fitted(to width: Int) -> StyledText {
        var result: StyledText = truncated(to: width)
        result.append(.spaces(width - result.width))
        return result
    }

    /// The same text, all in one style.
    package func restyled(_ style: Style) -> StyledText { StyledText(plain, style) }

    /// With a style laid over its own.
    func adding(_ style: Style) -> StyledText {
        var result: StyledText = self
        for index in spans.indices { result.spans[index].style.formUnion(style) }
        return result
    }

    /// Each line broken to fit `width`. Its continuations keep its indentation, and add `hanging` to it.
    package func wrapped(to width: Int, hanging: Int = 0) -> [StyledText] {
        let isOneLine: Bool = !spans.contains { $0.text.hasByte { $0 == 0x0A || $0 == 0x0D } }
        if isOneLine { return wrappedLine(to: width, hanging: hanging) }
        let whole = plain
        let ranges: [Range<Int>] = whole.lines.map { Self.range(of: $0, in: whole) }
        return slices(ranges.isEmpty ? [0..<0] : ranges).flatMap { $0.wrappedLine(to: width, hanging: hanging) }
    }

    package func rendered(inColour: Bool) -> String {
        var bytes: [UInt8] = []
        render(into: &bytes, inColour: inColour)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// - Parameter showsMarks: Whether cursors and highlights are shown even without colour.
    func render(into bytes: inout [UInt8], inColour: Bool, showsMarks: Bool = false) {
        for span in spans {
            let style = inColour ? span.style : showsMarks ? span.style.withoutColour : []
            let isStyled = !style.isEmpty
            if isStyled { style.render(into: &bytes) }
            var text: String = span.text.sanitized
            text.withUTF8 { bytes += $0 }
            if isStyled { bytes += "\u{1B}[0m".utf8 }
        }
    }

    private func wrappedLine(to limit: Int, hanging: Int) -> [StyledText] {
        guard width > limit else { return [self] }
        let text = plain
        let indent = min(text.prefix { $0 == " " }.count + hanging, limit / 2)
        let first = text.wrappedParts(to: limit).first ?? ""
        // A label is not left alone on its line by a long path after it.
        let firstLength = (String(first).displayWidth > indent ? first : text.prefix(width: limit)).utf8.count
        let rest = String(Substring(text.utf8.dropFirst(firstLength)).drop { $0 == " " })
        let restStart = text.utf8.count - rest.utf8.count
        let others: [Range<Int>] = rest.wrappedParts(to: limit - indent).filter { !$0.isEmpty }.map {
            Self.range(of: $0, in: rest, from: restStart)
        }
        return slices([0..<firstLength]) + slices(others).map { "\(String.spaces(indent))\($0)" }
    }

    /// In UTF-8 bytes, of which the first of `text` has the number `start`.
    private static func range(of part: Substring, in text: String, from start: Int = 0) -> Range<Int> {
        let offset: Int = start + text.utf8.distance(from: text.startIndex, to: part.startIndex)
        return offset..<offset + part.utf8.count
    }

    /// - Parameter ranges: Of UTF-8 bytes and in order, so that one pass over the spans serves them all.
    private func slices(_ ranges: [Range<Int>]) -> [StyledText] {
        var reached: (index: Int, offset: Int) = (0, 0)
        return ranges.map { range in
            var result = StyledText()
            var (index, offset) = reached
            while index < spans.endIndex, offset < range.upperBound {
                reached = (index, offset)
                let span: Span = spans[index]
                let overlap = range.clamped(to: offset..<offset + span.text.utf8.count)
                let bytes = span.text.utf8.dropFirst(overlap.lowerBound - offset).prefix(overlap.count)
                result.append(String(decoding: bytes, as: UTF8.self), span.style)
                (index, offset) = (index + 1, offset + span.text.utf8.count)
            }
            return result
        }
    }
}
