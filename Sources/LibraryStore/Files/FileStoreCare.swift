import Model
import Support

/// Checking Shelf's own copies, and finding them again.
extension FileStore {
    /// Where `doctor --fix` puts files that nothing names, instead of deleting them.
    package var strays: Path { folder.backups.appending("strays") }

    package static func isNamedByContent(_ file: Path) -> Bool {
        Digest.isWellFormed(file.stem)
    }

    /// Without those that are still being written.
    package func files() throws -> [Path] {
        folder.files.exists ? try folder.files.children().filter { !$0.isTemporary && $0.status?.kind == .file } : []
    }

    /// Whether the file is there and holds what its name says.
    package func isSound(_ file: Path) throws -> Bool {
        try file.exists && (!Self.isNamedByContent(file) || Digest.of(file: file) == file.stem)
    }

    package func putBack(_ file: Path) throws {
        try folder.files.createFolder()
        try file.copyAtomically(to: folder.files.appending(file.name))
    }

    /// Makes sure that a file is in `files/`, if any backup has it. Returns whether it is.
    package func recover(_ name: String, evenIfPresent: Bool = false) throws -> Bool {
        if !evenIfPresent && folder.files.appending(name).exists { return true }
        let places = [strays] + ((try? folder.backups.children()) ?? []).reversed().map { LibraryFolder($0).files }
        guard let found = try places.map({ $0.appending(name) }).first(where: isSound) else { return false }
        try putBack(found)
        return true
    }
}
