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
        try original.copyAtomically(to: copy)
        return copy
    }
}
