import Support

/// Turns a file's bytes into text, or says which `--encoding` would.
///
/// Unicode and Windows-1252 can be told from the bytes. Other encodings resemble each other too much to be chosen
/// silently, so they are only suggested.
package enum TextDecoding {
    private static let byteOrderMarks: [(bytes: [UInt8], encoding: String)] = [
        ([0xEF, 0xBB, 0xBF], "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
        ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
    ]

    /// - Parameters:
    ///   - encoding: The user's choice. A byte order mark wins over it.
    ///   - name: What to call the file in a message.
    package static func decode(_ bytes: [UInt8], encoding: String?, name: String) throws(Failure) -> String {
        if let encoding { try check(encoding: encoding) }
        if let marked = decodeMarked(bytes) { return marked }
        if let encoding { return try decode(bytes, as: encoding, name: name) }
        if let wide = decodeUnmarkedUTF16(bytes) { return wide }
        if ByteEvidence.isBinary(bytes) { throw notText(name) }
        if ByteEvidence.isISO2022JP(bytes) { throw needsEncoding(name, LegacyEncodings.iso2022JP(bytes)) }

        if let valid = String(validating: bytes, as: UTF8.self) { return valid }
        let sample = ByteEvidence.foreignLines(of: bytes)
        if ByteEvidence.isDamagedUTF8(String(decoding: sample, as: UTF8.self)) {
            return String(decoding: bytes, as: UTF8.self)
        }
        guard WesternSpelling.fits(sample) else { throw needsEncoding(name, LegacyEncodings.guesses(for: sample)) }
        return try decode(bytes, as: "windows-1252", name: name)
    }

    package static func check(encoding: String) throws(Failure) {
        guard Converter(encoding, isStrict: true) == nil else { return }
        throw Failure(
            .usage, "use the encoding \(encoding.quoted)", because: "there is none of that name",
            remedy: "Give --encoding a name such as UTF-8, windows-1252, windows-1251, GBK or Shift_JIS.")
    }

    /// The start of a file with its ASCII intact, which is enough to tell formats apart. Nil for binary data.
    package static func preview(of start: [UInt8]) -> String? {
        decodeMarked(start) ?? decodeUnmarkedUTF16(start)
            ?? (ByteEvidence.isBinary(start) ? nil : String(decoding: start, as: UTF8.self))
    }

    private static func decodeMarked(_ bytes: [UInt8]) -> String? {
        guard let mark = byteOrderMarks.first(where: { bytes.starts(with: $0.bytes) }) else { return nil }
        let rest = bytes.dropFirst(mark.bytes.count)
        if mark.encoding == "UTF-8" { return String(decoding: rest, as: UTF8.self) }
        return Converter(mark.encoding, isStrict: false)?.decode(rest)
    }

    private static func decodeUnmarkedUTF16(_ bytes: [UInt8]) -> String? {
        ByteEvidence.utf16Encoding(of: bytes).flatMap { Converter($0, isStrict: false)?.decode(bytes[...]) }
    }

    private static func decode(_ bytes: [UInt8], as encoding: String, name: String) throws(Failure) -> String {
        // "UTF-16" leaves the byte order open, and ICU would assume the rarer one.
        let isOrderOpen = ["utf-16", "utf16"].contains(encoding.lowercased())
        let exact = isOrderOpen ? ByteEvidence.utf16Encoding(of: bytes) ?? "UTF-16LE" : encoding
        if let converter = Converter(exact, isStrict: true) {
            if !converter.isWide && ByteEvidence.isBinary(bytes) { throw notText(name) }
            if let text = converter.decode(bytes[...]) { return text }
            if converter.isUTF8, case let text = String(decoding: bytes, as: UTF8.self),
                ByteEvidence.isDamagedUTF8(text)
            {
                return text
            }
        }
        throw Failure(
            .invalid, "read \(name)", because: "it is not valid \(encoding)",
            remedy: "Leave out --encoding to be told the likely one, or name another.")
    }

    private static func notText(_ name: String) -> Failure {
        Failure(.invalid, "read \(name)", because: "it is not text", remedy: "Check that it is the right file.")
    }

    private static func needsEncoding(_ name: String, _ guesses: [LegacyEncodings.Guess]) -> Failure {
        let choices = guesses.map { "--encoding \($0.encoding) (which gives \($0.excerpt.quoted))" }
        let likely = guesses.first.map { "it seems to be in \($0.encoding), not UTF-8" }
        return Failure(
            .invalid, "read \(name)", because: likely ?? "it is not in UTF-8",
            remedy: "Try again with \((choices + ["--encoding and the name of its encoding"]).listed(with: "or")).")
    }
}
