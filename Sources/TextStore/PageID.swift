import Database

/// A page's row id is its document's id with the page's number in the low bits. So a document's pages lie together,
/// and the word index needs no table to say which page a hit is on.
package enum PageID {
    private static let numberBits: Int = 24
    package static let highestNumber: Int = 1 << numberBits - 1

    package static func of(page number: Int, in document: Int) -> Int { document << numberBits &+ number }
    package static func document(of id: Int) -> Int { id >> numberBits }
    package static func number(of id: Int) -> Int { id & highestNumber }

    /// A condition on a row id: that it is a page of one of these documents.
    package static func span(of documents: ClosedRange<Int>) -> SQL {
        "BETWEEN \(of(page: 0, in: documents.lowerBound)) AND \(of(page: highestNumber, in: documents.upperBound))"
    }

    package static func span(of document: Int) -> SQL { span(of: document...document) }
}
