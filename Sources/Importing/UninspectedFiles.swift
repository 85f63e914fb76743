import Documents
import LibraryStore
import Model
import Support

/// Files that a list named when Shelf could not read their format, or while their drive was away.
package struct UninspectedFiles {
    /// Stands in a stamp for a file that could not be read, so that it is not tried again until it changes.
    private static let noHash: String = ""

    private let library: Library

    package init(library: Library) { self.library = library }

    /// The book with those of its files inspected. Opening one that is damaged says what is wrong with it.
    package func inspect(of book: Item) throws -> Item {
        guard book.files.contains(where: { $0.hash == nil }) else { return book }
        _ = try inspect(book.files.map { (book.id, $0) }, progress: { _ in })
        return try library.existingItem(book.id)
    }

    func inspect(_ files: [(id: Int, file: ItemFile)], progress: Progress.Handler) throws -> [Problem] {
        let waiting = try files.filter(isWaiting)
        guard !waiting.isEmpty else { return [] }
        let inspector = FileInspector(library: library)
        let findings = try inspector.examine(waiting.map(\.file.path), progress: progress)
        var inspected: [(id: Int, file: ItemFile)] = []
        var failed: [FileStamp] = []
        var problems: [Problem] = []
        for (id, file) in waiting {
            switch findings[file.path] {
            case .success(let finding): inspected.append((id, finding.file))
            case .failure(let failure):
                problems.append(Problem(source: file.path.description, failure))
                if failure.kind != .file, let status = file.path.status {
                    failed.append(FileStamp(path: file.path, status: status, hash: Self.noHash))
                }
            case nil: break
            }
        }
        try library.remember(inspector.stamps + failed)
        try library.complete(inspected)
        return problems
    }

    private func isWaiting(id: Int, file: ItemFile) throws -> Bool {
        guard file.hash == nil, DocumentFormats.canRead(file.format), let status = file.path.status,
            try library.knownHash(of: file.path, status: status) != Self.noHash
        else { return false }
        // A feed's link to a page or a text is no book.
        return try !file.format.isDocument
            || library.origins(of: id).contains { $0.origin.source == CalibreLibrary.source }
    }
}
