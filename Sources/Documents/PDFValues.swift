import Support

/// What a catalogue needs to know about a PDF.
package struct PDFFacts: Equatable, Sendable {
    /// Nil when it is locked.
    package let pageCount: Int?
    /// Never empty.
    package let title: String
    /// The Author field, not split into names. Empty when it is missing or junk.
    package let authors: String

    package var isLocked: Bool { pageCount == nil }
}

package struct Page: Equatable, Sendable {
    /// From 1, in file order.
    package let number: Int
    /// What is printed on it, such as `iv`. The number, where the file does not say.
    package let label: String
    package let text: PageText

    package init(number: Int, label: String, text: PageText) {
        self.number = number
        self.label = label
        self.text = text
    }
}

package struct OutlineEntry: Equatable, Sendable {
    package let title: String
    /// Nil when it leads nowhere in this file.
    package let page: Int?
    /// From 0.
    package let depth: Int

    package init(title: String, page: Int?, depth: Int) {
        self.title = title
        self.page = page
        self.depth = depth
    }
}

/// In pixels.
package struct PictureSize: Equatable, Sendable {
    package let width: Int
    package let height: Int
}
