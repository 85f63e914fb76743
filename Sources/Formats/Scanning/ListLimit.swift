import Support
import TextTools

/// The limits that bound the memory of a list, whatever is in it.
package enum ListLimit {
    /// Good and bad ones together.
    package static let entries: Int = 500_000
    /// The tags, authors, mirrors, details and timed lines of all entries.
    package static let values: Int = 5_000_000
    package static let columns: Int = 1000
    package static let problems: Int = 1000

    static func check(_ count: Int, _ noun: String, atMost limit: Int, in source: Source) throws(Failure) {
        try CountLimit(limit, noun).check(count, reading: source.name)
    }

    /// Counting entries is many times faster than making drafts of them, so a list with too many is refused sooner.
    /// - Parameter isNextAnEntry: For each line or row in turn, and nil after the last.
    static func checkEntries(in text: Bytes, of source: Source, isNextAnEntry: () throws(Failure) -> Bool?)
        throws(Failure)
    {
        guard text.count(where: \.isLineEnd) >= entries else { return }
        var count: Int = 0
        while count <= entries, let isEntry = try isNextAnEntry() { count += isEntry ? 1 : 0 }
        try check(count, "entries", atMost: entries, in: source)
    }
}
