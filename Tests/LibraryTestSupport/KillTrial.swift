import Database
import Glibc
import LibraryStore
import Support
import TestSupport

/// What the crash tests share: how many kills, when they come, and what a library holds afterwards.
package struct KillTrial {
    package static let allKills = Environment["SHELF_KILLS"].flatMap { Int($0) } ?? 24
    package static let seed = Environment["SHELF_SEED"].flatMap { UInt64($0) } ?? 1
    /// For each of the eight kinds of work that start from one library again and again.
    package static let share = max(1, allKills / 8)

    /// Those that are made again from other rows or from files, or that hold times or random names.
    private static let derivedTables: Set<String> = [
        "anchor", "changed_annotation", "file_stamp", "inner_cover", "inner_title", "koreader_id", "state", "step_part",
        "survey",
    ]

    package let shelf: ShelfProgram
    /// Kills come within so many seconds.
    package var span: Double = 0
    private var random = SeededGenerator(seed: Self.seed)

    /// Keeps the library as it is now, for `rewind`.
    package init(_ shelf: ShelfProgram) throws {
        self.shelf = shelf
        try required(shelf.sh("cp -a '\(shelf.library.text)' '\(shelf.scratch["start"].text)'").status == 0)
    }

    package func rewind() throws {
        try shelf.library.remove()
        try required(shelf.sh("cp -a '\(shelf.scratch["start"].text)' '\(shelf.library.text)'").status == 0)
    }

    package mutating func nextDelay() -> Double { Double.random(in: 0...1, using: &random) * span }

    /// The span follows the machine's pace, so that kills reach the end of the work and few come too late.
    package mutating func pace(wasLate: Bool) { span *= wasLate ? 0.85 : 1.04 }

    /// Every row of the user's, without its times, in whichever format the library is. It must be sound.
    package func rows() throws -> Set<String> {
        let database = try Connection(shelf.folder.catalogue, access: .create, subject: testFile)
        try database.checkIntegrity()
        try required(database.rows("PRAGMA foreign_key_check") { $0.text(0) }.isEmpty)
        let tables = try database.rows(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'"
        ) { $0.text(0) }
        var script = "CREATE TEMP TABLE dump (line);"
        for table in tables where !Self.derivedTables.contains(table) {
            let columns = try database.rows("SELECT name FROM pragma_table_info(\(table))") { $0.text(0) }
            // The origin of a guess has a random key.
            let varying = table == "origin" ? ["key"] : ["added", "time"]
            let values = columns.filter { !varying.contains($0) }.map { " || ' ' || quote(\"\($0)\")" }
            script += "INSERT INTO dump SELECT '\(table)'\(values.joined()) FROM \"\(table)\";"
        }
        try database.execute(script: script)
        return Set(try database.rows("SELECT line FROM dump") { $0.text(0) })
    }

    /// As the next command finds it, which first upgrades it and takes in what was waiting.
    package func rowsOnceOpened() throws -> Set<String> {
        try shelf.json("favs")
        try required(Library(shelf.folder).isWordIndexSound())
        return try rows()
    }
}

extension ShelfProgram {
    /// The clock starts at the reply to a command that leaves the library closed, so no kill is spent on start-up.
    package func run(_ command: String, killingAfter delay: Double?) throws -> (
        wasKilled: Bool, hasReplied: Bool, seconds: Double
    ) {
        struct Failed: Error { let reply: String }
        let (input, commands) = try Descriptor.pipe()
        let (replies, output) = try Descriptor.pipe()
        let process = try ChildProcess(
            Project.executable, ["--json"], descriptors: [0: input, 1: output], environment: environment)
        output.close()
        try commands.write("help quit\n")
        while try required(replies.read().last) != UInt8(ascii: "\n") {}
        let start = Deadline.now
        try commands.write(command + "\n")
        commands.close()
        if let delay {
            usleep(UInt32(delay * 1e6))
            process.send(SIGKILL)
        }
        let reply = String(decoding: try replies.readToEnd(limit: .list), as: UTF8.self)
        let ending = process.wait()
        guard [.exited(0), .signalled(SIGKILL)].contains(ending), !reply.hasPrefix(#"{"error""#) else {
            throw Failed(reply: reply)
        }
        return (ending != .exited(0), !reply.isEmpty, Deadline.now - start)
    }
}
