import Support

/// Where a library keeps what.
package struct LibraryFolder: Sendable {
    package let path: Path

    package init(_ path: Path) { self.path = path.absolute }

    /// `SHELF_LIBRARY`, or else `shelf` in the user's data folder.
    package static var standard: LibraryFolder {
        if let chosen = Environment["SHELF_LIBRARY"] { return LibraryFolder(Path(chosen)) }
        let data = Environment["XDG_DATA_HOME"].map { Path($0) }.flatMap { $0.isAbsolute ? $0 : nil }
        return LibraryFolder((data ?? Path.home.appending(".local/share")).appending("shelf"))
    }

    package var catalogue: Path { path.appending("library.sqlite") }
    /// The text of every page, as it was extracted.
    package var pageText: Path { path.appending("text.sqlite") }
    /// The words of `pageText`.
    package var pageIndex: Path { path.appending("pages.sqlite") }
    package var files: Path { path.appending("files") }
    package var backups: Path { path.appending("backups") }
    package var cache: Path { path.appending("cache") }
    /// Downloads that are not whole yet.
    package var downloads: Path { cache.appending("downloads") }
    /// Small changes that found the library busy.
    package var pending: Path { path.appending("pending") }
    package var settings: Path { path.appending("settings.json") }
    package var history: Path { path.appending("history") }

    package var isWritable: Bool { path.isWritable && (catalogue.isWritable || !catalogue.exists) }

    /// Whether the file is Shelf's own copy, as opposed to one of the user's.
    package func owns(_ file: Path) -> Bool { file.relative(to: files) != nil }

    /// Shelf's own files are stored by a relative path, so that the whole folder can move.
    package func stored(_ file: Path) -> String { (owns(file) ? file.relative(to: path) ?? file : file).text }

    package func path(stored text: String) -> Path { text.utf8.first == 0x2F ? Path(text) : path.appending(text) }
}
