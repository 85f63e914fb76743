import Formats
import Model
import Support

extension Passage {
    /// - Parameter pages: Those that `ReadingUseCases.read` gave.
    package func json(of pages: [Page]) -> JSON {
        let pages: [JSON] = pages.map {
            ["page": JSON($0.number), "label": JSON($0.label), "text": JSON($0.text.plain)]
        }
        return ["item": book.item.json(), "pages": .array(pages)]
    }

    /// For when it is shown as a picture.
    package var startJSON: JSON { ["item": book.item.json(), "page": JSON(pages.lowerBound)] }
}

extension Item {
    /// A song as a book of one page.
    package var lyricsPageJSON: JSON {
        ["item": json(), "pages": [["page": JSON(1), "label": "1", "text": JSON(song?.lyrics.text ?? "")]]]
    }
}

extension [OutlineEntry] {
    package var json: JSON {
        ["entries": .array(map { ["title": JSON($0.title), "page": JSON($0.page), "depth": JSON($0.depth)] })]
    }
}

extension [PlacedBookmark] {
    package var json: JSON {
        ["marks": .array(map { (["item": $0.book.json()] as JSON).adding($0.annotation.json) })]
    }
}

extension [Path] {
    package var json: JSON { ["files": JSON(map(\.text))] }
}
