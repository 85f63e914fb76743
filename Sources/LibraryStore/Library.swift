import Database
import Model
import Support
import TextTools

/// Everything that the user keeps, in one folder. Each thread opens its own.
package final class Library {
    package let folder: LibraryFolder
    let database: Connection
    let notice: (String) -> Void
    /// Items that the running change has taken out of the word index, to be put back when it ends.
    var itemsOutOfWordIndex: Set<Int> = []
    /// The words of items that it has added, which have yet to go in.
    var newWords: [Int: (words: ItemWords, lyrics: String?)] = [:]
    /// Whether the running change calls for a new `fileRevision`.
    var haveFilesChanged: Bool = false
    var recording: Recording?
    var joinedStep: JoinedStep?
    var lastStepBeforeOpening: Int = 0
    /// The steps that were made through this object.
    var ownSteps: Set<Int> = []
    var labelCache: LabelCache = LabelCache()
    /// How many items have each label, while the index that would tell is suspended.
    var labelUses: [Int: Int]?
    /// Whether the running change lets other writers go first.
    var isGivingWay: Bool = false

    private let file: LibraryFile
    /// Why nothing can be changed, if the disk is full or `database` is only an upgraded copy of the library.
    private var refusal: Failure?

    /// Opens the library, creating or upgrading it as needed.
    /// - Parameters:
    ///   - isCopy: Whether the original is elsewhere, so that an upgrade needs no backup.
    ///   - notice: Told when another process keeps this one waiting, or a backup fails.
    ///   - progress: Of an upgrade.
    package init(
        _ folder: LibraryFolder, migrations: [Migration] = Schema.migrations, isCopy: Bool = false,
        notice: @escaping (String) -> Void = { _ in }, progress: @escaping Progress.Handler = { _ in }
    ) throws {
        self.folder = folder
        self.notice = notice
        file = LibraryFile(folder: folder, migrations: migrations)
        let opened = try file.open(isCopy: isCopy, notice: notice, progress: progress)
        database = opened.database
        try defineQueryFunctions()
        if !database.isReadOnly { try refreshKeysIfStale() }
        refusal = opened.refusal
        lastStepBeforeOpening = try database.int("SELECT max(id) FROM undo_step") ?? 0
    }

    /// How long to wait for another process's write, in seconds.
    package var busyTimeout: Double {
        get { database.busyTimeout }
        set { database.busyTimeout = newValue }
    }

    package func count(of kinds: [Kind] = Kind.allCases) throws -> Int {
        try database.int("SELECT count(*) FROM item WHERE \(Self.condition(kinds: kinds))") ?? 0
    }

    package func isEmpty(of kinds: [Kind] = Kind.allCases) throws -> Bool {
        try database.int("SELECT 1 FROM item WHERE \(Self.condition(kinds: kinds)) LIMIT 1") == nil
    }

    package var highestID: Int {
        get throws { try database.int("SELECT max(id) FROM item") ?? 0 }
    }

    /// Differs from an earlier value if anyone has written to the library since.
    package var revision: [Int] {
        get throws { try database.revision }
    }

    /// Every query in `body` sees the library as it was at one moment.
    package func snapshot<Result>(_ body: () throws -> Result) throws -> Result { try database.snapshot(body) }

    /// A small fact that is no part of any item, and is not undone.
    package func state(_ key: String) throws -> String? {
        try database.text("SELECT value FROM state WHERE key = \(key)")
    }

    func setState(_ key: String, to value: String?) throws {
        try write {
            try database.run(
                value == nil
                    ? "DELETE FROM state WHERE key = \(key)"
                    : "INSERT OR REPLACE INTO state (key, value) VALUES (\(key), \(value))")
        }
    }

    /// The transaction of every change. It refuses one that would be lost, or that a newer Shelf has since made wrong.
    func write<Result>(_ body: () throws -> Result) throws -> Result {
        try checkIsWritable()
        if !database.isInTransaction { try database.checkIsInPlace() }
        let claim: Descriptor? = claimRightOfWay()
        defer { claim?.close() }
        return try database.transaction {
            try file.refuseIfNewer(database.int("PRAGMA user_version") ?? 0, at: database.path)
            return try body()
        }
    }

    package func limitCache(toMegabytes size: Int) throws {
        try database.execute(script: "PRAGMA cache_size = \(-1000 * size)")
    }

    /// For a change that writes all over the indexes, which are far quicker while they fit in memory.
    func withLargeCache<Result>(_ body: () throws -> Result) throws -> Result {
        try database.withCache(ofKilobytes: 110_000, body)
    }

    /// For reading many pages once each, where using the same memory again is quicker than getting more.
    func withSmallCache<Result>(_ body: () throws -> Result) throws -> Result {
        try database.withCache(ofKilobytes: 3000, body)
    }

    /// As `write`, but it does nothing if another process is in a long write, or has replaced the file.
    /// Returns whether it ran.
    func writeIfFree(waiting: Bool = true, _ body: () throws -> Void) throws -> Bool {
        try checkIsWritable()
        return try database.isInPlace && database.transactionIfFree(within: waiting ? 0.05 : 0) { try write(body) }
    }

    /// Whether it was opened for reading only because the disk was full. It should be opened again later.
    package var awaitsRoom: Bool { refusal?.kind == .storage && folder.isWritable }

    var canBeChanged: Bool { refusal == nil && !database.isReadOnly }

    package func checkIsWritable() throws(Failure) {
        if let refusal { throw refusal }
    }

    /// Throws the damage that kept the library from being upgraded, if there was any.
    func checkWasSound() throws(Failure) {
        if let refusal, refusal.kind == .damaged { throw refusal }
    }

    static func condition(kinds: [Kind]) -> SQL {
        kinds.count == Kind.allCases.count ? "1" : .any(kinds.map { "item.kind = \($0.rawValue)" })
    }
}
