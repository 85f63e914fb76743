import Glibc
import Model
import Support

/// A file is in `files/` before an item names it. In between it looks like a stray, so whoever adds files holds a
/// shared lock on the library's folder, and whoever tidies needs that lock alone.
extension FileStore {
    /// Held until it is closed.
    package func claim() throws -> Descriptor {
        let lock = try Descriptor(folder.path, flags: O_RDONLY)
        let deadline = Deadline(in: Self.longestWaitForTidying)
        // Some network drives have no locks at all.
        while !lock.shareLockIfFree() && errno == EWOULDBLOCK && !deadline.hasPassed {
            try Cancellation.sleep(seconds: 0.02)
        }
        return lock
    }

    private static let longestWaitForTidying: Double = 60
}

extension Library {
    /// - Parameter keepingUnnamed: False to delete the new files that no item names when `work` ends or fails.
    package func addingFiles<Result>(keepingUnnamed: Bool, _ work: () throws -> Result) throws -> Result {
        let store = FileStore(folder: folder)
        let claim = try store.claim()
        let before = keepingUnnamed ? nil : Set(try store.files())
        defer {
            claim.close()
            // What cannot be deleted now is left for `doctor`.
            if let before { try? Cancellation.shielding { try deleteUnnamedFiles(except: before) } }
        }
        return try work()
    }

    package func unlessFilesAreBeingAdded(_ tidy: () throws -> Void) throws {
        let lock = try Descriptor(folder.path, flags: O_RDONLY)
        defer { lock.close() }
        if lock.lockIfFree() { try tidy() }
    }

    private func deleteUnnamedFiles(except old: Set<Path>) throws {
        try unlessFilesAreBeingAdded {
            let named = Set(try ownFileNames())
            let unnamed = try FileStore(folder: folder).files().filter { !old.contains($0) && !named.contains($0.name) }
            guard !unnamed.isEmpty else { return }
            let undoable = try undoableOwnFiles()
            for file in unnamed where !undoable.contains(file.name) { try file.remove() }
        }
    }
}
