import Glibc
import Model
import Support

/// Shelf's own copies, in `files/`. They are named by their content, so equal names never collide.
package struct FileStore {
    let folder: LibraryFolder

    package init(folder: LibraryFolder) { self.folder = folder }

    package func path(hash: String, fileExtension: String) -> Path {
        folder.files.appending("\(hash).\(fileExtension)")
    }

    /// For a download, which is on the same disk.
    package func moveIn(_ download: Path, hash: String, fileExtension: String) throws -> Path {
        let file = path(hash: hash, fileExtension: fileExtension)
        try folder.files.createFolder()
        try Descriptor(download, flags: O_RDONLY).synchronize()
        try download.move(to: file)
        return file
    }

    /// Copies the file in, unless it is there already.
    package func keepCopy(of original: Path, hash: String, fileExtension: String) throws -> Path {
        let copy = path(hash: hash, fileExtension: fileExtension)
        guard copy.status?.size != (try original.requireStatus().size) else { return copy }
        try folder.files.createFolder()
        // Under another name until it is known to hold what its name will say.
        let draft = copy.temporarySibling
        defer { try? draft.remove() }
        try original.copyAtomically(to: draft)
        guard try Digest.of(file: draft) == hash else { throw Failure.changedWhileRead(original) }
        try draft.move(to: copy)
        return copy
    }
}

extension Failure {
    package static func changedWhileRead(_ file: Path) -> Failure {
        Failure(
            .file, "import \(file)", because: "it changed while it was being read",
            remedy: "Import it again once it has been written whole.")
    }
}
