import LibraryStore
import Model
import Support

/// Does, on a thread of its own, what a device cannot wait for: it finds the books of the records that are waiting, also
/// those that arrive later, and saves what found the library busy. It works until it is dropped.
package final class SyncKeeper {
    /// What a search of the whole library looked for, and in which state of the library.
    private struct Search: Sendable {
        var documents: Set<String> = []
        var steps: String = ""
        var seconds: Double = 0
    }

    private struct Rounds {
        /// Looking again for the same documents may have only a tenth of the time.
        private static let restAfterSearch: Double = 9

        private var seenRevision: [Int] = []
        private var last: Search = Search()
        private var nextRepeat: Deadline = Deadline(in: 0)
        /// It takes seconds in a large library, which the records of known books must not wait for.
        private var running: Errand<Search?>?

        mutating func make(in session: Session) throws {
            if let outcome = running?.result {
                running = nil
                if case .success(let search?) = outcome {
                    last = search
                    nextRepeat = Deadline(in: search.seconds * Self.restAfterSearch)
                }
            }
            let library: Library = try session.library
            let revision: [Int] = try library.revision
            guard try revision != seenRevision || !library.catchUp() else { return }
            let steps: String = try library.stepRevision
            let unknown: [KeptRecord] = try session.syncing.settleKnown(library.waitingSyncRecords())
            let hasNew: Bool = unknown.contains { !last.documents.contains($0.record.document) }
            guard hasNew || (!unknown.isEmpty && steps != last.steps) else {
                seenRevision = revision
                return
            }
            guard running == nil, hasNew || nextRepeat.hasPassed else { return }
            running = try SyncKeeper.errand(in: session.folder) { session in
                let start: Double = Deadline.now
                guard try session.syncing.search(for: unknown) else { return nil }
                return Search(
                    documents: Set(unknown.map(\.record.document)), steps: steps, seconds: Deadline.now - start)
            }
        }
    }

    private static let interval: Double = 1

    private let thread: Errand<Void>

    package init(of folder: LibraryFolder) throws(Failure) {
        thread = try Self.errand(in: folder) { session in
            var rounds: Rounds = Rounds()
            while true {
                try Cancellation.sleep(seconds: Self.interval)
                if session.followRestore() { rounds = Rounds() }
                // The records stay, so the next round tries again. A device's own request meets the same fault, and tells.
                try? session.run(session.operation) { try rounds.make(in: session) }
            }
        }
    }

    private static func errand<Value: Sendable>(
        in folder: LibraryFolder, _ work: @escaping @Sendable (Session) throws -> Value
    )
        throws(Failure) -> Errand<Value>
    {
        try Errand {
            let session: Session = Session(folder: folder, sharesRows: false)
            defer { session.close() }
            let operation: Operation = Operation(cancellation: Cancellation.current ?? Cancellation()) { _ in }
            return try session.run(operation) { try work(session) }
        }
    }
}
