import Database
import Support

/// The highest id that each table has given out. Ids are never reused, not even those given out since a copy was made.
package struct IDCounters {
    fileprivate var highest: [String: Int] = [:]

    /// Of several databases together, as far as each can still be read.
    package init(inRemainsOf files: [Path]) {
        for file in files {
            var wasRead: Bool = false
            defer { if !wasRead { try? includeCounterPage(of: file) } }
            let accesses: [Connection.Access] = file.suffixed("-wal").exists ? [.readOnly, .frozen] : [.frozen]
            for access in accesses {
                guard let remains = try? Connection(file, access: access, subject: LibraryFile.subject) else {
                    continue
                }
                // This makes SQLite read what is left of a file that was cut short.
                try? remains.execute(script: "PRAGMA writable_schema = ON")
                if (try? include(remains)) != nil { wasRead = true }
            }
        }
    }

    init(of database: Connection) throws { try include(database) }

    /// The list of tables ends far into the file, and may be gone. The counters are on the third page of any database
    /// whose first table has one, so that page is read as part of a new database.
    private mutating func includeCounterPage(of file: Path) throws {
        let header: [UInt8] = try file.readStart(count: 18)
        guard header.count == 18, header.starts(with: "SQLite format 3".utf8) else { return }
        let size: Int = Int(header[16]) << 8
        let page: ArraySlice<UInt8> = try file.readStart(count: 3 * size).dropFirst(2 * size)
        guard size > 0, page.count == size else { return }
        let host: Path = file.temporarySibling
        defer { try? host.remove() }
        try Connection(host, access: .create, subject: LibraryFile.subject).execute(
            script: "PRAGMA page_size = \(size); CREATE TABLE item (id INTEGER PRIMARY KEY AUTOINCREMENT)")
        try host.replaceQuickly(with: host.readStart(count: 2 * size) + page)
        try include(Connection(host, access: .frozen, subject: LibraryFile.subject))
    }

    private mutating func include(_ database: Connection) throws {
        try database.forEach("SELECT name, seq FROM sqlite_sequence") { row in
            highest[row.text(0)] = max(highest[row.text(0)] ?? 0, row.int(1))
        }
    }
}

extension Library {
    package func reserveIDs(upTo counters: IDCounters) throws {
        try write {
            for (table, id) in counters.highest {
                try database.run("UPDATE sqlite_sequence SET seq = max(seq, \(id)) WHERE name = \(table)")
                guard database.changedRowCount == 0 else { continue }
                try database.run("INSERT INTO sqlite_sequence (name, seq) VALUES (\(table), \(id))")
            }
        }
    }

    func lastItemID() throws -> Int { try database.int("SELECT seq FROM sqlite_sequence WHERE name = 'item'") ?? 0 }
}
