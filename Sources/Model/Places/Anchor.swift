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

/// An annotation with its book, and its place in that book if it has been found.
package struct PlacedNote: Equatable, Sendable {
    package let book: Item
    package var annotation: Annotation
    package let anchor: Anchor?

    package init(book: Item, annotation: Annotation, anchor: Anchor?) {
        self.book = book
        self.annotation = annotation
        self.anchor = anchor
    }

    package var page: Int? { anchor?.start.page }
    /// Nil for a bookmark.
    package var passage: String? { annotation.quote?.passage }
    package var section: String? { anchor?.section ?? annotation.devicePlace.section }

    /// The printed page: the file's, or that which the device gave for a note that has not been found.
    package var label: String? { anchor?.label ?? annotation.devicePlace.label }

    /// Other devices' locations mean nothing to a person.
    package var kindleLocation: Int? {
        annotation.sources.contains { $0.hasPrefix("kindle:") } ? annotation.devicePlace.location : nil
    }

    /// Of the file that it was found in, unless that is the main one.
    package var otherFormat: FileFormat? { anchor?.format == book.mainFormat ? nil : anchor?.format }
}

extension [PlacedNote] {
    /// Those of one book: in the main file, in the other files, and last those that were not found.
    package func inReadingOrder() -> [PlacedNote] {
        map { (note: $0, rank: $0.rank) }.sorted { $0.rank.lexicographicallyPrecedes($1.rank) }.map(\.note)
    }
}

extension PlacedNote {
    fileprivate var rank: [Int] {
        let last: [Int] = [annotation.added.seconds, annotation.id]
        if let anchor {
            let file: Int = book.files.firstIndex { $0.format == anchor.format } ?? book.files.count
            return [0, otherFormat == nil ? -1 : file, anchor.start.page, anchor.start.offset] + last
        }
        let locator: Locator = annotation.place.locator
        let share: Int = Int((locator.fraction ?? 0).clamped(to: 0...1) * 1e9)
        return [1, annotation.devicePlace.location ?? 0, locator.part, share] + last
    }
}
