import CNettle
import Glibc

/// What KOReader calls a file, in its sidecars and when it syncs: the MD5 of up to twelve samples of it.
package enum KOReaderID {
    private static let sampleSize: Int = 1024
    private static let offsets: [Int] = [0] + (0...10).map { sampleSize << (2 * $0) }

    package static func of(file path: Path) throws(Failure) -> String {
        // Opening a named pipe would otherwise wait for ever.
        let file: Descriptor = try Descriptor(path, flags: O_RDONLY | O_NONBLOCK)
        var state: md5_ctx = md5_ctx()
        nettle_md5_init(&state)
        for offset in offsets {
            guard lseek(file.number, offset, SEEK_SET) == offset, let sample = try file.read(upTo: sampleSize).nonEmpty
            else { break }
            nettle_md5_update(&state, sample.count, sample)
        }
        return hex(of: &state)
    }

    /// The MD5 of a text. KOReader sends that for a password and, if it is set to, for a file's name.
    package static func of(text: String) -> String {
        var state: md5_ctx = md5_ctx()
        nettle_md5_init(&state)
        nettle_md5_update(&state, text.utf8.count, Array(text.utf8))
        return hex(of: &state)
    }

    private static func hex(of state: inout md5_ctx) -> String {
        var bytes: [UInt8] = [UInt8](repeating: 0, count: Int(MD5_DIGEST_SIZE))
        shelf_md5_digest(&state, &bytes)
        return String(hex: bytes)
    }

    package static func isWellFormed(_ text: String) -> Bool { text.isHex(bytes: Int(MD5_DIGEST_SIZE)) }
}
