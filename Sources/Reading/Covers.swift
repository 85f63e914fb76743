import Documents
import Model
import Support

/// The covers inside an item's files.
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
