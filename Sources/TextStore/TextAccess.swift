import Database
import Model
import Support

/// Keeps a library's text store open, and notices when its file has been deleted or made again.
package final class TextAccess {
    private let folder: LibraryFolder
    private let progress: Progress.Handler
    private var open: TextStore?

    /// - Parameter progress: Of taking over the text of a combined index.
    package init(folder: LibraryFolder, progress: @escaping Progress.Handler = { _ in }) {
        self.folder = folder
        self.progress = progress
    }

    /// Nil if nothing has been extracted yet.
    package func existing() throws -> TextStore? {
        folder.pageText.exists || folder.pageIndex.exists ? try opened() : nil
    }

    package func opened() throws -> TextStore {
        if let open, !open.isDetached { return open }
        open = nil
        let store = try TextStore(in: folder, progress: progress)
        open = store
        return store
    }

    package func discard() throws {
        open = nil
        try RebuildableFile.delete(folder.pageText)
    }
}
