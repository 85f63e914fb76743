import Database
import Model
import Support

/// Once a day, if there is anything to keep. A copy that cannot be written stops no change, but damage does.
extension Library {
    private static let dailyBackupCount: Int = 7

    func backUpForToday() throws { try finish(startBackupForToday()) }

    /// Nil if none is due. It has a connection of its own, so it sees nothing of a change that is not yet committed.
    func startBackupForToday() throws -> Errand<Void>? {
        let file = folder.backups.appending("daily-\(Timestamp.now.day).sqlite")
        guard folder.isWritable, !database.isInTransaction, !file.exists, try !isEmpty() else { return nil }
        try checkWasSound()
        return try Errand { [original = database.path, subject = database.subject] in
            try file.parent.createFolder()
            try Self.saveSoundCopy(of: Connection(original, access: .readOnly, subject: subject), to: file)
            let dailies = try file.parent.children().filter {
                $0.name.hasPrefix("daily-") && $0.fileExtension == "sqlite"
            }
            for old in dailies.filter({ $0 != file }).dropLast(Self.dailyBackupCount - 1) { try old.remove() }
        }
    }

    func finish(_ backup: Errand<Void>?) throws {
        guard case .failure(let failure) = try backup?.wait() else { return }
        if failure.kind == .damaged || failure.kind == .cancelled { throw failure }
        notice("Today's backup could not be made: \(failure.reason). `backup PATH` makes one elsewhere.")
    }
}
