import Glibc
import Model
import Support

/// The hashes of what `export` has written, so that a watched folder does not take it for news.
///
/// It is a file of its own, since an export neither waits for the database nor changes it.
package struct ExportLog {
    private let file: Path
    private var hashes: Set<String>

    package init(of folder: LibraryFolder) {
        file = folder.cache.appending("exports")
        let lines: [UInt8] = (try? file.read(limit: .list)) ?? []
        hashes = Set(lines.split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) })
    }

    package func has(_ path: Path) -> Bool {
        !hashes.isEmpty && (try? Digest.of(file: path)).map(hashes.contains) == true
    }

    /// A library that cannot be written can still be exported, and watches nothing.
    package mutating func note(_ path: Path) {
        guard path.status?.kind == .file, let hash = try? Digest.of(file: path), hashes.insert(hash).inserted else {
            return
        }
        try? file.parent.createFolder()
        try? Descriptor(file, flags: O_WRONLY | O_CREAT | O_APPEND).write(Array((hash + "\n").utf8))
    }
}
