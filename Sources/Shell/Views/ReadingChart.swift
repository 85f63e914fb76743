import Model
import Support
import Terminal
import TextTools

/// The books and pages read in each of the last months, for `stats`.
struct ReadingChart {
    private static let monthNames: [String] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ]
    private static let eighths: [String] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"]
    private static let longestBar: Int = 16
    /// What a row needs besides its two bars.
    private static let figuresWidth: Int = 40

    let record: ReadingRecord

    func show(on console: Console) throws {
        guard record.bookCount > 0 else { return }
        let months: [ReadingRecord.Month] = ReadingRecord.Month(of: Timestamp.now.day).map(record.lastYear) ?? []
        let mostBooks: Int = months.map(\.books).max() ?? 0
        let mostPages: Int = months.map(\.pages).max() ?? 0
        let width: Int = (((console.width ?? 80) - Self.figuresWidth) / 2).clamped(to: 0...Self.longestBar)
        let undated: String = record.undatedCount > 0 ? ", \(record.undatedCount.grouped) without a date" : ""
        try Table.print([.fixed, .number(), .fixed, .number(), .fixed], indent: 2, on: console) { table in
            try table.line("\("Read", .heading) \("(\(record.bookCount.counted("book")) in all\(undated))", .dim)")
            for month in months {
                let name: String = "\(Self.monthNames[month.number - 1]) \(month.year)"
                guard month.books > 0 else {
                    try table.row([StyledText(name, .dim)])
                    continue
                }
                try table.row([
                    StyledText(name), StyledText(month.books.counted("book ", "books")),
                    StyledText(Self.bar(month.books, of: mostBooks, width: width), .cyan),
                    StyledText(month.pages > 0 ? "\(month.pages.grouped) pp." : ""),
                    StyledText(Self.bar(month.pages, of: mostPages, width: width), .dim),
                ])
            }
        }
    }

    /// Anything but nothing leaves a mark.
    private static func bar(_ value: Int, of most: Int, width: Int) -> String {
        guard value > 0, width > 0 else { return "" }
        let length: Int = max(1, value * width * 8 / most)
        return String(repeating: "█", count: length / 8) + eighths[length % 8]
    }
}
