import Glibc
import Support

extension String {
    /// By the C library, so that ICU is not checked against itself.
    package func encoded(as encoding: String) throws -> [UInt8] {
        let converter = iconv_open(encoding, "UTF-8")
        guard Int(bitPattern: converter) != -1 else { throw Failure("open \(encoding)", errno: errno) }
        defer { iconv_close(converter) }
        var source = utf8.map(CChar.init(truncatingIfNeeded:))
        var result = [CChar](repeating: 0, count: source.count * 4 + 8)
        var left = source.count
        var room = result.count
        source.withUnsafeMutableBufferPointer { source in
            result.withUnsafeMutableBufferPointer { result in
                var from = source.baseAddress
                var to = result.baseAddress
                _ = iconv(converter, &from, &left, &to, &room)
            }
        }
        guard left == 0 else { throw Failure("encode \(self) as \(encoding)", errno: errno) }
        return result.dropLast(room).map(UInt8.init(truncatingIfNeeded:))
    }
}
