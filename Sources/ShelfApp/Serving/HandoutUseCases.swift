import Exporting
import LibraryStore
import Model
import Reading
import Support
import TextTools

/// An item's files and its cover, for another device.
package struct HandoutUseCases {
    /// A cover that has yet to be drawn or fetched from the cache.
    package struct Cover {
        fileprivate let item: Item
        fileprivate let source: String
        fileprivate let width: Int

        /// Changes whenever the picture may.
        package var version: String { "\(source.prefix(32))-\(width)" }
    }

    /// In pixels. With only a few, most requests find theirs in the cache.
    private static let coverWidths: [Int] = [80, 160, 320, 640]

    let session: Session

    /// - Parameter width: Is raised to the next of `coverWidths`, or lowered to the last.
    package func cover(of id: Int, width: Int) throws -> Cover {
        let item: Item = try item(id, to: "show")
        func state(_ path: Path?) -> String {
            path?.status.map { "\(path?.text ?? "")\0\($0.size) \($0.modified)" } ?? ""
        }
        let files: [String] = item.files.map { "\(state($0.path)) \($0.pageCount ?? 0) \($0.hasCover)" }
        return Cover(
            item: item, source: Digest.of(([state(item.picture.path)] + files).joined(separator: "\0")),
            width: Self.coverWidths.first { $0 >= width } ?? Self.coverWidths.reduce(0, max))
    }

    /// Nil if the item has none that can be drawn.
    package func jpeg(of cover: Cover) throws -> [UInt8]? {
        guard session.reading.hasCover(cover.item) else { return nil }
        let cache: CoverCache = CoverCache(folder: session.folder)
        switch cache.entry(for: cover.source, width: cover.width) {
        case .picture(let bytes): return bytes
        case .absence: return nil
        case nil:
            let bytes: [UInt8]? = try session.bookOpener.thumbnail(of: cover.item, width: cover.width)
            // A library that cannot be written still has covers.
            try? cache.keep(bytes, for: cover.source, width: cover.width)
            return bytes
        }
    }

    /// Where the file is, and what to call a copy of it.
    /// - Parameter format: The name of a format, or a file's `Handout.ending`.
    package func file(of id: Int, format: String) throws -> (handout: Handout, path: Path, name: String) {
        let item: Item = try item(id, to: "download")
        let action: String = "download \(item.title.quoted)"
        let wanted: String = format.lowercased()
        guard let file = item.files.first(where: { $0.format.name == wanted || $0.ending == wanted }) else {
            let formats: String? = item.files.map(\.format.description).nonEmpty?.listed()
            throw Failure(
                .notFound, action, because: formats.map { "it has only \($0)" } ?? "it has no file",
                remedy: "`show \(id)` lists its files.")
        }
        let path: Path = try session.library.survivingCopy(of: file) ?? file.path
        guard path.exists else {
            throw Failure(
                .notFound, action, because: "its file is missing",
                remedy: "Mount its drive, or import the file from where it is now.")
        }
        return (Handout(file), path, item.name(forCopyOf: file))
    }

    private func item(_ id: Int, to verb: String) throws -> Item {
        guard let item = try session.library.items([id], withDetails: false).first else {
            throw Failure(
                .notFound, "\(verb) item \(id)", because: "there is no item with that id",
                remedy: "It may have been removed.")
        }
        return item
    }
}

/// How another device knows what a file is.
package struct Handout {
    private static let mediaTypes: [String: String] = [
        "pdf": "application/pdf", "epub": "application/epub+zip", "mobi": "application/x-mobipocket-ebook",
        "azw3": "application/x-mobi8-ebook", "fb2": "application/x-fictionbook+xml", "fb2.zip": "application/fb2+zip",
        "djvu": "image/vnd.djvu", "cbz": "application/vnd.comicbook+zip", "cbr": "application/vnd.comicbook-rar",
        "txt": "text/plain", "md": "text/markdown", "html": "text/html", "rtf": "application/rtf",
        "doc": "application/msword", "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "odt": "application/vnd.oasis.opendocument.text", "chm": "application/vnd.ms-htmlhelp",
        "zip": "application/zip", "mp3": "audio/mpeg", "flac": "audio/flac", "ogg": "audio/ogg", "oga": "audio/ogg",
        "opus": "audio/ogg", "m4a": "audio/mp4", "m4b": "audio/mp4", "aac": "audio/aac", "wav": "audio/wav",
    ]

    /// What its name has after the dot, such as `epub` or `fb2.zip`.
    package let ending: String
    package let mediaType: String

    package init(_ file: ItemFile) {
        ending = file.ending
        mediaType = Self.mediaTypes[ending] ?? Self.mediaTypes[file.format.name] ?? "application/octet-stream"
    }
}
