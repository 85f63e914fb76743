import Formats
import Model
import Support

extension Passage {
    /// - Parameter pages: Those that `ReadingUseCases.read` gave.
    package func json(of pages: [Page], navigation: Navigation) -> JSON {
        let pages: [JSON] = pages.map { page in
            let section = navigation.section(atPage: page.number, block: page.text.topBlock)
            return [
                "page": JSON(page.number), "label": JSON(page.label), "text": JSON(page.text.plain),
                "section": JSON(section?.title), "margins": JSON(page.text.margins),
            ]
        }
        return ["item": book.item.json(), "pages": .array(pages), "format": JSON(book.format.name)]
    }

    /// For when it is shown as a picture.
    package var startJSON: JSON { ["item": book.item.json(), "page": JSON(pages.lowerBound)] }
}

extension Item {
    /// A song as a book of one page.
    package var lyricsPageJSON: JSON {
        let page: JSON = [
            "page": JSON(1), "label": "1", "text": JSON(song?.lyrics.text ?? ""), "section": .null, "margins": "",
        ]
        return ["item": json(), "pages": [page]]
    }
}

extension [OutlineEntry] {
    package var json: JSON {
        ["entries": .array(map { ["title": JSON($0.title), "page": JSON($0.page), "depth": JSON($0.depth)] })]
    }
}

extension [PlacedBookmark] {
    package var json: JSON {
        let marks: [JSON] = map { (["item": $0.book.json()] as JSON).adding($0.annotation.json) }
        return ["marks": .array(marks)]
    }
}

extension [Path] {
    package var json: JSON { ["files": JSON(map(\.text))] }
}
