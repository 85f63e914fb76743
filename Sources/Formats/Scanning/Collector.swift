import Model
import Support
import TextTools

/// Gathers what a reader finds in a list, within the limits.
struct Collector {
    let source: Source
    private(set) var parsed: Parsed = Parsed()
    var omissions: Omissions = Omissions()
    private var entries: Int = 0
    private var values: Int = 0
    private var lyricsSize: Int = 0

    init(_ source: Source) { self.source = source }

    var isEmpty: Bool { entries == 0 }

    mutating func add(_ draft: Draft) throws(Failure) {
        try countEntry()
        let item = draft.item
        values += item.tags.count + item.details.count + (item.book?.authors.count ?? 0)
        values += (item.station?.mirrors.count ?? 0) + (item.song?.lyrics.timedLines.count ?? 0)
        try ListLimit.check(values, "tags, names, details and timed lines", atMost: ListLimit.values, in: source)
        // Repeated lines make lyrics larger than they are in the file.
        lyricsSize += item.song?.lyrics.text.utf8.count ?? 0
        try SizeLimit.list.check(lyricsSize, reading: source.name)
        if let mirrors = item.station?.mirrors, mirrors.count > Item.listLimit, Set(mirrors).count > Item.listLimit {
            omissions.add("the mirrors past the first \(Item.listLimit.grouped)", at: draft.line ?? 1)
        }
        parsed.drafts.append(draft)
    }

    mutating func report(_ message: @autoclosure () -> String, at line: Int?) throws(Failure) {
        try countEntry()
        guard parsed.problems.count <= ListLimit.problems else { return }
        let text =
            parsed.problems.count < ListLimit.problems
            ? message()
            : "There are more than \(ListLimit.problems.grouped) problems, and the rest are not shown. "
                + "Check that it is the right file."
        parsed.problems.append(Problem(source: source.name, line: line, message: text))
    }

    mutating func notice(_ text: String) { parsed.notices.append(text) }

    /// A list with nothing in it is a problem.
    func finish(listing things: String) -> Parsed {
        var result: Parsed = parsed
        result.notices += omissions.notices(about: source)
        guard entries == 0 else { return result }
        return Parsed(
            problem: Problem(source: source.name, message: "It lists no \(things). Check where it came from."))
    }

    private mutating func countEntry() throws(Failure) {
        entries += 1
        try ListLimit.check(entries, "entries", atMost: ListLimit.entries, in: source)
        try Cancellation.check()
    }
}
