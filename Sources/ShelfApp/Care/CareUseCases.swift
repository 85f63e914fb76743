import LibraryStore
import Maintenance
import Model
import Support

package struct RestoreResult {
    package let itemCount: Int
    /// Where the state before was saved, unless the library was new.
    package let previous: Path?
    /// Downloaded files that no backup has.
    package let missingCount: Int
}

package struct Checkup {
    package let findings: [Finding]

    /// What is still wrong.
    package var faultCount: Int { findings.count { !$0.isFixed && !$0.isOnlyNoted } }
}

/// Backups, checks, exports and settings.
package struct CareUseCases {
    let session: Session

    /// - Parameter destination: By default, a new folder in the library's own `backups`.
    package func backUp(to destination: Path?) throws -> Snapshot {
        let library = try session.library
        return try session.operation.withProgress {
            try Backups(of: session.folder, progress: $0).make(of: library, at: destination)
        }
    }

    package func restore(from source: Path) throws -> RestoreResult {
        session.watcher?.stop()
        let restoration = try session.operation.withProgress {
            try Backups(of: session.folder, progress: $0).restore(from: source)
        }
        session.reopenLibrary()
        session.scans.updateIndex()
        return RestoreResult(
            itemCount: try session.library.count(), previous: restoration.previous,
            missingCount: restoration.missingCount)
    }

    package func check(fixing: Bool) throws -> Checkup {
        session.watcher?.stop()
        return try session.operation.withProgress { progress in
            let care = DerivedDataCare(index: session.index, progress: progress)
            var doctor = Doctor(of: session.folder, derivedData: care, fixes: fixing, progress: progress)
            return Checkup(findings: try doctor.examine { session.operation.report(.hint($0)) })
        }
    }

    package func statistics() throws -> Statistics {
        try Statistics(of: session.library, index: try? session.index.existing())
    }
}
