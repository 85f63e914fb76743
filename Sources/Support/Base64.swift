import CNettle

package enum Base64 {
    package static func encode(_ bytes: [UInt8]) -> String {
        var signs = [CChar](repeating: 0, count: (bytes.count + 2) / 3 * 4)
        nettle_base64_encode_raw(&signs, bytes.count, bytes)
        return String(decoding: signs.map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
    }

    /// Passes over white space. Nil if anything else is not Base64.
    package static func decode(_ text: some Collection<UInt8>) -> [UInt8]? {
        let signs: [CChar] = text.map(CChar.init(truncatingIfNeeded:))
        var state = base64_decode_ctx()
        nettle_base64_decode_init(&state)
        var bytes = [UInt8](repeating: 0, count: signs.count / 4 * 3 + 3)
        var count = bytes.count
        guard nettle_base64_decode_update(&state, &count, &bytes, signs.count, signs) == 1 else { return nil }
        bytes.removeLast(bytes.count - count)
        return bytes
    }
}
