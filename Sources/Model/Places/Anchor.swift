/// Where an annotation stands in one file, as that file is now.
package struct Anchor: Equatable, Sendable {
    package let format: FileFormat
    package let start: TextPoint
    /// What a highlight covers, in order. There are several where footnotes stand between. Margins never count.
    package let stretches: [Range<TextPoint>]
    /// The printed pages on which it begins and, if that is another, ends. Empty if the file does not say.
    package let printedPages: [String]
    /// The entry of the contents that is in force at its start.
    package let section: String?

    package init(
        format: FileFormat, start: TextPoint, stretches: [Range<TextPoint>], printedPages: [String], section: String?
    ) {
        self.format = format
        self.start = start
        self.stretches = stretches
        self.printedPages = printedPages
        self.section = section
    }

    package var label: String { printedPages.first ?? String(start.page) }
    package var pages: ClosedRange<Int> { start.page...max(start.page, stretches.last?.upperBound.page ?? 0) }

    package func covers(_ point: TextPoint) -> Bool { stretches.contains { $0.contains(point) } }
}
