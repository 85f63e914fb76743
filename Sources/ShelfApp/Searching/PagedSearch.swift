import Model
import Search
import Support
import TextTools

/// A search that `more` can go on with.
package struct PagedSearch {
    package enum Subject: String {
        case library, heard, radioTags, radioTag, radioSearch, youtube, tracks
    }

    package static let limits: ClosedRange<Int> = 1...100_000

    let subject: Subject
    var operands: [Query.Argument]
    var limit: Int
    /// Where an online search goes on. Nil before its first page, and after its last.
    var cursor: String?
    /// Of the library's hits.
    package var order: SearchOrder = .relevance
    /// Whether near hits are left out.
    package var isExact: Bool = false

    /// - Parameter limit: How many rows a page has, if not the subject's usual number.
    package init(_ subject: Subject, for operands: [Query.Argument], limit: Int? = nil) {
        self.subject = subject
        self.operands = operands
        self.limit = (limit ?? Self.usualLimit(of: subject)).clamped(to: Self.limits)
    }

    init?(json: JSON) {
        guard let subject = json["search"].string.flatMap(Subject.init) else { return nil }
        let operands = (json["operands"].array ?? []).map {
            Query.Argument($0["text"].string ?? "", isLiteral: $0["literal"].bool == true)
        }
        self.init(subject, for: operands, limit: json["limit"].int)
        cursor = json["cursor"].string
        order = json["order"].string.flatMap(SearchOrder.init) ?? .relevance
        isExact = json["exact"].bool == true
    }

    var json: JSON {
        [
            "search": JSON(subject.rawValue),
            "operands": .array(operands.map { ["text": JSON($0.text), "literal": JSON($0.isLiteral)] }),
            "limit": JSON(limit), "cursor": JSON(cursor), "order": JSON(order.rawValue), "exact": JSON(isExact),
        ]
    }

    var text: String { operands.map(\.text).joined(separator: " ") }

    private static func usualLimit(of subject: Subject) -> Int {
        switch subject {
        case .library, .radioTags, .radioTag, .radioSearch: 20
        case .youtube, .tracks: 10
        case .heard: 200
        }
    }
}

/// One page of a search's rows.
package struct SearchPage {
    package enum Rows {
        case hits(LibraryHits)
        case heard([HeardSong])
        case radioTags([LabelCount])
        /// One that has been saved has its id and its favourite mark.
        case stations([Item])
        case videos([Item])
        case tracks([StoreTrack])
    }

    package let rows: Rows
    /// What was searched for.
    package let text: String
    /// The number of the first row, from 1.
    package let firstRow: Int
    package let hasMore: Bool
}

package struct LibraryHits {
    package let query: Query
    package let hits: [SearchHit]
    /// Of the exact hits, on all pages together.
    package let total: Int
    /// With other forms of the words, or only some of them.
    package let near: [SearchHit]
    package let corrections: [SearchCorrection]
    /// The query with near spellings, if nothing matched.
    package let suggestion: String?
    /// Why a term that looks like a field matched nothing.
    package let advice: String?
}

extension [SearchCorrection] {
    /// Nil if there are none.
    package var phrase: String? {
        guard !isEmpty else { return nil }
        let typed = map(\.typed.quoted).listed(with: "or")
        return "Nothing has \(typed), so \(count == 1 ? "it is" : "they are") taken for \(map(\.taken.quoted).listed())"
    }
}
