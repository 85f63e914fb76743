/// A character of an open book. It does not depend on the terminal.
package struct TextPoint: Hashable, Comparable, Sendable {
    /// From 1.
    package let page: Int
    /// As a `Locator` counts.
    package let offset: Int

    package init(page: Int, offset: Int = 0) {
        self.page = page
        self.offset = offset
    }

    package static func < (left: TextPoint, right: TextPoint) -> Bool {
        (left.page, left.offset) < (right.page, right.offset)
    }
}
