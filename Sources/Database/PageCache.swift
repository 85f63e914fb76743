import CSQLite

/// How many of the file's pages stay in memory. The file is never mapped instead: a mapping that another program cuts
/// short kills the process, where a read only fails.
extension Connection {
    private static let leastKilobytes: Int = 2000

    /// For work that jumps about in the file, which is far quicker while the pages fit in memory.
    package func withCache<Result>(ofKilobytes size: Int, _ body: () throws -> Result) throws -> Result {
        guard let usual = try int("PRAGMA cache_size") else { return try body() }
        try execute(script: "PRAGMA cache_size = \(-size)")
        defer { try? execute(script: "PRAGMA cache_size = \(usual)") }
        return try body()
    }

    /// For work that reads tables in their order, and so needs no page twice. Fresh memory for a page costs more than
    /// reading it, so the cache is kept at the size that it has reached.
    package func inOnePass<Result>(_ body: () throws -> Result) throws -> Result {
        // A write would have to spill its changed pages.
        guard sqlite3_txn_state(handle, nil) != SQLITE_TXN_WRITE else { return try body() }
        var used: Int32 = 0
        var highest: Int32 = 0
        sqlite3_db_status(handle, SQLITE_DBSTATUS_CACHE_USED, &used, &highest, 0)
        return try withCache(ofKilobytes: max(Self.leastKilobytes, Int(used) / 1024), body)
    }
}
