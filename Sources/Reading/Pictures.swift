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

extension BookOpener {
    /// Whether one of its files may have a cover. None is opened to find out.
    package static func mayHaveCover(_ item: Item) -> Bool { !coverFiles(of: item).isEmpty }

    /// From the first of its files that has one: the cover inside it, or its first page if pages are fixed.
    /// It does nothing if none has.
    package func withCover(of item: Item, width: Int, _ use: (Path) throws -> Void) throws {
        for file in Self.coverFiles(of: item) {
            let source = DocumentSource(file.path, format: file.format, password: passwords[file.path])
            let found = try Failure.catching {
                try (file.hasCover ? reader.cover(ofAudio: source) : cover(of: source, width: width)).map {
                    try InnerPicture($0, in: item)
                }
            }
            if case .success(let cover?) = found { return try cover.withFile(use) }
        }
    }

    /// A small JPEG of the item's picture or else, as `withCover`, from its files. Only the worker decodes it.
    package func thumbnail(of item: Item, width: Int) throws -> [UInt8]? {
        func shrunk(_ picture: Path) throws -> [UInt8]? {
            switch try Failure.catching({ try reader.thumbnail(of: picture, width: width) }) {
            case .success(let bytes): return bytes
            case .failure(let failure) where failure.kind == .program: throw failure
            case .failure: return nil
            }
        }
        var bytes: [UInt8]? = try item.picture.path.flatMap { try $0.status?.kind == .file ? shrunk($0) : nil }
        if bytes == nil { try withCover(of: item, width: width) { bytes = try shrunk($0) } }
        return bytes
    }

    private func cover(of source: DocumentSource, width: Int) throws -> [UInt8]? {
        guard source.format.hasFixedPages else { return try reader.cover(of: source) }
        return try withScratchFile("page.png") { file in
            try reader.render(page: 1, of: source, width: width, to: file)
            return try file.read(limit: .picture)
        }
    }

    private static func coverFiles(of item: Item) -> [ItemFile] {
        guard item.kind == .book else { return item.files.filter { $0.hasCover && $0.path.exists } }
        return item.files.filter { file in
            let isLocked = file.format.hasFixedPages && file.pageCount == nil
            return DocumentFormats.canRead(file.format) && !file.format.isDocument && !isLocked && file.path.exists
        }
    }
}

/// A picture out of a book, which has been checked before anything decodes it.
private struct InnerPicture {
    private let bytes: [UInt8]
    private let fileExtension: String

    init(_ bytes: [UInt8], in item: Item) throws(Failure) {
        self.bytes = bytes
        fileExtension = try PictureFile(checking: bytes, name: "in \(item.title.quoted)").fileExtension
    }

    func withFile(_ use: (Path) throws -> Void) throws {
        try withScratchFile("picture." + fileExtension) { file in
            try file.replaceQuickly(with: bytes)
            try use(file)
        }
    }
}

func withScratchFile<Result>(_ name: String, _ use: (Path) throws -> Result) throws -> Result {
    let folder = Path(Environment["TMPDIR"] ?? "/tmp").appending("shelf-" + String.randomHex(bytes: 8))
    try folder.createFolder(permissions: 0o700)
    defer { try? folder.remove() }
    return try use(folder.appending(name))
}
