/// Finds the files in folders, once each, in a steady order.
package struct FolderWalk {
    package private(set) var files: [Path] = []
    /// Of each of `files`.
    package private(set) var statuses: [FileStatus] = []
    package private(set) var unreadable: [(folder: Path, failure: Failure)] = []
    private var visited: Set<FileStatus.Identity> = []

    private let standIn: (Path) -> Path?

    /// - Parameters:
    ///   - excluded: A folder to stay out of.
    ///   - standIn: The one file that stands for a whole folder, if there is one.
    package init(excluding excluded: Path? = nil, standIn: @escaping (Path) -> Path? = { _ in nil }) {
        self.standIn = standIn
        if let identity = excluded?.status?.identity { visited.insert(identity) }
    }

    package func hasVisited(_ folder: Path) -> Bool { folder.status.map { visited.contains($0.identity) } ?? false }

    /// Passes quietly over hidden names, broken links and link loops.
    package mutating func enter(_ folder: Path, depth: Int = 0) throws(Failure) {
        try Cancellation.check()
        guard let identity = folder.status?.identity, visited.insert(identity).inserted || depth == 0 else { return }
        if let file = standIn(folder), let status = file.status { return add(file, status) }
        let children: [Path]
        do throws(Failure) {
            guard depth <= SizeLimit.nesting else {
                throw Failure(
                    .limit, "read \(folder)", because: "it is more than \(SizeLimit.nesting) folders deep, the limit",
                    remedy: "Import that folder by its own name.")
            }
            children = try folder.children()
        } catch {
            return unreadable.append((folder, error))
        }
        for child in children where child.name.utf8.first != UInt8(ascii: ".") && child.name != "__MACOSX" {
            guard let status = child.status else { continue }
            switch status.kind {
            case .folder: try enter(child, depth: depth + 1)
            case .file: add(child, status)
            case .other: break
            }
        }
    }

    private mutating func add(_ file: Path, _ status: FileStatus) {
        files.append(file)
        statuses.append(status)
    }
}
