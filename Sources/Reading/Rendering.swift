import Formats
import Support
import TextTools

extension OpenBook {
    package static let resolutions: ClosedRange<Int> = 10...2400

    /// Writes PNG files and returns their paths. Unless `overwrites`, nothing is written if any of them exists.
    /// - Parameter output: A `.png` file for one page, or a folder.
    package func render(
        _ pages: ClosedRange<Int>, to output: Path, dpi: Int, overwrites: Bool, progress: Progress.Handler = { _ in }
    ) throws -> [Path] {
        let files = try files(for: pages, in: output.absolute)
        if !overwrites, let taken = files.first(where: \.exists) { throw Failure.exists(taken) }
        try files.first?.parent.createFolder()
        for (page, file) in zip(pages, files) {
            progress(Progress("Rendering", done: page - pages.lowerBound, of: pages.count))
            try reader.render(page: page, of: source, dpi: dpi, to: file)
        }
        return files
    }

    private func files(for pages: ClosedRange<Int>, in output: Path) throws(Failure) -> [Path] {
        guard output.fileExtension == "png", !output.isFolder else {
            let stem = Words.of(item.title).joined(separator: "-").fileName.nonEmpty ?? "book-\(item.id)"
            return pages.map { output.appending("\(stem)-p\($0.zeroPadded(to: String(pageCount).count)).png") }
        }
        guard pages.count == 1 else {
            throw Failure(
                .usage, "write \(pages.count) pages to \(output.name)", because: "a PNG file holds one page",
                remedy: "Give --output a folder.")
        }
        return [output]
    }
}

extension OpenBook {
    /// Hands `use` a PNG of the page, which lasts only as long as that call.
    package func withPicture(ofPage page: Int, width: Int, _ use: (Path) throws -> Void) throws {
        try withScratchFile("page.png") { file in
            try reader.render(page: page, of: source, width: width, to: file)
            try use(file)
        }
    }

    /// The same for the picture that a block names.
    package func withPicture(named resource: String, _ use: (Path) throws -> Void) throws {
        guard let bytes = try reader.resource(named: resource, of: source) else {
            throw Failure(
                .notFound, "show the picture", because: "it is a drawing, or is missing from the book",
                remedy: "`open \(item.id)` opens the book in another program.")
        }
        let picture = try PictureFile(checking: bytes, name: "in \(item.title.quoted)")
        try withScratchFile("picture." + picture.fileExtension) { file in
            try file.replaceQuickly(with: bytes)
            try use(file)
        }
    }

    private func withScratchFile(_ name: String, _ use: (Path) throws -> Void) throws {
        let folder = Path(Environment["TMPDIR"] ?? "/tmp").appending("shelf-" + String.randomHex(bytes: 8))
        try folder.createFolder(permissions: 0o700)
        defer { try? folder.remove() }
        try use(folder.appending(name))
    }
}
