import CSQLite
import Support

/// Records what happens to some tables, with SQLite's session extension.
///
/// A recording goes in and out in parts, because one import can be larger than is good to hold in memory.
package final class ChangeRecorder {
    private let connection: Connection
    private let session: OpaquePointer

    package init(_ connection: Connection, tables: [String]) throws(Failure) {
        guard shelf_has_sessions() != 0 else {
            throw Failure(
                .program, "change the library", because: "this SQLite lacks the session extension, which `undo` needs",
                remedy: "Build Shelf with one that has --enable-session, such as Debian's libsqlite3-dev.")
        }
        var created: OpaquePointer?
        let code = sqlite3session_create(connection.handle, "main", &created)
        guard code == SQLITE_OK, let created else { throw connection.failure(code) }
        self.connection = connection
        session = created
        for table in tables { try connection.check(sqlite3session_attach(session, table)) }
    }

    deinit { sqlite3session_delete(session) }

    /// Leaves what `body` changes out of the recording.
    package func ignoring<Result>(_ body: () throws -> Result) rethrows -> Result {
        let wasEnabled = sqlite3session_enable(session, -1)
        sqlite3session_enable(session, 0)
        defer { sqlite3session_enable(session, wasEnabled) }
        return try body()
    }

    /// Ends `ignoring` early.
    fileprivate func resume() { sqlite3session_enable(session, 1) }

    /// Hands over the net changes so far. `write` is not called if there are none.
    package func save(to write: @escaping ([UInt8]) throws -> Void) throws {
        let sink = Sink(write)
        let code = withExtendedLifetime(sink) {
            sqlite3session_changeset_strm(
                session,
                { context, start, count in
                    guard let context else { return SQLITE_MISUSE }
                    let sink = Unmanaged<Sink>.fromOpaque(context).takeUnretainedValue()
                    return sink.add(UnsafeRawBufferPointer(start: start, count: Int(count)))
                }, Unmanaged.passUnretained(sink).toOpaque())
        }
        if let error = sink.error { throw error }
        try connection.check(code)
        if !sink.part.isEmpty { try write(sink.part) }
    }

    private final class Sink {
        private static let partSize: Int = 1 << 18
        private let write: ([UInt8]) throws -> Void
        private(set) var part: [UInt8] = []
        private(set) var error: (any Error)?

        init(_ write: @escaping ([UInt8]) throws -> Void) { self.write = write }

        func add(_ bytes: UnsafeRawBufferPointer) -> Int32 {
            part += bytes
            guard part.count >= Self.partSize else { return SQLITE_OK }
            defer { part.removeAll(keepingCapacity: true) }
            do { try write(part) } catch { self.error = error }
            return error == nil ? SQLITE_OK : SQLITE_ABORT
        }
    }
}

/// Changes that a `ChangeRecorder` saved.
package struct RecordedChanges {
    /// One changed row, as it was or as it became.
    package struct Change {
        fileprivate let iterator: OpaquePointer
        fileprivate let operation: Int32
        fileprivate let columnCount: Int32
        package let table: String

        package var isInsertion: Bool { operation == SQLITE_INSERT }

        /// A column of the primary key.
        package func key(_ column: Int32) -> Int { values(column).first.map { Int(sqlite3_value_int64($0)) } ?? 0 }

        /// Every value that the change holds, from before and after, as text.
        package var texts: [String] {
            (0..<columnCount).flatMap(values).compactMap { sqlite3_value_text($0).map { String(cString: $0) } }
        }

        private func values(_ column: Int32) -> [OpaquePointer] {
            var old: OpaquePointer?
            var new: OpaquePointer?
            if operation != SQLITE_INSERT { sqlite3changeset_old(iterator, column, &old) }
            if operation != SQLITE_DELETE { sqlite3changeset_new(iterator, column, &new) }
            return [old, new].compactMap { $0 }
        }
    }

    private let connection: Connection
    private let part: (Int) throws -> [UInt8]?

    /// - Parameter part: Gives part 0, 1, 2 and so on, and nil after the last.
    package init(_ connection: Connection, part: @escaping (Int) throws -> [UInt8]?) {
        self.connection = connection
        self.part = part
    }

    package func forEachChange(_ body: (Change) throws -> Void) throws {
        try Source(part).feed(connection) { context in
            var started: OpaquePointer?
            let code = sqlite3changeset_start_strm(&started, Source.input, context)
            guard code == SQLITE_OK, let iterator = started else { return code }
            defer { sqlite3changeset_finalize(iterator) }
            while true {
                let code = sqlite3changeset_next(iterator)
                guard code == SQLITE_ROW else { return code == SQLITE_DONE ? SQLITE_OK : code }
                var table: UnsafePointer<CChar>?
                var columns: Int32 = 0
                var operation: Int32 = 0
                sqlite3changeset_op(iterator, &table, &columns, &operation, nil)
                let name = table.map(String.init(cString:)) ?? ""
                try body(Change(iterator: iterator, operation: operation, columnCount: columns, table: name))
            }
        }
    }

    /// Takes the changes back. A row that has changed since is overwritten, and one that a cascade has already
    /// removed is passed over.
    package func revert() throws { try revert(Source(part)) }

    /// As `revert`, but the recorder sees none of it until a row has to be overwritten, which would otherwise be lost.
    package func revert(unseenBy recorder: ChangeRecorder) throws {
        let source: Source = Source(part)
        source.beforeOverwriting = recorder.resume
        try recorder.ignoring { try revert(source) }
    }

    private func revert(_ source: Source) throws {
        try source.feed(connection) { context in
            sqlite3changeset_apply_v2_strm(
                connection.handle, Source.input, context, nil, Source.conflict, context, nil, nil,
                SQLITE_CHANGESETAPPLY_INVERT | SQLITE_CHANGESETAPPLY_NOSAVEPOINT)
        }
    }

    private final class Source {
        typealias Input =
            @convention(c) (
                UnsafeMutableRawPointer?, UnsafeMutableRawPointer?, UnsafeMutablePointer<Int32>?
            ) -> Int32

        static let input: Input = { context, buffer, count in
            guard let context, let count else { return SQLITE_MISUSE }
            let room = UnsafeMutableRawBufferPointer(start: buffer, count: Int(count.pointee))
            guard let filled = Unmanaged<Source>.fromOpaque(context).takeUnretainedValue().fill(room) else {
                return SQLITE_ABORT
            }
            count.pointee = Int32(filled)
            return SQLITE_OK
        }

        static let conflict: @convention(c) (UnsafeMutableRawPointer?, Int32, OpaquePointer?) -> Int32 = {
            context, conflict, _ in
            switch conflict {
            case SQLITE_CHANGESET_DATA, SQLITE_CHANGESET_CONFLICT:
                if let context { Unmanaged<Source>.fromOpaque(context).takeUnretainedValue().beforeOverwriting() }
                return SQLITE_CHANGESET_REPLACE
            case SQLITE_CHANGESET_NOTFOUND: return SQLITE_CHANGESET_OMIT
            default: return SQLITE_CHANGESET_ABORT
            }
        }

        var beforeOverwriting: () -> Void = {}
        private let part: (Int) throws -> [UInt8]?
        private var nextPart: Int = 0
        private var rest: ArraySlice<UInt8> = []
        private var error: (any Error)?

        init(_ part: @escaping (Int) throws -> [UInt8]?) { self.part = part }

        func feed(_ connection: Connection, to reader: (UnsafeMutableRawPointer) throws -> Int32) throws {
            let code = try withExtendedLifetime(self) { try reader(Unmanaged.passUnretained(self).toOpaque()) }
            if let error { throw error }
            try connection.check(code)
        }

        private func fill(_ room: UnsafeMutableRawBufferPointer) -> Int? {
            if rest.isEmpty {
                do { rest = try part(nextPart)?[...] ?? [] } catch { self.error = error }
                nextPart += 1
            }
            let taken = rest.prefix(room.count)
            taken.withUnsafeBytes(room.copyMemory)
            rest = rest.dropFirst(taken.count)
            return error == nil ? taken.count : nil
        }
    }
}
