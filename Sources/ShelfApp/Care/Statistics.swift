import LibraryStore
import Model
import Search
import Support

/// How much a library holds.
package struct Statistics {
    /// In the order in which they are shown. The names are JSON keys.
    package let counts: [(name: String, value: Int)]
    /// In bytes.
    package let sizes: [(name: String, value: Int)]
    package let folder: Path
    package let read: ReadingRecord

    init(of library: Library, index: PageIndex?) throws {
        let files = try library.bookFiles().map(\.file).uniqued(by: \.hash)
        let documents = (try? index?.documents()) ?? [:]
        let indexed = files.filter { documents[$0.hash ?? ""]?.isComplete == true }
        counts =
            try Kind.allCases.map { ($0.plural, try library.count(of: [$0])) } + [
                ("favourites", library.ids(matching: Query("is:favourite")).count),
                ("tags", library.labels(.tag).count),
                ("authors", library.labels(.author).count), ("artists", library.labels(.artist).count),
                ("pages", files.reduce(0) { $0 + ($1.pageCount ?? 0) }),
                ("indexed_pages", indexed.reduce(0) { $0 + ($1.pageCount ?? 0) }),
                ("bookmarks", library.annotationCount(.bookmark)), ("highlights", library.annotationCount(.highlight)),
                ("heard", library.heardCount()),
            ]
        read = try library.readingRecord()
        let folder = library.folder
        self.folder = folder.path
        sizes = [
            ("library", Self.size(ofDatabase: folder.catalogue)),
            ("index", Self.size(ofDatabase: folder.pageIndex) + Self.size(ofDatabase: folder.pageText)),
            ("files", Self.size(of: folder.files)), ("backups", Self.size(of: folder.backups)),
            ("cache", Self.size(of: folder.cache)),
        ]
    }

    private static func size(ofDatabase file: Path) -> Int {
        (file.status?.size ?? 0) + (file.suffixed("-wal").status?.size ?? 0)
    }

    private static func size(of folder: Path) -> Int {
        var walk = FolderWalk()
        try? walk.enter(folder)
        return walk.files.reduce(0) { $0 + ($1.status?.size ?? 0) }
    }
}
