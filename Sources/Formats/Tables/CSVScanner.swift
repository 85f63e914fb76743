import Model
import Support
import TextTools

/// Cuts text into rows and cells, as RFC 4180 does and as people do, without copying it.
struct CSVScanner {
    static let separators: [UInt8] = Array(",;\t|".utf8)

    struct Cell {
        /// Without the quotation marks around it.
        let bytes: Bytes
        let isQuoted: Bool

        /// With `"` for `""`, and LF for every line end.
        var text: String {
            guard isQuoted, bytes.contains(where: { $0.equals("\"") || $0.equals("\r") }) else { return bytes.string }
            var plain: [UInt8] = []
            plain.reserveCapacity(bytes.count)
            var rest = bytes
            while let byte = rest.popFirst() {
                if byte.equals("\"") { _ = rest.take("\"") }
                if byte.equals("\r") { _ = rest.take("\n") }
                plain.append(byte.equals("\r") ? UInt8(ascii: "\n") : byte)
            }
            return String(decoding: plain, as: UTF8.self)
        }
    }

    struct Record {
        let line: Int
        /// Without the empty ones at the end.
        var cells: [Cell] = []
        /// Why the cells cannot be trusted, in whole sentences.
        var fault: String?

        subscript(column: Int) -> String { cells[safe: column]?.text.trimmedByScalar ?? "" }

        /// Excel's `sep=;`, or the fence around a table that was copied from Markdown.
        fileprivate var isWrapping: Bool {
            guard cells.count == 1, let text = cells.first?.bytes else { return false }
            return text.begins(with: "```") || (line == 1 && text.begins(with: "sep="))
        }
    }

    private let text: Bytes
    private let separator: UInt8
    private let source: Source
    private let skipsComments: Bool
    private var position: Int
    private var line: Int = 1
    private var isSampling: Bool = false

    init(_ text: Bytes, separator: UInt8, source: Source, skipsComments: Bool = false) {
        self.text = text
        self.separator = separator
        self.source = source
        self.skipsComments = skipsComments
        position = text.startIndex
    }

    /// The next row that is not empty.
    mutating func next() throws(Failure) -> Record? {
        while position < text.endIndex {
            let start = position
            var row = Record(line: line)
            if skipsComments && isAtComment {
                skipToLineEnd()
            } else {
                try readCells(into: &row)
            }
            if current == 0x0D { position += 1 }
            if current == 0x0A { position += 1 }
            line += 1
            if position - start > SizeLimit.line.bytes {
                row.fault = "This row is larger than \(SizeLimit.line), the limit. Shorten it."
            }
            if (!row.cells.isEmpty && !row.isWrapping) || row.fault != nil { return row }
        }
        return nil
    }

    /// The first rows of a file's start, for telling what it is. One with too many columns gives its first, so that
    /// the file is known for a table and then refused by that limit.
    mutating func sample(_ count: Int) -> [Record] {
        isSampling = true
        defer { isSampling = false }
        var rows: [Record] = []
        while rows.count < count, let row = try? next() { rows.append(row) }
        return rows
    }

    private var current: UInt8? { position < text.endIndex ? text[position] : nil }

    /// A spreadsheet may have put `# name` in quotation marks, whereas `"#1 Hits"` is a name.
    private var isAtComment: Bool { current == UInt8(ascii: "#") || text[position...].begins(with: "\"# ") }

    private var isAtCellEnd: Bool { current.map { $0 == separator || $0.isLineEnd } ?? true }

    private mutating func readCells(into row: inout Record) throws(Failure) {
        for column in 0..<ListLimit.columns {
            skipPadding()
            if !isAtCellEnd {
                guard let cell = current == UInt8(ascii: "\"") ? takeQuoted() : takePlain() else {
                    row.fault = "A quotation mark is not closed. Close it, and write one inside a cell as \"\"."
                    return skipToLineEnd()
                }
                if !cell.bytes.allSatisfy(\.isSpace) {
                    row.cells += repeatElement(Cell(bytes: [], isQuoted: false), count: column - row.cells.count)
                    row.cells.append(cell)
                }
            }
            guard current == separator else { return }
            position += 1
        }
        guard !isSampling else { return skipToLineEnd() }
        try ListLimit.check(.max, "columns", atMost: ListLimit.columns, in: source)
    }

    private mutating func takePlain() -> Cell {
        let start = position
        while !isAtCellEnd { position += 1 }
        return Cell(bytes: text[start..<position].trimmed, isQuoted: false)
    }

    /// Nil, and nothing is taken, if the quotation mark would swallow the rows after it.
    private mutating func takeQuoted() -> Cell? {
        let start = position
        var breaks: Int = 0
        var previous: UInt8 = 0
        position += 1
        while let byte = current {
            position += 1
            if byte == 0x0D || (byte == 0x0A && previous != 0x0D) { breaks += 1 }
            previous = byte
            guard byte.equals("\"") else { continue }
            if current == byte {
                position += 1
                continue
            }
            let inside = text[(start + 1)..<(position - 1)]
            skipPadding()
            if isAtCellEnd {
                line += breaks
                return Cell(bytes: inside, isQuoted: true)
            }
            position = start
            // In `"Heroes" live` the marks are part of the text.
            return breaks == 0 ? takePlain() : nil
        }
        position = start
        return nil
    }

    private mutating func skipPadding() {
        while let byte = current, byte != separator, byte == 0x20 || byte == 0x09 { position += 1 }
    }

    private mutating func skipToLineEnd() {
        while current?.isLineEnd == false { position += 1 }
    }
}
