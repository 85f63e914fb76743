import Database
import Support

/// The highest id that each table has given out. Ids are never reused, not even those given out since a copy was made.
package struct IDCounters {
    fileprivate var highest: [String: Int] = [:]

    /// Of several databases together, as far as each can still be read.
    package init(inRemainsOf files: [Path]) {
        for file in files {
            let accesses: [Connection.Access] = file.suffixed("-wal").exists ? [.readOnly, .frozen] : [.frozen]
            for access in accesses {
                guard let remains = try? Connection(file, access: access, subject: LibraryFile.subject) else {
                    continue
                }
                // This makes SQLite read what is left of a file that was cut short.
                try? remains.execute(script: "PRAGMA writable_schema = ON")
                try? include(remains)
            }
        }
    }

    init(of database: Connection) throws { try include(database) }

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
