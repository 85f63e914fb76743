import Support
import TextTools

/// How far the user has got with a book.
package enum ReadingStatus: String, CaseIterable, Sendable {
    case unread, reading, finished, abandoned

    /// Something about a book that tells its status.
    package enum Sign: Sendable {
        /// The detail `status` is one of these, folded.
        case stated([String])
        /// This detail is a date, in whatever form, or says yes.
        case affirmed(String)
        /// A place has been saved in it.
        case started
    }

    /// The one rule, for items and queries alike: the first sign that a book shows counts, and with none it is unread.
    package static let signs: [(sign: Sign, status: ReadingStatus)] =
        allCases.map { (Sign.stated($0.names), $0) } + [
            (.affirmed("finished"), .finished), (.affirmed("date_read"), .finished), (.started, .reading),
        ]

    package static let wordsForYes: [String] = ["yes", "y", "true", "x", "done"]

    /// By its own name, or that of a reading site's shelf.
    package init?(named name: String) {
        let key: String = name.folded
        guard let status = Self.allCases.first(where: { $0.names.contains(key) }) else { return nil }
        self = status
    }

    /// That of the shelves among a reading site's tags.
    package init?(shelvedAs tags: [String]) {
        let keys: [String] = tags.map(\.folded)
        let ranked: [ReadingStatus] = [.reading, .abandoned, .finished]
        guard let status = ranked.first(where: { $0.shelves.contains(where: keys.contains) }) else { return nil }
        self = status
    }

    /// Whether it is less far on with a book.
    package func isBehind(_ other: ReadingStatus) -> Bool {
        [.unread, .reading, .abandoned, .finished].drop { $0 != self }.dropFirst().contains(other)
    }

    private var names: [String] { ([rawValue] + shelves + shelves.map { $0.replacing("-", with: " ") }).uniqued() }

    /// What reading sites call it.
    private var shelves: [String] {
        switch self {
        case .unread: ["to-read"]
        case .reading: ["currently-reading"]
        case .finished: ["read"]
        case .abandoned: ["did-not-finish", "stopped-reading", "dnf"]
        }
    }
}

extension Item {
    /// Nil unless it is a book. It must have been loaded with its details.
    package var status: ReadingStatus? {
        guard let isStarted = book?.isStarted else { return nil }
        let stated: String? = details["status"]?.folded
        for (sign, status) in ReadingStatus.signs {
            let isShown: Bool =
                switch sign {
                case .stated(let names): stated.map { names.contains($0) } ?? false
                case .affirmed(let name): details[name].map(Self.affirms) ?? false
                case .started: isStarted
                }
            if isShown { return status }
        }
        return .unread
    }

    private static func affirms(_ value: String) -> Bool {
        value.hasByte { $0.isDigit && !$0.equals("0") } || ReadingStatus.wordsForYes.contains(value.lowercased())
            || FieldType.date.key(for: value) != nil
    }
}
