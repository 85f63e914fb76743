/// A ZIP whose files are stored as they are.
package struct TestZip {
    package var files: [(name: String, bytes: [UInt8])] = []

    package init(_ texts: KeyValuePairs<String, String> = [:]) { files = texts.map { ($0, Array($1.utf8)) } }

    package var bytes: [UInt8] {
        var body: [UInt8] = []
        var directory: [UInt8] = []
        for (name, bytes) in files {
            let common = [
                Self.little(20, 2), Self.little(0, 4), Self.little(0x21_0000, 4), Self.little(Self.checksum(bytes), 4),
                Self.little(bytes.count, 4), Self.little(bytes.count, 4), Self.little(name.utf8.count, 2), [0, 0],
            ].joined()
            directory += [0x50, 0x4B, 1, 2, 20, 0]
            directory += common
            directory += repeatElement(0, count: 10)
            directory += Self.little(body.count, 4) + name.utf8
            body += [0x50, 0x4B, 3, 4]
            body += common
            body += name.utf8 + bytes
        }
        let end = [
            [0x50, 0x4B, 5, 6, 0, 0, 0, 0], Self.little(files.count, 2), Self.little(files.count, 2),
            Self.little(directory.count, 4), Self.little(body.count, 4), [0, 0],
        ].joined()
        return body + directory + end
    }

    package subscript(name: String) -> String? {
        get { files.first { $0.name == name }.map { String(decoding: $0.bytes, as: UTF8.self) } }
        set {
            files.removeAll { $0.name == name }
            if let newValue { files.append((name, Array(newValue.utf8))) }
        }
    }

    private static let table: [UInt32] = (0..<256).map { byte in
        (0..<8).reduce(UInt32(byte)) { value, _ in value >> 1 ^ (value & 1 == 1 ? 0xEDB8_8320 : 0) }
    }

    private static func checksum(_ bytes: [UInt8]) -> Int {
        Int(~bytes.reduce(UInt32.max) { table[Int(($0 ^ UInt32($1)) & 0xFF)] ^ $0 >> 8 })
    }

    private static func little(_ value: Int, _ count: Int) -> [UInt8] {
        (0..<count).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
    }
}
