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
}
