import Support
import TextTools

/// A date as programs, people and spreadsheets write it in a cell.
struct TableDate {
    /// Of `03/04/2024`.
    enum Order {
        case dayFirst, monthFirst
    }

    /// A spreadsheet counts days from the end of 1899. These are the years 1927 to 2099, and none looks like a year.
    private static let serialNumbers: Range<Double> = 10000..<73051
    private static let serialNumberOf1970: Double = 25569

    /// `2024-03-09`
    let day: String
    /// Noon, if the cell gives no time, so that it is the same day in other time zones.
    let moment: Timestamp

    /// - Parameter order: What the table's other dates show. Without it, a date that could be either is none.
    init?(_ text: String, order: Order?) {
        guard text.utf8.count <= 60, let day = Self.day(in: text.folded, order: order),
            let noon = Timestamp(parsing: day + " 12:00"), noon.formatted("%Y-%m-%d", local: false) == day
        else { return nil }
        self.day = day
        let stamp = text.contains(":") && text.hasPrefix(day) ? Timestamp(parsing: text) : nil
        moment = stamp ?? (noon.day > day ? Timestamp(seconds: noon.seconds - 6 * 3600) : noon)
    }

    /// Nil unless the text can be read in only one order.
    static func order(shownBy text: String) -> Order? {
        let numbers = numerals(in: text)
        guard numbers.count >= 3, numbers[0].count <= 2, numbers[1].count <= 2, month(namedIn: text) == nil,
            let first = Int(numbers[0]), let second = Int(numbers[1]), (first > 12) != (second > 12)
        else { return nil }
        return first > 12 ? .dayFirst : .monthFirst
    }

    private static func day(in text: String, order: Order?) -> String? {
        if let serial = Double(text.replacing(",", with: ".")), serialNumbers.contains(serial) {
            let days = Int(serial.rounded(.down) - serialNumberOf1970)
            return Timestamp(seconds: days * 86400).formatted("%Y-%m-%d", local: false)
        }
        let numbers = numerals(in: text)
        if let month = month(namedIn: text) {
            guard numbers.count >= 2 else { return nil }
            let isYearFirst = numbers[0].count == 4
            return day(numbers[isYearFirst ? 0 : 1], String(month), numbers[isYearFirst ? 1 : 0])
        }
        guard numbers.count >= 3 else { return nil }
        if numbers[0].count == 4 { return day(numbers[0], numbers[1], numbers[2]) }
        // Full stops are used only where the day comes first.
        let isDayFirst = numbers[0] == numbers[1] || text.prefix(3).contains(".")
        switch Self.order(shownBy: text) ?? (isDayFirst ? Order.dayFirst : order) {
        case .dayFirst: return day(numbers[2], numbers[1], numbers[0])
        case .monthFirst: return day(numbers[2], numbers[0], numbers[1])
        case nil: return nil
        }
    }

    private static func day(_ year: String, _ month: String, _ day: String) -> String? {
        guard month.count <= 2, [2, 4].contains(year.count), let number = Int(year), let month = Int(month),
            let day = Int(day)
        else {
            return nil
        }
        let century = year.count == 4 ? 0 : number < 69 ? 2000 : 1900
        return "\((century + number).zeroPadded(to: 4))-\(month.zeroPadded(to: 2))-\(day.zeroPadded(to: 2))"
    }

    private static func numerals(in text: String) -> [String] {
        text.utf8.prefix(60).split { !$0.isDigit }.map { String(Substring($0)) }
    }

    private static func month(namedIn text: String) -> Int? {
        guard text.hasByte(where: \.isLetter) else { return nil }
        return text.prefix(60).lowercased().split { !$0.isLetter }.lazy
            .compactMap { Months.abbreviations.firstIndex(of: String($0.prefix(3))) }.first.map { $0 + 1 }
    }
}
