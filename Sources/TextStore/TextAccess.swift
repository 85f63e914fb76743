import Database
import Model
import Support

/// Keeps a library's text store open, and notices when its file has been deleted or made again.
package final class TextAccess {
    private let folder: LibraryFolder
    private var open: TextStore?

    package init(folder: LibraryFolder) { self.folder = folder }

    /// Nil if nothing has been extracted yet.
    package func existing() throws -> TextStore? {
        folder.pageText.exists || folder.pageIndex.exists ? try opened() : nil
    }

    package func opened() throws -> TextStore {
        if let open, !open.isDetached { return open }
        open = nil
        let store = try TextStore(in: folder)
        open = store
        return store
    }

    package func discard() throws {
        open = nil
        try RebuildableFile.delete(folder.pageText)
    }
}
