import TextTools

/// Prints aligned rows, with lines such as headings between them, and fits them to the terminal.
///
/// Widths come from the first few hundred rows, so a long table starts at once and is never held whole.
package final class Table {
    package struct Column: Sendable {
        fileprivate var isRightAligned: Bool = false
        /// The narrowest that it may be cut to; nil if it is never cut.
        fileprivate var narrowest: Int?
        /// Its share of the room when there is too little.
        fileprivate var weight: Int = 1
        fileprivate var isOptional: Bool = false
        fileprivate var goesLast: Bool = false
        fileprivate var width: Int = 0

        package static let fixed: Column = Column()

        /// Right-aligned, and never cut.
        package static func number(width: Int = 0) -> Column { Column(isRightAligned: true, width: width) }

        package static func text(atLeast narrowest: Int, weight: Int = 1) -> Column {
            Column(narrowest: narrowest, weight: weight)
        }

        /// Left out when the others would not fit beside it. The last such column goes first.
        package var optional: Column {
            var column = self
            column.isOptional = true
            return column
        }

        /// Left out only after every optional column.
        package var almostNeeded: Column {
            var column = optional
            column.goesLast = true
            return column
        }
    }

    private enum Entry {
        case row([StyledText])
        case line(StyledText)
    }

    private static let sampleSize: Int = 400
    private static let gap: Int = 2
    /// In a pipe nothing is cut, but one long cell does not push every other row out.
    private static let widestPadding: Int = 60

    private let console: Console
    private let room: Int?
    private let indent: Int
    private var columns: [Column]
    private var sample: [Entry]? = []
    /// Of the row being printed. Kept, so that no row needs memory of its own.
    private var parts: [SpacedText] = []

    private init(_ columns: [Column], indent: Int, console: Console) {
        self.columns = columns
        self.indent = indent
        self.console = console
        room = console.width
    }

    package static func print(_ columns: [Column], indent: Int = 0, on console: Console, _ fill: (Table) throws -> Void)
        throws
    {
        try console.paged {
            let table = Table(columns, indent: indent, console: console)
            try fill(table)
            try table.printSample()
        }
    }

    package func row(_ cells: [StyledText]) throws { try add(.row(cells)) }

    /// A line across all the columns.
    package func line(_ text: StyledText = "") throws { try add(.line(text)) }

    private func add(_ entry: Entry) throws {
        guard sample != nil else { return try print(entry) }
        sample?.append(entry)
        if sample?.count == Self.sampleSize { try printSample() }
    }

    private func printSample() throws {
        guard let entries = sample else { return }
        sample = nil
        for case .row(let cells) in entries {
            for (index, cell) in zip(columns.indices, cells) {
                columns[index].width = max(columns[index].width, min(cell.width, room ?? Self.widestPadding))
            }
        }
        if let room { fit(into: room - indent) }
        for entry in entries { try print(entry) }
    }

    private func fit(into room: Int) {
        func total(_ width: (Column) -> Int) -> Int {
            columns.filter { $0.width > 0 }.reduce(-Self.gap) { $0 + width($1) + Self.gap }
        }
        while total({ min($0.width, $0.narrowest ?? .max) }) > room,
            let last = columns.lastIndex(where: { $0.isOptional && !$0.goesLast && $0.width > 0 })
                ?? columns.lastIndex(where: { $0.isOptional && $0.width > 0 })
        {
            columns[last].width = 0
        }
        while total(\.width) > room {
            let cuttable = columns.indices.filter { columns[$0].narrowest != nil && columns[$0].width > 1 }
            let roomy = cuttable.filter { columns[$0].width > columns[$0].narrowest ?? 0 }
            let widest = (roomy.isEmpty ? cuttable : roomy).max {
                columns[$0].width * columns[$1].weight < columns[$1].width * columns[$0].weight
            }
            guard let widest else { return }
            columns[widest].width -= 1
        }
    }

    private func print(_ entry: Entry) throws {
        switch entry {
        case .line(let text): try console.print(text.truncated(to: room ?? .max))
        case .row(let cells): try print(cells)
        }
    }

    private func print(_ cells: [StyledText]) throws {
        parts.removeAll(keepingCapacity: true)
        var owedSpaces: Int = indent
        var lineWidth: Int = 0
        for (index, column) in zip(cells.indices, columns) {
            guard !cells[index].isEmpty else {
                if column.width > 0 { owedSpaces += column.width + Self.gap }
                continue
            }
            guard column.width > 0 || room == nil else { continue }
            let cell = room != nil && column.narrowest != nil ? cells[index].truncated(to: column.width) : cells[index]
            let width: Int = cell.width
            let padding: Int = max(0, column.width - width)
            if column.isRightAligned { owedSpaces += padding }
            if !cell.isEmpty {
                parts.append(SpacedText(spaces: owedSpaces, text: cell))
                lineWidth += owedSpaces + width
                owedSpaces = 0
            }
            owedSpaces += Self.gap + (column.isRightAligned ? 0 : padding)
        }
        if let room, lineWidth > room { return try console.print(parts.joined.truncated(to: room)) }
        try console.print(parts)
    }
}

/// A cell of a row, with the spaces before it.
struct SpacedText {
    let spaces: Int
    let text: StyledText
}

extension [SpacedText] {
    var joined: StyledText {
        reduce(into: StyledText()) { line, part in
            line.append(.spaces(part.spaces))
            line.append(part.text)
        }
    }
}
