import Model
import Support
import Terminal
import TextTools

/// One page laid out for a terminal of some width, with the words that were searched for marked.
struct PageLayout {
    /// Longer lines of prose are tiring to read.
    private static let readableWidth: Int = 76

    /// The lines on which a mark begins.
    private(set) var markedLines: [Int] = []
    /// By how much the widest line of code or of a table overflows.
    let overflow: Int
    private let source: [PageText.Line]
    private var marks: [[Range<Int>]]
    private let margin: Int

    init(_ text: PageText, columns: Int, highlighter: Highlighter?) {
        let width = min(Self.readableWidth, columns - (columns >= 60 ? 4 : 1))
        source = text.lines(width: width)
        let widest = source.map(\.text.displayWidth).max() ?? 0
        margin = max(0, (columns - max(width, widest)) / 2)
        overflow = max(0, widest - columns)
        marks = Array(repeating: [], count: source.count)
        // Over the whole page, so that a phrase is found across a line's end.
        var found = (highlighter?.ranges(in: source.map(\.text).joined(separator: "\n")) ?? [])[...]
        var start = 0
        for (number, line) in source.enumerated() {
            let end = start + line.text.utf8.count
            for range in found.prefix(while: { $0.lowerBound < end }) {
                marks[number].append(max(range.lowerBound, start) - start..<min(range.upperBound, end) - start)
                if range.lowerBound >= start && markedLines.last != number { markedLines.append(number) }
            }
            found = found.drop { $0.upperBound <= end + 1 }
            start = end + 1
        }
    }

    var count: Int { source.count }

    /// - Parameter shift: Columns to leave out on the left of code and tables.
    func lines(from top: Int, count: Int, shift: Int) -> [StyledText] {
        source.indices.dropFirst(top).prefix(count).map { number in
            let line = source[number]
            let hidden = line.role == .verbatim ? line.text.prefix(width: shift).utf8.count : 0
            let visible = marks[number].map { max(0, $0.lowerBound - hidden)..<max(0, $0.upperBound - hidden) }
            let text = String(Substring(line.text.utf8.dropFirst(hidden)))
            return
                "\(String.spaces(margin))\(StyledText(text, line.role == .heading ? .bold : [], marking: visible, as: [.yellow, .inverse]))"
        }
    }
}
