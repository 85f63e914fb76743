import Model
import Support
import TextTools

/// A `Navigation` as it is stored, with a line for each entry: its sign, page, block and depth, then its text.
/// Page 0 leads nowhere.
///
///     = 12 3 1 The Age of the Tide
///     # 12 5 0 xii
///
/// It is read as bytes, because a space and a combining mark after it are one character, and a manual has thousands.
package struct NavigationLines {
    private let bytes: [UInt8]
    private let lines: [Line]

    init(stored: UnsafeRawBufferPointer) {
        let buffer: UnsafeBufferPointer<UInt8> = stored.assumingMemoryBound(to: UInt8.self)
        var lines: [Line] = []
        var start: Int = 0
        while start < buffer.count {
            let end: Int = buffer.endOfLine(from: start)
            if let line = Line(buffer, start..<end) { lines.append(line) }
            start = end + 1
        }
        self.lines = lines
        bytes = Array(buffer)
    }

    static func text(of navigation: Navigation) -> String {
        let contents = navigation.outline.map { "= \($0.page ?? 0) \($0.block) \($0.depth) \($0.title.singleLine)" }
        let printed = navigation.printedPages.map { "# \($0.page) \($0.block) 0 \($0.label.singleLine)" }
        return (contents + printed).joined(separator: "\n")
    }

    var whole: Navigation { navigation(of: lines) }

    /// Only what is in force on that page, which is far quicker.
    package func around(page: Int) -> Navigation {
        var own: [Line] = []
        /// Of the contents and of the printed pages, the last that begins before it.
        var entry: Line?
        var printed: Line?
        for line in lines where line.page <= page {
            if line.page == page {
                own.append(line)
            } else if line.follows(line.isEntry ? entry : printed) {
                if line.isEntry { entry = line } else { printed = line }
            }
        }
        return navigation(of: [entry, printed].compactMap(\.self) + own)
    }

    private func navigation(of lines: [Line]) -> Navigation {
        func text(of line: Line) -> String { String(decoding: bytes[line.text], as: UTF8.self).sanitized }
        return Navigation(
            outline: lines.filter(\.isEntry).map {
                OutlineEntry(title: text(of: $0), page: $0.page > 0 ? $0.page : nil, block: $0.block, depth: $0.depth)
            },
            printedPages: lines.filter { !$0.isEntry && $0.page > 0 }.map {
                PrintedPage(label: text(of: $0), page: $0.page, block: $0.block)
            })
    }
}

private struct Line {
    /// Of the contents, and not a printed page.
    let isEntry: Bool
    let page: Int
    let block: Int
    let depth: Int
    let text: Range<Int>

    init?(_ bytes: UnsafeBufferPointer<UInt8>, _ range: Range<Int>) {
        var position = range.lowerBound + 2
        func takeNumber() -> Int? {
            let start = position
            var number = 0
            while position < range.upperBound && position - start < 9 && bytes[position].isDigit {
                number = number * 10 + Int(bytes[position] - 0x30)
                position += 1
            }
            guard position > start, position < range.upperBound, bytes[position] == 0x20 else { return nil }
            position += 1
            return number
        }
        isEntry = bytes[range.lowerBound] == UInt8(ascii: "=")
        guard isEntry || bytes[range.lowerBound] == UInt8(ascii: "#"),
            let page = takeNumber(), let block = takeNumber(), let depth = takeNumber(), depth <= UInt16.max
        else { return nil }
        (self.page, self.block, self.depth) = (page, block, depth)
        text = position..<range.upperBound
    }

    /// Whether it leads to a page, at or after the place of the other.
    func follows(_ other: Line?) -> Bool { (page, block) >= (other?.page ?? 1, other?.block ?? 0) }
}
