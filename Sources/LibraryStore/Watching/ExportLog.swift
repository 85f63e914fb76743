import Glibc
import Model
import Support

/// The hashes of what `export` has written, so that a watched folder does not take it for news.
///
/// It is a file of its own, since an export neither waits for the database nor changes it.
package struct ExportLog {
    private let file: Path
    /// That of a book's notes has its size after it.
    private var hashes: Set<String>
    private let sizesOfNotes: Set<Int>

    package init(of folder: LibraryFolder) {
        file = folder.cache.appending("exports")
        let lines: [UInt8] = (try? file.read(limit: .list)) ?? []
        hashes = Set(lines.split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) })
        sizesOfNotes = Set(hashes.compactMap { $0.split(separator: " ")[safe: 1].flatMap { Int($0) } })
    }

    package func has(_ path: Path) -> Bool {
        !hashes.isEmpty && (try? Digest.of(file: path)).map(hashes.contains) == true
    }

    /// Whether it is a book's notes in Markdown, or a PDF with them. Other files are told by their size, and not read.
    package func hasNotes(_ path: Path) -> Bool {
        guard !sizesOfNotes.isEmpty, let size = path.status?.size, sizesOfNotes.contains(size) else { return false }
        return (try? Digest.of(file: path)).map { hashes.contains("\($0) \(size)") } == true
    }

    package mutating func note(_ path: Path) {
        if path.status?.kind == .file, let hash = try? Digest.of(file: path) { add(hash) }
    }

    /// To be called before the file appears, since it looks like a book.
    package mutating func note(notes hash: String, size: Int) { add("\(hash) \(size)") }

    /// A library that cannot be written can still be exported, and watches nothing.
    private mutating func add(_ hash: String) {
        guard hashes.insert(hash).inserted else { return }
        try? file.parent.createFolder()
        try? Descriptor(file, flags: O_WRONLY | O_CREAT | O_APPEND).write(Array((hash + "\n").utf8))
    }
}
