import Support

extension TextDecoding {
    /// For text inside a book, which the user cannot save anew and so is never refused: by its byte order mark, else
    /// as UTF-8 if it is that, else as it declares, else in the likeliest encoding.
    package static func decodeAnyhow(_ bytes: [UInt8], declared: @autoclosure () -> String?) -> String {
        if let marked = decodeMarked(bytes) ?? (bytes.prefix(200).contains(0) ? decodeUnmarkedUTF16(bytes) : nil) {
            return marked
        }
        // It has only seven bits, and so would pass for UTF-8.
        if bytes.prefix(4096).contains(0x1B), ByteEvidence.isISO2022JP(bytes),
            let text = Converter("ISO-2022-JP", isStrict: false)?.decode(bytes[...])
        {
            return text
        }
        if let valid = String(validating: bytes, as: UTF8.self) { return valid }
        if let converter = declared().flatMap({ Converter($0, isStrict: false) }), !converter.isUTF8, !converter.isWide,
            let text = converter.decode(bytes[...])
        {
            return text
        }
        if let text = try? decode(bytes, name: "") { return text }
        let likeliest = LegacyEncodings(ByteEvidence.foreignLines(of: bytes)).suggestions.first?.encoding
        return likeliest.flatMap { Converter($0, isStrict: false)?.decode(bytes[...]) }
            ?? String(decoding: bytes, as: UTF8.self)
    }
}
