import Support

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
        ordered(by: \.rank)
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
