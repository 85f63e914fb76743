import Database
import Model
import Support
import TextTools

/// Sections of books by series, status, year, rating or format.
///
/// An index gives the members of every section. Each is put in order only when its turn comes, so the first shows at once.
final class BookSections {
    private let library: Library
    private let matches: Matches
    private let style: Section.Style
    private let titles: TitleOrder
    private var shown: IDSet = IDSet()

    init(of matches: Matches, as style: Section.Style, sortedBy titles: TitleOrder, in library: Library) {
        self.library = library
        self.matches = matches
        self.style = style
        self.titles = titles
    }

    func forEachSeries(_ body: (Section) throws -> Void) throws {
        var series: [(key: [UInt8], order: NaturalKey, ids: [Int])] = []
        try library.database.forEach("SELECT item, key FROM field WHERE name = 'series' AND key NOT NULL ORDER BY key")
        {
            row in
            guard matches.admits(row.int(0)) else { return }
            if series.last?.key.elementsEqual(row.buffer(1)) != true {
                series.append((row.bytes(1), NaturalKey(row.buffer(1), isTitle: true), []))
            }
            series[series.count - 1].ids.append(row.int(0))
        }
        let byNumber: ItemOrder = try library.order(byValueOf: "series_index", among: matches)
        for position in series.indices.sorted(by: { series[$0].order < series[$1].order }) {
            let ids: [Int] = byNumber.arranged(try titles.sorted(series[position].ids))
            guard let first = ids.first else { continue }
            let name: String? = try library.database.text(
                "SELECT value FROM field WHERE item = \(first) AND name = 'series'")
            try emit(name?.singleLine ?? "", ids, to: body)
        }
        try emitRest("No series", to: body)
    }

    func forEachStatus(_ body: (Section) throws -> Void) throws {
        let begun: BegunBooks = try library.begunBooks()
        let all: IDSet = begun.all
        for status in [ReadingStatus.reading, .unread, .finished, .abandoned] {
            let ids: [Int] =
                try status == .unread
                ? titles.everything().filter { !all.contains($0) } : titles.sorted(begun[status].sorted())
            try emit(status.rawValue.capitalizingFirst, ids, to: body)
        }
    }

    /// Highest first.
    func forEachNumber(of field: String, otherwise rest: String, _ body: (Section) throws -> Void) throws {
        var runs: [(number: Double, ids: [Int])] = []
        var seen = IDSet()
        // The first table that has an item counts.
        for table in FieldSources.tables(of: field, mayOverlap: true) {
            try library.database.forEach("SELECT item, key FROM \(table)") { row in
                guard case let id = row.int(0), matches.admits(id), !seen.contains(id) else { return }
                seen.insert(id)
                if case let number = row.double(1), number != runs.last?.number { runs.append((number, [])) }
                runs[runs.count - 1].ids.append(id)
            }
        }
        for (number, runs) in Dictionary(grouping: runs, by: { $0.number }).sorted(by: { $0.key > $1.key }) {
            let title: String = Int(exactly: number).map { String($0) } ?? String(number)
            try emit(title, titles.sorted(runs.flatMap { $0.ids }), to: body)
        }
        try emitRest(rest, to: body)
    }

    /// A book stands under the format of each of its files.
    func forEachFormat(_ body: (Section) throws -> Void) throws {
        var members: [String: [Int]] = [:]
        try library.database.forEach("SELECT item, format FROM file") { row in
            if matches.admits(row.int(0)) { members[row.text(1), default: []].append(row.int(0)) }
        }
        for (name, ids) in members.sorted(by: { $0.key < $1.key }) {
            try emit(FileFormat(name).description, titles.sorted(ids), to: body)
        }
        try emitRest("No file", to: body)
    }

    private func emit(_ title: String, _ ids: [Int], to body: (Section) throws -> Void) throws {
        guard !ids.isEmpty else { return }
        try body(Section(title: title, style: style, ids: ids))
        for id in ids { shown.insert(id) }
    }

    private func emitRest(_ title: String, to body: (Section) throws -> Void) throws {
        try emit(title, titles.everything().filter { !shown.contains($0) }, to: body)
    }
}
