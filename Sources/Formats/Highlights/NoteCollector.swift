import Model
import Support
import TextTools

/// Gathers the entries that a reader finds, book by book and within the limits.
struct NoteCollector {
    /// Fewer than in other lists, since keeping one takes 3 kB.
    static let mostEntries: Int = 200_000
    private static let longestLabel: Int = 40
    private static let longestSection: Int = 300

    let source: Source
    private var parsed: Parsed = Parsed()
    private var count: Int = 0
    /// For each book, where each key's entry is.
    private var positions: [[String: Int]] = []

    init(_ source: Source) { self.source = source }

    /// Returns the number by which to add its entries.
    mutating func begin(_ notes: ImportedNotes) throws(Failure) -> Int {
        try ListLimit.check(positions.count + 1, "books", atMost: Self.mostEntries, in: source)
        try Cancellation.check()
        parsed.notes.append(notes)
        positions.append([:])
        return positions.count - 1
    }

    /// An entry that is said again at the same place replaces the earlier. At another place it is another.
    /// Returns its position.
    @discardableResult
    mutating func add(_ original: ImportedNotes.Entry, to book: Int) throws(Failure) -> Int {
        try countEntry()
        var entry: ImportedNotes.Entry = original
        entry.devicePlace.label = entry.devicePlace.label?.singleLine.truncated(to: Self.longestLabel).nonEmpty
        entry.devicePlace.section = entry.devicePlace.section?.singleLine.truncated(to: Self.longestSection).nonEmpty
        if let other = positions[book][entry.key], parsed.notes[book].entries[other].extent != entry.extent {
            let kind: String = String(entry.key.prefix { $0 != ":" })
            entry.key = ImportedNotes.key(kind, entry.key, entry.extent?.start ?? "", entry.extent?.end ?? "")
        }
        if let same = positions[book][entry.key] {
            parsed.notes[book].entries[same] = entry
            return same
        }
        positions[book][entry.key] = parsed.notes[book].entries.count
        parsed.notes[book].entries.append(entry)
        return parsed.notes[book].entries.count - 1
    }

    subscript(book: Int, position: Int) -> ImportedNotes.Entry {
        get { parsed.notes[book].entries[position] }
        set { parsed.notes[book].entries[position] = newValue }
    }

    mutating func report(_ message: String, at line: Int?) throws(Failure) {
        try countEntry()
        guard parsed.problems.count <= ListLimit.problems else { return }
        let text: String =
            parsed.problems.count < ListLimit.problems
            ? message : "There are more than \(ListLimit.problems.grouped) problems, and the rest are not shown."
        parsed.problems.append(Problem(source: source.name, line: line, message: text))
    }

    mutating func notice(_ remark: String) { parsed.notices.append(source.notice(remark)) }

    /// For highlights that have no words, such as those of pictures.
    mutating func notice(ofBlank lines: LineNumbers) {
        guard lines.count > 0 else { return }
        notice("left out \(lines.count.counted("highlight")) with no words, as of a picture, in \(lines).")
    }

    var result: Parsed { parsed }

    /// Refuses so many more entries before any work has gone into them.
    func expect(_ more: Int) throws(Failure) {
        try ListLimit.check(count + more, "entries", atMost: Self.mostEntries, in: source)
    }

    private mutating func countEntry() throws(Failure) {
        try expect(1)
        count += 1
        try Cancellation.check()
    }
}

extension Locator.Quote {
    /// Nil if there is nothing to see in it.
    init?(given passage: String?) {
        self.init(passage: passage ?? "")
        if self.passage.isEmpty { return nil }
    }
}

extension ImportedNotes.Extent {
    init(page: String) { self.init(start: "p" + page, end: "p" + page) }
}
