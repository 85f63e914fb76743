import CSQLite

/// A prepared statement, which is finalized once.
final class Statement {
    private let handle: OpaquePointer

    var isBusy: Bool = false

    init(owning handle: OpaquePointer) { self.handle = handle }

    deinit { sqlite3_finalize(handle) }

    var row: DatabaseRow { DatabaseRow(handle: handle) }

    func bind(_ values: [SQL.Value]) -> Int32 {
        for (offset, value) in values.enumerated() {
            let index = Int32(clamping: offset + 1)
            let code: Int32
            switch value {
            case .null: code = sqlite3_bind_null(handle, index)
            case .integer(let number): code = sqlite3_bind_int64(handle, index, Int64(number))
            case .real(let number): code = sqlite3_bind_double(handle, index, number)
            case .blob(let bytes): code = shelf_bind_blob(handle, index, bytes, UInt64(bytes.count))
            case .text(var text):
                code = text.withUTF8 { shelf_bind_text(handle, index, $0.baseAddress, UInt64($0.count)) }
            }
            if code != SQLITE_OK { return code }
        }
        return SQLITE_OK
    }

    func step() -> Int32 { sqlite3_step(handle) }

    func reset() {
        sqlite3_reset(handle)
        sqlite3_clear_bindings(handle)
        isBusy = false
    }
}

/// The row that a query has reached. It is valid only inside the closure that receives it.
package struct DatabaseRow {
    fileprivate let handle: OpaquePointer

    package func int(_ column: Int32) -> Int { Int(sqlite3_column_int64(handle, column)) }
    package func bool(_ column: Int32) -> Bool { int(column) != 0 }
    package func double(_ column: Int32) -> Double { sqlite3_column_double(handle, column) }
    package func bytes(_ column: Int32) -> [UInt8] { Array(buffer(column)) }

    /// Empty for NULL.
    package func text(_ column: Int32) -> String { String(decoding: buffer(column), as: UTF8.self) }

    package func optionalInt(_ column: Int32) -> Int? { isNull(column) ? nil : int(column) }
    package func optionalDouble(_ column: Int32) -> Double? { isNull(column) ? nil : double(column) }
    package func optionalText(_ column: Int32) -> String? { isNull(column) ? nil : text(column) }

    /// The column's bytes without a copy, valid until the next row.
    package func buffer(_ column: Int32) -> UnsafeRawBufferPointer {
        let start = sqlite3_column_blob(handle, column)
        return UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(handle, column)))
    }

    private func isNull(_ column: Int32) -> Bool { sqlite3_column_type(handle, column) == SQLITE_NULL }
}
