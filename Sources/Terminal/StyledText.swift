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
        let whole = plain
        func part(_ start: String.Index, _ end: String.Index) -> StyledText {
            let offset = whole.utf8.distance(from: whole.startIndex, to: start)
            return slice(offset..<offset + whole.utf8.distance(from: start, to: end))
        }
        return (whole.lines.isEmpty ? [whole[...]] : whole.lines).flatMap { line -> [StyledText] in
            let indent = min(line.prefix { $0 == " " }.count + hanging, width / 2)
            let styled = part(line.startIndex, line.endIndex)
            return styled.wrappedLine(firstWidth: width, indent: indent)
        }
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

    private func wrappedLine(firstWidth: Int, indent: Int) -> [StyledText] {
        guard width > firstWidth else { return [self] }
        let text = plain
        let first = text.wrappedParts(to: firstWidth).first ?? ""
        // A label is not left alone on its line by a long path after it.
        let firstLength = (String(first).displayWidth > indent ? first : text.prefix(width: firstWidth)).utf8.count
        let rest = String(Substring(text.utf8.dropFirst(firstLength)).drop { $0 == " " })
        let restStart = text.utf8.count - rest.utf8.count
        let others: [StyledText] = rest.wrappedParts(to: firstWidth - indent).filter { !$0.isEmpty }.map { part in
            let offset = restStart + rest.utf8.distance(from: rest.startIndex, to: part.startIndex)
            return "\(String.spaces(indent))\(slice(offset..<offset + part.utf8.count))"
        }
        return [slice(0..<firstLength)] + others
    }

    private func slice(_ range: Range<Int>) -> StyledText {
        var result = StyledText()
        var offset = 0
        for span in spans {
            let overlap = range.clamped(to: offset..<offset + span.text.utf8.count)
            let bytes = span.text.utf8.dropFirst(overlap.lowerBound - offset).prefix(overlap.count)
            result.append(String(decoding: bytes, as: UTF8.self), span.style)
            offset += span.text.utf8.count
        }
        return result
    }
}
