import CSQLite
import Support

extension Connection {
    /// Lets this connection's statements call `body` as a function of one text. Nil stands for NULL.
    ///
    ///     try connection.define("shouted") { $0.uppercased() }
    package func define(_ name: String, _ body: @escaping (String) -> String?) throws(Failure) {
        let code = sqlite3_create_function_v2(
            handle, name, 1, SQLITE_UTF8 | SQLITE_DIRECTONLY, Unmanaged.passRetained(TextFunction(body)).toOpaque(),
            { context, _, arguments in
                guard let function = sqlite3_user_data(context), let argument = arguments?.pointee else { return }
                Unmanaged<TextFunction>.fromOpaque(function).takeUnretainedValue().answer(argument, in: context)
            }, nil, nil, { $0.map { Unmanaged<TextFunction>.fromOpaque($0).release() } })
        try check(code)
    }
}

private final class TextFunction {
    private let body: (String) -> String?

    init(_ body: @escaping (String) -> String?) { self.body = body }

    func answer(_ argument: OpaquePointer, in context: OpaquePointer?) {
        guard let start = sqlite3_value_text(argument) else { return }
        let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_value_bytes(argument)))
        guard let result = body(String(decoding: bytes, as: UTF8.self)) else { return }
        // SQLITE_TRANSIENT, a cast that Swift cannot import.
        let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        sqlite3_result_text(context, result, Int32(clamping: result.utf8.count), copying)
    }
}
