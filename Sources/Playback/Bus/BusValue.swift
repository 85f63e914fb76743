import CSystemd

/// The D-Bus values that a media player needs.
package indirect enum BusValue: Equatable, Sendable {
    case bool(Bool)
    case integer(Int64)
    case number(Double)
    case text(String)
    case path(String)
    case texts([String])
    case dictionary([String: BusValue])
    case variant(BusValue)

    package var signature: String {
        switch self {
        case .bool: "b"
        case .integer: "x"
        case .number: "d"
        case .text: "s"
        case .path: "o"
        case .texts: "as"
        case .dictionary: "a{sv}"
        case .variant: "v"
        }
    }

    package var text: String? { if case .text(let text) = self { text } else { nil } }
}

/// A message that sd-bus owns, while it is read or filled.
struct BusMessage {
    let handle: OpaquePointer?
    let bus: BusFunctions

    /// Its arguments, up to the first that is not a plain value. A variant gives its value, and is the last.
    func read() -> [BusValue] {
        var values: [BusValue] = []
        var type: CChar = 0
        var contents: UnsafePointer<CChar>?
        while bus.sd_bus_message_peek_type(handle, &type, &contents) > 0 {
            if type == Self.code("v"), bus.sd_bus_message_enter_container(handle, type, contents) > 0 { continue }
            guard let value = readValue(of: type) else { break }
            values.append(value)
        }
        return values
    }

    func append(_ value: BusValue) {
        switch value {
        case .bool(let flag): append(Int32(flag ? 1 : 0), as: "b")
        case .integer(let number): append(number, as: "x")
        case .number(let number): append(number, as: "d")
        case .text(let text), .path(let text):
            // The bus refuses the whole message for one of these.
            let scalars = text.unicodeScalars.filter { $0.value != 0 && !$0.properties.isNoncharacterCodePoint }
            _ = String(scalars).withCString { bus.sd_bus_message_append_basic(handle, Self.code(value.signature), $0) }
        case .texts(let texts): container("a", of: "s") { for text in texts { append(.text(text)) } }
        case .variant(let inner): container("v", of: inner.signature) { append(inner) }
        case .dictionary(let members):
            container("a", of: "{sv}") {
                for (key, member) in members.sorted(by: { $0.key < $1.key }) {
                    container("e", of: "sv") {
                        append(.text(key))
                        append(.variant(member))
                    }
                }
            }
        }
    }

    private static func code(_ type: String) -> CChar { CChar(truncatingIfNeeded: type.utf8.first ?? 0) }

    private func readValue(of type: CChar) -> BusValue? {
        func read<Value: BitwiseCopyable>(_ blank: Value) -> Value? {
            var value: Value = blank
            let count: Int32 = withUnsafeMutablePointer(to: &value) { bus.sd_bus_message_read_basic(handle, type, $0) }
            return count > 0 ? value : nil
        }
        func readText() -> String? { read(UnsafePointer<CChar>?.none)?.map { String(cString: $0) } }
        return switch type {
        case Self.code("b"): read(Int32(0)).map { .bool($0 != 0) }
        case Self.code("u"): read(UInt32(0)).map { .integer(Int64($0)) }
        case Self.code("x"): read(Int64(0)).map(BusValue.integer)
        case Self.code("d"): read(Double(0)).map(BusValue.number)
        case Self.code("s"): readText().map(BusValue.text)
        case Self.code("o"): readText().map(BusValue.path)
        default: nil
        }
    }

    private func append(_ value: some BitwiseCopyable, as type: String) {
        _ = withUnsafePointer(to: value) { bus.sd_bus_message_append_basic(handle, Self.code(type), $0) }
    }

    private func container(_ type: String, of contents: String, fill: () -> Void) {
        _ = bus.sd_bus_message_open_container(handle, Self.code(type), contents)
        fill()
        _ = bus.sd_bus_message_close_container(handle)
    }
}
