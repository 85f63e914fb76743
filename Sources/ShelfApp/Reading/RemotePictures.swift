import LibraryStore
import Model
import Reading
import Support
import TextTools

/// A raster picture whose header has been checked, or a drawing in SVG.
package struct BookPicture {
    package let bytes: [UInt8]
    package let type: String

    package var isDrawing: Bool { type == Self.drawingType }

    private static let drawingType: String = "image/svg+xml"

    fileprivate init(_ file: Path) throws {
        bytes = try file.read(limit: .picture)
        type = "image/" + (["jpg": "jpeg", "ico": "x-icon"][file.fileExtension] ?? file.fileExtension)
    }

    fileprivate init(drawing: [UInt8]) {
        bytes = drawing
        type = Self.drawingType
    }
}

extension RemoteBook {
    package static let pictureWidths: ClosedRange<Int> = 100...3200

    /// It changes when the file does, or its highlights. Nil for a locked book, whose pictures nobody should keep.
    package func pictureVersion(withHighlights: Bool) throws -> String? {
        guard book.password == nil, let file = book.item.file(ofFormat: book.format) else { return nil }
        let notes: [Annotation] = withHighlights ? try session.library.annotations(of: book.item.id) : []
        let parts: [String] =
            [file.hash ?? "", file.path.status.map { "\($0.size) \($0.modified)" } ?? ""]
            + notes.map { "\($0.id) \($0.colour?.rawValue ?? "")" }
        return Digest.of(parts.joined(separator: "\n"))
    }

    /// The real page with its highlights, and whether all of those could be drawn.
    package func picture(ofPage page: Int, width: Int) throws -> (picture: BookPicture, isWhole: Bool) {
        try require(page: page)
        var drawn: (BookPicture, Bool)?
        if book.format.hasFixedPages {
            try book.withPicture(ofPage: page, width: width) { drawn = (try BookPicture($0), $1 == nil) }
        }
        guard let drawn else {
            throw Failure(
                .invalid, "draw page \(page) of \(book.item.title.quoted)",
                because: "its \(book.format) file has no fixed pages", remedy: "Read it as text.")
        }
        return drawn
    }

    /// The book's own block names it, so nothing else inside the file can be asked for.
    package func picture(inBlock number: Int, ofPage page: Int) throws -> BookPicture {
        try require(page: page)
        var found: BookPicture?
        if let block = try book.page(page).text.blocks[safe: number], block.kind == .picture, let name = block.resource
        {
            if let drawing = try book.drawing(named: name) { return BookPicture(drawing: drawing) }
            try book.withPicture(named: name) { found = try BookPicture($0) }
        }
        guard let found else {
            throw Failure(.notFound, "show the picture", because: "page \(page) has none there", remedy: "")
        }
        return found
    }
}
