import Model
import Support

/// Small covers in `cache/covers`, named by what they were made from. An empty file says that there is none.
///
/// The names are spread over 256 folders, each with its share of the room, so making room reads only one of them.
struct CoverCache {
    enum Entry: Equatable {
        case picture([UInt8])
        case absence
    }

    /// What kept a cover from being drawn may have passed.
    private static let absenceSeconds: Int = 86_400
    private static let blockSize: Int = 4096

    let folder: LibraryFolder
    var bytesPerFolder: Int = 1 << 20

    /// - Parameter source: A digest.
    func entry(for source: String, width: Int) -> Entry? {
        if let bytes = try? file(source, "\(width).jpg").read(limit: .picture), bytes.suffix(2) == [0xFF, 0xD9] {
            return .picture(bytes)
        }
        guard let noted = file(source, "none").status?.modified else { return nil }
        return Timestamp.now.seconds - noted / 1_000_000_000 < Self.absenceSeconds ? .absence : nil
    }

    /// Nil for an item that has none. The oldest of its neighbours make room.
    func keep(_ picture: [UInt8]?, for source: String, width: Int) throws {
        let new: Path = file(source, picture == nil ? "none" : "\(width).jpg")
        try new.parent.createFolder()
        try new.replaceQuickly(with: picture ?? [])
        let kept: [(path: Path, status: FileStatus)] = try new.parent.children().compactMap { path in
            path.status.map { (path, $0) }
        }
        var used: Int = 0
        for (path, status) in kept.sorted(by: { $0.status.modified > $1.status.modified }) {
            used += max(status.size, Self.blockSize)
            if used > bytesPerFolder && path != new { try path.remove() }
        }
    }

    private func file(_ source: String, _ ending: String) -> Path {
        folder.cache.appending("covers/\(source.prefix(2))/\(source.dropFirst(2).prefix(30)).\(ending)")
    }
}
