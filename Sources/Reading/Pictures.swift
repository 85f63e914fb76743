import Documents
import Formats
import Model
import Support
import TextTools

/// Each hands `use` a picture in a file that lasts only as long as that call.
extension OpenBook {
    /// What a picture that stands for some pages is.
    package enum Sight: Equatable {
        case page(Int)
        case illustration(page: Int, caption: String)
        case cover
    }

    /// A PNG of the page with its highlights, and why some of those are missing if they are.
    package func withPicture(ofPage page: Int, width: Int, _ use: (Path, _ lack: Failure?) throws -> Void) throws {
        var lack: Failure?
        let parts: [PagePart] = try partsToDraw { lack = $0 }[page] ?? []
        try withPicture(ofPage: page, width: width, marks: marks(for: parts) { lack = $0 }) { try use($0, lack) }
    }

    /// The picture that a block names.
    package func withPicture(named resource: String, _ use: (Path) throws -> Void) throws {
        try picture(named: resource).withFile(use)
    }

    /// The same, if that is a drawing in SVG. It can name other files and hold scripts, so it is never put in a file,
    /// and is only for a browser's `img`, which follows and runs neither.
    package func drawing(named resource: String) throws -> [UInt8]? {
        guard Path(resource).fileExtension == "svg", let bytes = try reader.resource(named: resource, of: source)
        else { return nil }
        return Self.isDrawing(bytes, named: resource) ? bytes : nil
    }

    /// The pages themselves. Where pages are not fixed, the pictures on them, or else the cover.
    /// - Parameters:
    ///   - isPlain: Leave out the highlights.
    ///   - skipped: Told of each picture, and of highlights, that cannot be shown.
    package func withPictures(
        of pages: ClosedRange<Int>, width: Int, isPlain: Bool = false, skipped: (Failure) -> Void,
        _ use: (Path, Sight) throws -> Void
    ) throws {
        if format.hasFixedPages {
            let parts: [Int: [PagePart]] = isPlain ? [:] : try partsToDraw(warning: skipped)
            for page in pages {
                let marks: PageMarks = try marks(for: parts[page] ?? [], warning: skipped)
                try withPicture(ofPage: page, width: width, marks: marks) { try use($0, .page(page)) }
            }
            return
        }
        var hasShown = false
        for number in pages {
            for block in try page(number).text.blocks where block.kind == .picture {
                guard let resource = block.resource else { continue }
                switch try Failure.catching({ try picture(named: resource) }) {
                case .failure(let failure):
                    skipped(failure.during("show a picture on page \(number)"))
                case .success(let picture):
                    try picture.withFile { try use($0, .illustration(page: number, caption: block.text)) }
                    hasShown = true
                }
            }
        }
        if hasShown { return }
        guard let cover = try reader.cover(of: source) else {
            let these = pages.count == 1 ? "page \(pages.lowerBound)" : "pages \(pages.lowerBound)-\(pages.upperBound)"
            throw Failure(
                .notFound, "show \(these) of \(item.title.quoted)",
                because: "there is no picture to show, and its \(format) file has no fixed pages and no cover",
                remedy: "`read \(operands(page: pages.lowerBound))` shows the text.")
        }
        try InnerPicture(cover, in: item).withFile { try use($0, .cover) }
    }

    private func withPicture(ofPage page: Int, width: Int, marks: PageMarks, _ use: (Path) throws -> Void) throws {
        try withScratchFile("page.png") { file in
            try reader.render(page: page, of: source, width: width, marks: marks, to: file)
            try use(file)
        }
    }

    private func picture(named resource: String) throws -> InnerPicture {
        let bytes: [UInt8]? = try reader.resource(named: resource, of: source)
        guard let bytes, !Self.isDrawing(bytes, named: resource) else {
            throw Failure(
                .notFound, "show the picture",
                because: bytes == nil
                    ? "it is missing from the book, or damaged" : "it is a drawing in SVG, which only a browser shows",
                remedy: "`open \(item.id)` opens the book in another program.")
        }
        return try InnerPicture(bytes, in: item)
    }

    /// Of a drawing that wraps a bitmap, the bytes are the bitmap's.
    private static func isDrawing(_ bytes: [UInt8], named resource: String) -> Bool {
        let text: ArraySlice<UInt8> = bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
        return Path(resource).fileExtension == "svg" && text.first(where: { $0 > 0x20 }) == UInt8(ascii: "<")
    }
}
