import CYajl

extension JSON {
    package struct SyntaxError: Error, Equatable {
        package let line: Int
        package let reason: String
        /// The text may be valid, but it is past a limit.
        package let isPastLimit: Bool
    }

    /// The most values in one text, which bounds the memory that its tree takes.
    package static let valueLimit: Int = 8_000_000

    /// Parses with yajl, which unlike Foundation can say on which line an object began.
    package init(parsing bytes: [UInt8]) throws(SyntaxError) { try self.init(parsing: bytes[...]) }

    package init(parsing bytes: ArraySlice<UInt8>) throws(SyntaxError) {
        self = try bytes.withUnsafeBufferPointer { TreeBuilder($0).build() }.get()
    }

    package init(parsing text: String) throws(SyntaxError) {
        var text = text
        self = try text.withUTF8 { TreeBuilder($0).build() }.get()
    }
}

/// Receives yajl's events. Each returns 1 to go on and 0 to stop.
private final class TreeBuilder {
    private struct Container {
        let firstValue: Int
        let firstKey: Int
        let line: Int
    }

    private let source: UnsafeBufferPointer<UInt8>
    private var parser: yajl_handle?
    private var open: [Container] = []
    private var values: [JSON] = []
    private var keys: [String] = []
    private var valueCount: Int = 0
    private var passedLimit: String?
    private var countedOffset: Int = 0
    private var countedLines: Int = 1

    init(_ source: UnsafeBufferPointer<UInt8>) { self.source = source }

    func build() -> Result<JSON, JSON.SyntaxError> {
        withUnsafePointer(to: Self.callbacks) { callbacks in
            parser = yajl_alloc(callbacks, nil, Unmanaged.passUnretained(self).toOpaque())
            defer { yajl_free(parser) }
            if yajl_parse(parser, source.baseAddress, source.count) != yajl_status_ok {
                let reason = passedLimit ?? "it is not valid JSON (\(complaint))"
                return .failure(JSON.SyntaxError(line: line, reason: reason, isPastLimit: passedLimit != nil))
            }
            let lastLine = line
            guard yajl_complete_parse(parser) == yajl_status_ok, let value = values.first else {
                return .failure(JSON.SyntaxError(line: lastLine, reason: "the JSON is cut short", isPastLimit: false))
            }
            return .success(value)
        }
    }

    private var line: Int {
        let offset = min(max(yajl_get_bytes_consumed(parser), countedOffset), source.count)
        countedLines += source[countedOffset..<offset].count { $0 == UInt8(ascii: "\n") }
        countedOffset = offset
        return countedLines
    }

    private var complaint: String {
        guard let message = yajl_get_error(parser, 0, nil, 0) else { return "unknown error" }
        defer { yajl_free_error(parser, message) }
        return String(String(cString: message).drop { $0 != ":" }.dropFirst(2).prefix { $0 != "\n" && $0 != "." })
    }

    private func add(_ value: JSON) -> Int32 {
        values.append(value)
        valueCount += 1
        if valueCount <= JSON.valueLimit { return 1 }
        passedLimit = "it holds more than \(JSON.valueLimit / 1_000_000) million values, the limit for JSON"
        return 0
    }

    private func begin() -> Int32 {
        open.append(Container(firstValue: values.count, firstKey: keys.count, line: line))
        if open.count <= SizeLimit.nesting { return 1 }
        passedLimit = "it is nested more than \(SizeLimit.nesting) levels deep, the limit for JSON"
        return 0
    }

    private func end(isObject: Bool) -> Int32 {
        guard let container = open.popLast() else { return 0 }
        let value: JSON =
            isObject
            ? .object(
                zip(keys[container.firstKey...], values[container.firstValue...]).map(JSON.Member.init),
                line: Int32(clamping: container.line))
            : .array(Array(values[container.firstValue...]))
        values.removeSubrange(container.firstValue...)
        keys.removeSubrange(container.firstKey...)
        return add(value)
    }

    private static var callbacks: yajl_callbacks {
        yajl_callbacks(
            yajl_null: { builder($0)?.add(.null) ?? 0 },
            yajl_boolean: { builder($0)?.add(.bool($1 != 0)) ?? 0 },
            yajl_integer: nil, yajl_double: nil,
            yajl_number: { context, start, count in
                let digits = text(start, count)
                return builder(context)?.add(Int(digits).map(JSON.integer) ?? JSON(Double(digits))) ?? 0
            },
            yajl_string: { builder($0)?.add(.string(text($1, $2))) ?? 0 },
            yajl_start_map: { builder($0)?.begin() ?? 0 },
            yajl_map_key: { context, start, count in
                builder(context)?.keys.append(text(start, count))
                return 1
            },
            yajl_end_map: { builder($0)?.end(isObject: true) ?? 0 },
            yajl_start_array: { builder($0)?.begin() ?? 0 },
            yajl_end_array: { builder($0)?.end(isObject: false) ?? 0 })
    }
}

private func builder(_ context: UnsafeMutableRawPointer?) -> TreeBuilder? {
    context.map { Unmanaged<TreeBuilder>.fromOpaque($0).takeUnretainedValue() }
}

private func text(_ start: UnsafeRawPointer?, _ count: Int) -> String {
    String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
}
