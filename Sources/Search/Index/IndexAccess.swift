import Database
import Model
import Support
import TextStore

/// Keeps a library's page index open, and notices when its file has been deleted or made again.
package final class IndexAccess {
    package let text: TextAccess
    private let folder: LibraryFolder
    private let progress: Progress.Handler
    private var open: PageIndex?

    package init(folder: LibraryFolder, progress: @escaping Progress.Handler = { _ in }) {
        self.folder = folder
        self.progress = progress
        text = TextAccess(folder: folder, progress: progress)
    }

    /// Nil if nothing has been indexed yet.
    package func existing() throws -> PageIndex? { folder.pageIndex.exists ? try opened() : nil }

    /// Runs `work` on the index. If the words or the text turn out damaged, they are started afresh and `work` runs
    /// again.
    package func repairing<Result>(onRepair: () -> Void = {}, _ work: (PageIndex) throws -> Result) throws -> Result {
        var damaged: Set<Path> = []
        while true {
            do {
                return try work(opened())
            } catch let failure as Failure {
                let failure = try diagnosed(failure)
                guard let file = [folder.pageIndex, folder.pageText].first(where: failure.isDamage(to:)),
                    damaged.insert(file).inserted
                else { throw failure }
                if damaged.count == 1 { onRepair() }
                try discard(after: failure)
            }
        }
    }

    /// The failure, which is no longer one of damage if mending it would cost text that is sound.
    package func diagnosed(_ failure: Failure) throws -> Failure {
        // The words of a combined index cannot go while its text has nowhere else to be.
        if failure.isDamage(to: folder.pageIndex), let refusal = (try? text.existing())?.refusal { return refusal }
        guard failure.isDamage(to: folder.pageText), try !TextStore.isCorrupt(in: folder) else { return failure }
        return Failure(
            .storage, failure.action, because: failure.reason,
            remedy:
                "The stored text is sound, and was kept. If this happens again, `index --rebuild` reads every book anew."
        )
    }

    /// The text is kept, unless the damage is to it.
    /// - Parameter damage: As `diagnosed` gave it.
    package func discard(after damage: Failure) throws {
        if damage.isDamage(to: folder.pageText) { try discard() } else { try discardWords() }
    }

    /// Both the words and the text.
    package func discard() throws {
        try discardWords()
        try text.discard()
    }

    private func discardWords() throws {
        open = nil
        try RebuildableFile.delete(folder.pageIndex)
    }

    /// Creates it if there is none.
    package func opened() throws -> PageIndex {
        if let open, !open.isDetached { return open }
        open = nil
        let index = try PageIndex(in: folder, of: text.opened(), progress: progress)
        open = index
        return index
    }
}
