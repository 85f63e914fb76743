import Support
import TextTools

/// Pages as the user writes them: `12`, `12-15` or `12-`.
package struct PageRange: Equatable, Sendable {
    package let first: Int
    /// Nil for the book's end.
    package let last: Int?

    package init(page: Int) {
        first = page
        last = page
    }

    package init?(_ text: String) {
        let parts = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "–" }
        guard let start = parts.first, !start.isEmpty, parts.count <= 2,
            parts.allSatisfy({ $0.allSatisfy { $0.isASCII && $0.isNumber } })
        else { return nil }
        // A number too large to hold is simply past the end.
        first = Int(start) ?? .max
        last = parts.last?.nonEmpty.map { Int($0) ?? .max }
    }

    package func resolved(pageCount: Int, title: String) throws(Failure) -> ClosedRange<Int> {
        let end = last ?? pageCount
        if first >= 1, first <= end, end <= pageCount { return first...end }
        let reason =
            first < 1
            ? "pages count from 1"
            : max(first, end) > pageCount ? "it has \(pageCount.counted("page"))" : "the range runs backwards"
        let asked = first == last ? "page \(first)" : "pages \(first)-\(last.map(String.init) ?? "")"
        let remedy =
            pageCount == 1
            ? "It has only page 1." : "Give a page from 1 to \(pageCount), or a range such as 1-\(pageCount)."
        throw Failure(.invalid, "open \(asked) of \(title.quoted)", because: reason, remedy: remedy)
    }
}
