import CNettle

/// SHA-256, which names content: a PDF, a song's lyrics, a track sent to a room.
package struct Digest {
    private var state: sha256_ctx = sha256_ctx()

    package init() { nettle_sha256_init(&state) }

    package static func of(_ bytes: [UInt8]) -> String {
        var digest = Digest()
        digest.add(bytes)
        return digest.hex
    }

    package static func of(_ text: String) -> String { of(Array(text.utf8)) }

    package static func of(file path: Path) throws -> String {
        var digest = Digest()
        try path.readInChunks { digest.add($0) }
        return digest.hex
    }

    /// Whether the text is a hash as `hex` writes it, and so is safe as a file's name.
    package static func isWellFormed(_ text: String) -> Bool { text.isHex(bytes: Int(SHA256_DIGEST_SIZE)) }

    /// In a time that does not tell where two of one length differ.
    package static func isSame(_ one: String, _ other: String) -> Bool {
        one.utf8.count == other.utf8.count && nettle_memeql_sec(one, other, one.utf8.count) == 1
    }

    package mutating func add(_ bytes: [UInt8]) { nettle_sha256_update(&state, bytes.count, bytes) }

    package var hex: String {
        var finished = state
        var bytes = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE))
        shelf_sha256_digest(&finished, &bytes)
        return String(hex: bytes)
    }
}
