import CSQLite
import Support

/// An open SQLite file. Not `Sendable`: it has one user at a time.
///
///     let titles = try connection.rows("SELECT title FROM item WHERE kind = \(kind)") { $0.text(0) }
package final class Connection {
    package enum Access {
        case create, readOnly
        /// For a file that nothing can be writing, such as one on a read-only disk. Nothing is made beside it.
        case frozen
        /// An empty database that vanishes when it is closed. The path only names it in messages.
        case temporary

        /// For a file that this process may not write. Its log, if it has one, holds its latest changes.
        package static func reading(_ file: Path) -> Access { file.hasLoggedChanges ? .readOnly : .frozen }
    }

    /// What the file is to the user, for messages.
    package struct Subject: Sendable {
        let name: String
        let remedyForDamage: String

        package init(_ name: String, ifDamaged remedy: String) {
            self.name = name
            remedyForDamage = remedy
        }
    }

    private static let cachedStatementLimit: Int = 200
    private static let setUp: Int32 = shelf_stop_counting_memory()

    package let path: Path
    /// Called once when another process has kept this one waiting for a while.
    package var onWait: () -> Void = {}
    /// How long to wait for another process's write, in seconds.
    package var busyTimeout: Double = 600

    let handle: OpaquePointer
    package let subject: Subject
    /// Said in place of "it is read-only", when that is not the cause.
    var refusal: Failure?
    private var statements: [String: Statement] = [:]
    /// Rollbacks and restores, which SQLite's own counters miss.
    var upheavals: Int = 0
    var postingReader: PostingReader?
    private var waitingSince: Double = 0
    private var hasAnnouncedWait: Bool = false

    package init(_ path: Path, access: Access, subject: Subject) throws(Failure) {
        // As an address, because only that form takes options. Every byte is escaped, so no name is misread.
        let escaped = path.absolute.bytes.map { "%" + String(hex: [$0]) }.joined()
        let address = access == .temporary ? "" : "file:" + escaped + (access == .frozen ? "?immutable=1" : "")
        let isWritable = access == .create || access == .temporary
        let mode: Int32 = isWritable ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY
        _ = Self.setUp
        var opened: OpaquePointer?
        let code = sqlite3_open_v2(address, &opened, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil)
        guard code == SQLITE_OK, let opened else {
            defer { sqlite3_close_v2(opened) }
            throw Failure(sqlite: code, handle: opened, path: path, subject: subject)
        }
        handle = opened
        self.path = path
        self.subject = subject
        _ = shelf_set_option(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0)
        sqlite3_progress_handler(handle, 20_000, { _ in Cancellation.isRequested ? 1 : 0 }, nil)
        sqlite3_busy_handler(
            handle,
            { context, attempts in
                context.map { Unmanaged<Connection>.fromOpaque($0).takeUnretainedValue().wait(attempts) } == true
                    ? 1 : 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit {
        statements = [:]
        sqlite3_busy_handler(handle, nil, nil)
        sqlite3_close_v2(handle)
    }

    package var isReadOnly: Bool { sqlite3_db_readonly(handle, "main") == 1 }
    package var lastInsertedID: Int { Int(sqlite3_last_insert_rowid(handle)) }
    package var changedRowCount: Int { Int(sqlite3_changes(handle)) }
    package var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

    /// Differs from an earlier value if anything has been written or rolled back since, by any connection.
    package var revision: [Int] {
        get throws { [try int("PRAGMA data_version") ?? 0, Int(sqlite3_total_changes(handle)), upheavals] }
    }

    /// Any number of statements, written out in the source.
    package func execute(script: String) throws(Failure) { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

    package func run(_ sql: SQL) throws { try forEach(sql) { _ in } }

    /// A statement with two parameters, for each pair. For very many it is quicker than making an `SQL` of each.
    package func run(_ text: StaticString, forEach pairs: [(String, String)]) throws {
        let statement = try idleStatement(for: text.description)
        defer { statement.reset() }
        var values: [SQL.Value] = [.null, .null]
        for (first, second) in pairs {
            values[0] = .text(first)
            values[1] = .text(second)
            try check(statement.bind(values))
            if case let code = statement.step(), code != SQLITE_DONE { throw failure(code) }
            statement.reset()
        }
    }

    package func forEach(_ sql: SQL, _ body: (DatabaseRow) throws -> Void) throws {
        let statement = try idleStatement(for: sql.text)
        statement.isBusy = true
        defer { statement.reset() }
        try check(statement.bind(sql.values))
        while true {
            let code = statement.step()
            if code == SQLITE_DONE { return }
            guard code == SQLITE_ROW else { throw failure(code) }
            try body(statement.row)
        }
    }

    package func rows<Value>(_ sql: SQL, _ read: (DatabaseRow) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        try forEach(sql) { values.append(try read($0)) }
        return values
    }

    /// For a query that gives at most one row.
    package func row<Value>(_ sql: SQL, _ read: (DatabaseRow) throws -> Value) throws -> Value? {
        try rows(sql, read).first
    }

    package func ints(_ sql: SQL) throws -> [Int] { try rows(sql) { $0.int(0) } }
    package func int(_ sql: SQL) throws -> Int? { try row(sql) { $0.optionalInt(0) } ?? nil }
    package func text(_ sql: SQL) throws -> String? { try row(sql) { $0.optionalText(0) } ?? nil }

    /// All of `body` is stored, or none of it. Inside another transaction it is simply part of that one.
    package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
        try transaction(opening: "BEGIN IMMEDIATE", body)
    }

    /// As `transaction`, but it does nothing if another process goes on writing. Returns whether it ran.
    package func transactionIfFree(within seconds: Double, _ body: () throws -> Void) throws -> Bool {
        guard !isInTransaction else {
            try body()
            return true
        }
        let usual = busyTimeout
        busyTimeout = min(usual, seconds)
        let code = sqlite3_exec(handle, "BEGIN IMMEDIATE", nil, nil, nil)
        busyTimeout = usual
        if code & 0xFF == SQLITE_BUSY { return false }
        try check(code)
        try finishTransaction(closing: "COMMIT", body)
        return true
    }

    /// Every query in `body` sees the file as it was at one moment.
    package func snapshot<Result>(_ body: () throws -> Result) throws -> Result {
        try transaction(opening: "BEGIN", body)
    }

    /// Runs `body` in a transaction that is then rolled back.
    package func rehearse<Result>(_ body: () throws -> Result) throws -> Result {
        try transaction(opening: "BEGIN IMMEDIATE", closing: "ROLLBACK", body)
    }

    /// Lets readers and a writer work side by side. The setting stays with the file.
    package func useWriteAheadLog() throws {
        // SQLite does not wait for a lock here, and several processes may be creating the file at once.
        var attempts: Int32 = 0
        while true {
            let code = sqlite3_exec(handle, "PRAGMA journal_mode = WAL", nil, nil, nil)
            guard code == SQLITE_BUSY, wait(attempts) else { return try check(code) }
            attempts += 1
        }
    }

    func check(_ code: Int32) throws(Failure) {
        if code != SQLITE_OK { throw failure(code) }
    }

    func failure(_ code: Int32) -> Failure {
        if code & 0xFF == SQLITE_READONLY, let refusal { return refusal }
        return Failure(sqlite: code, handle: handle, path: path, subject: subject)
    }

    private func transaction<Result>(opening: String, closing: String = "COMMIT", _ body: () throws -> Result) throws
        -> Result
    {
        if isInTransaction { return try body() }
        try execute(script: opening)
        return try finishTransaction(closing: closing, body)
    }

    private func finishTransaction<Result>(closing: String, _ body: () throws -> Result) throws -> Result {
        // Some errors have rolled back already.
        defer { if isInTransaction { sqlite3_exec(handle, "ROLLBACK", nil, nil, nil) } }
        var isCommitted = false
        defer { if !isCommitted { upheavals += 1 } }
        let result = try body()
        try execute(script: closing)
        isCommitted = closing == "COMMIT"
        return result
    }

    /// A busy one is left alone, so that a query may be run again from inside its own loop.
    private func idleStatement(for text: String) throws(Failure) -> Statement {
        if let known = statements[text], !known.isBusy { return known }
        if statements.count >= Self.cachedStatementLimit { statements = [:] }
        let statement = try prepare(text)
        statements[text] = statement
        return statement
    }

    private func prepare(_ text: String) throws(Failure) -> Statement {
        var prepared: OpaquePointer?
        let code = sqlite3_prepare_v2(handle, text, -1, &prepared, nil)
        guard code == SQLITE_OK, let prepared else { throw failure(code) }
        return Statement(owning: prepared)
    }

    /// Whether to try again.
    private func wait(_ attempts: Int32) -> Bool {
        if attempts == 0 {
            waitingSince = Deadline.now
            hasAnnouncedWait = false
        }
        let waited = Deadline.now - waitingSince
        if waited > 1 && !hasAnnouncedWait {
            hasAnnouncedWait = true
            onWait()
        }
        // Uneven pauses keep several waiting writers from waking together.
        sqlite3_sleep(Int32.random(in: 1...min(20, attempts + 2)))
        return waited < busyTimeout && !Cancellation.isRequested
    }
}
