/// The books that have been read, by the month in which each was finished.
package struct ReadingRecord: Equatable, Sendable {
    package struct Month: Equatable, Sendable {
        package let year: Int
        /// From 1 to 12.
        package let number: Int
        package var books: Int = 0
        /// Of those books, as far as they are known.
        package var pages: Int = 0

        /// - Parameter serial: Months since the start of the year 0.
        package init(serial: Int) {
            year = serial / 12
            number = serial % 12 + 1
        }

        /// That of `2026-03` or `2026-03-09`.
        package init?(of date: String) {
            let parts: [Int?] = date.split(separator: "-").prefix(2).map { Int($0) }
            guard parts.count == 2, let year = parts[0], let number = parts[1], (1...9999).contains(year),
                (1...12).contains(number)
            else { return nil }
            self.init(serial: year * 12 + number - 1)
        }

        package var serial: Int { year * 12 + number - 1 }
    }

    /// Oldest first, and only those in which a book was finished.
    package let months: [Month]
    /// How many finished books name no month.
    package let undatedCount: Int

    package init(months: [Month], undatedCount: Int) {
        self.months = months
        self.undatedCount = undatedCount
    }

    package var bookCount: Int { months.reduce(undatedCount) { $0 + $1.books } }

    /// Up to twelve months in a row, the empty ones too. They end now, or with the last book if that is longer ago.
    package func lastYear(until now: Month) -> [Month] {
        let past: [Month] = months.filter { $0.serial <= now.serial }
        guard let latest = past.last?.serial, let earliest = past.first?.serial else { return [] }
        let end: Int = now.serial - latest < 12 ? now.serial : latest
        return (max(earliest, end - 11)...end).map { serial in
            past.last { $0.serial == serial } ?? Month(serial: serial)
        }
    }
}
