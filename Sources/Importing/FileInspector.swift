import Documents
import Formats
import LibraryStore
import Model
import Support

/// Finds out what books' files are. One that the library knows and that has not changed is not read.
package final class FileInspector {
    package struct Finding {
        package var file: ItemFile
        package var title: String
        package let authors: [String]
    }

    /// To be remembered together with the books.
    package private(set) var stamps: [FileStamp] = []
    private let library: Library
    private let pool: DocumentPool

    package init(library: Library, pool: DocumentPool = DocumentPool()) {
        self.library = library
        self.pool = pool
    }

    /// One file that the user named, which is remembered at once.
    package func examine(_ path: Path) throws -> Finding {
        let path = path.absolute
        guard let finding = try examine([path], progress: { _ in })[path]?.get() else { throw Failure.cancelled }
        try library.remember(stamps)
        return finding
    }

    func examine(_ paths: [Path], progress: Progress.Handler) throws -> [Path: Result<Finding, Failure>] {
        var findings: [Path: Result<Finding, Failure>] = [:]
        var unknown: [Path] = []
        for path in paths.uniqued() {
            if let known = try recall(path) { findings[path] = .success(known) } else { unknown.append(path) }
        }
        let known = findings.count
        try pool.examine(unknown) { path, facts in
            progress(Progress("Reading PDFs", done: findings.count - known, of: unknown.count, detail: path.name))
            findings[path] = try Failure.catching { try finding(path, facts.get()) }
        }
        return findings
    }

    private func recall(_ path: Path) throws -> Finding? {
        guard let status = path.status, let hash = try library.knownHash(of: path, status: status),
            let book = try library.book(withHash: hash), var file = book.files.first(where: { $0.hash == hash })
        else { return nil }
        file.path = path
        return Finding(file: file, title: book.title, authors: book.creators)
    }

    private func finding(_ path: Path, _ facts: DocumentFacts) throws -> Finding {
        // Taken first: if the file changes while it is hashed, the stamp is stale and it is read again.
        let status = try path.requireStatus()
        let hash = try Digest.of(file: path)
        stamps.append(FileStamp(path: path, status: status, hash: hash))
        return Finding(
            file: ItemFile(path: path, format: facts.format, hash: hash, pageCount: facts.pageCount),
            title: facts.title,
            authors: AuthorNames.split(facts.authors))
    }
}
