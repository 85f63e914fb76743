import Model
import Support

/// Keeps a library's page index open, and notices when its file has been deleted or made again.
package final class IndexAccess {
    private let folder: LibraryFolder
    private var open: PageIndex?

    package init(folder: LibraryFolder) { self.folder = folder }

    /// Nil if nothing has been indexed yet.
    package func existing() throws -> PageIndex? { folder.pageIndex.exists ? try opened() : nil }

    /// Runs `work` on the index. If that turns out damaged, it is started afresh and `work` runs again.
    package func repairing<Result>(onRepair: () -> Void, _ work: (PageIndex) throws -> Result) throws -> Result {
        do {
            return try work(opened())
        } catch let failure as Failure
            where failure.kind == .damaged && failure.action.contains(folder.pageIndex.description)
        {
            onRepair()
            try discard()
            return try work(opened())
        }
    }

    package func discard() throws {
        open = nil
        try PageIndex.delete(in: folder)
    }

    private func opened() throws -> PageIndex {
        if let open, !open.isDetached { return open }
        open = nil
        let index = try PageIndex(in: folder)
        open = index
        return index
    }
}
