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
    var unindexed: Set<Int> = []

    var labelCache: LabelCache = LabelCache()

    /// Opens the library, creating or upgrading it as needed.
    /// - Parameter notice: Told when another process keeps this one waiting, or a backup fails.
    package init(
        _ folder: LibraryFolder, migrations: [Migration] = Schema.migrations,
        notice: @escaping (String) -> Void = { _ in }
    ) throws {
        self.folder = folder
        self.notice = notice
        database = try LibraryFile(folder: folder, migrations: migrations).open(notice: notice)
        if folder.isWritable { try refreshKeysIfStale() }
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

    /// Every query in `body` sees the library as it was at one moment.
    package func snapshot<Result>(_ body: () throws -> Result) throws -> Result { try database.snapshot(body) }

    /// A small fact that is no part of any item, and is not undone.
    package func state(_ key: String) throws -> String? {
        try database.text("SELECT value FROM state WHERE key = \(key)")
    }

    package func setState(_ key: String, to value: String?) throws {
        try database.run(
            value == nil
                ? "DELETE FROM state WHERE key = \(key)" : "INSERT OR REPLACE INTO state VALUES (\(key), \(value))")
    }

    static func condition(kinds: [Kind]) -> SQL {
        kinds.count == Kind.allCases.count ? "1" : .any(kinds.map { "item.kind = \($0.rawValue)" })
    }
}
