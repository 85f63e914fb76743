import CICU

/// One of ICU's converters, from an encoding to text.
final class Converter {
    /// Files that go by these names often use the additions that Windows made to them.
    private static let supersets: [String: String] = [
        "euckr": "windows-949", "cp949": "windows-949", "uhc": "windows-949", "gb2312": "GBK", "cp950": "Big5",
        "cp874": "windows-874", "tis620": "windows-874", "iso885911": "windows-874", "latin1": "windows-1252",
        "iso88591": "windows-1252", "iso88599": "windows-1254",
    ]

    private let handle: OpaquePointer

    /// Nil for an unknown name. Unless it is strict, bytes that the encoding does not have become U+FFFD.
    init?(_ name: String, isStrict: Bool) {
        // ICU takes an empty name for the system's encoding, and other signs for options and file paths.
        let plainName = String(decoding: name.utf8.filter(\.isASCIILetterOrDigit), as: UTF8.self).lowercased()
        guard !plainName.isEmpty, name.utf8.allSatisfy({ $0.isASCIILetterOrDigit || "-_:. ".utf8.contains($0) })
        else { return nil }
        var status = U_ZERO_ERROR
        guard let opened = shelf_ucnv_open(Self.supersets[plainName] ?? name, &status) else { return nil }
        if isStrict { shelf_ucnv_stop_at_errors(opened, &status) }
        handle = opened
    }

    deinit { shelf_ucnv_close(handle) }

    var isUTF8: Bool { shelf_ucnv_getType(handle) == UCNV_UTF8 }

    /// Whether even ASCII takes several bytes, so that zero bytes are no sign of binary data.
    var isWide: Bool { shelf_ucnv_getMinCharSize(handle) > 1 }

    func decode(_ bytes: ArraySlice<UInt8>) -> String? {
        guard let length = Int32(exactly: bytes.count) else { return nil }
        var room = length
        // The second try is for the few encodings in which one byte can give several code units.
        for _ in 0..<2 {
            var status = U_ZERO_ERROR
            let units = [UInt16](unsafeUninitializedCapacity: Int(room)) { units, filled in
                room = bytes.withUnsafeBytes {
                    shelf_ucnv_toUChars(handle, units.baseAddress, room, $0.baseAddress, length, &status)
                }
                filled = status.isFailure ? 0 : Int(room)
            }
            if !status.isFailure { return String(decoding: units, as: UTF16.self) }
            if status != U_BUFFER_OVERFLOW_ERROR { break }
        }
        return nil
    }
}
