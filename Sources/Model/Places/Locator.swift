import TextTools

/// A point or a passage in one of a book's files.
///
/// Text reflows and extractors improve, so a locator says where it is in several ways. The quote is the surest.
package struct Locator: Equatable, Sendable {
    /// A passage, with enough text on either side to tell it from another with the same words.
    package struct Quote: Equatable, Sendable {
        /// Empty at the book's ends, and where a device gave only the passage.
        package let before: String
        /// A line for each paragraph.
        package let passage: String
        package let after: String
        /// Set if the same words stood elsewhere too: the most letters of the context that any such place shared.
        /// A place must share more to be this one.
        package let rivalAgreement: Int?

        package init(before: String = "", passage: String, after: String = "", rivalAgreement: Int? = nil) {
            self.before = before.singleLine
            self.passage = passage.tidyLines.trimmed
            self.after = after.singleLine
            self.rivalAgreement = rivalAgreement
        }

        package var isRepeated: Bool { rivalAgreement != nil }
    }

    /// Names the file, since a book has at most one of each format. Another program may leave it `unknown`.
    package let format: FileFormat
    /// A page, from 1. It is 0 for an annotation whose device does not count in Shelf's pages.
    package let part: Int
    /// In Unicode scalars from the start of the page, with one more for the end of each block.
    package let offset: Int
    /// How far into the whole book, from 0 to 1, if that is known.
    package let fraction: Double?
    package let quote: Quote?

    package init(format: FileFormat, part: Int, offset: Int = 0, fraction: Double? = nil, quote: Quote? = nil) {
        self.format = format
        self.part = part
        self.offset = offset
        self.fraction = fraction
        self.quote = quote
    }
}
