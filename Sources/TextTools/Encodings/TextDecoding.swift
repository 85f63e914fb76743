import Support

/// Turns a file's bytes into text, or says which encoding would.
///
/// Unicode and Windows-1252 can be told from the bytes. Other encodings resemble each other too much to be chosen
/// silently, so they are only suggested.
package enum TextDecoding {
    private static let byteOrderMarks: [(bytes: [UInt8], encoding: String)] = [
        ([0xEF, 0xBB, 0xBF], "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
        ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
    ]

    /// - Parameters:
    ///   - encoding: The user's `--encoding`. A byte order mark wins over it.
    ///   - name: What to call the file in a message.
    package static func read(_ bytes: [UInt8], encoding: String?, name: String) throws(Failure) -> DecodedText {
        try read(bytes, encoding: encoding, name: name, remedy: flagRemedy)
    }

    /// The text alone, for a command that has `--encoding`.
    package static func decode(_ bytes: [UInt8], encoding: String?, name: String) throws(Failure) -> String {
        try read(bytes, encoding: encoding, name: name).text
    }

    /// The text alone, for a command that has no `--encoding`, and so must not advise it.
    package static func decode(_ bytes: [UInt8], name: String) throws(Failure) -> String {
        try read(bytes, encoding: nil, name: name, remedy: savingRemedy).text
    }

    package static func knows(encoding: String) -> Bool { Converter(encoding, isStrict: true) != nil }

    package static func check(encoding: String) throws(Failure) {
        if knows(encoding: encoding) { return }
        throw Failure(
            .usage, "use the encoding \(encoding.quoted)", because: "there is none of that name",
            remedy: "Give --encoding a name such as UTF-8, windows-1252, windows-1251, GBK or Shift_JIS.")
    }

    /// The start of a file with its ASCII intact, which is enough to tell formats apart. Nil for binary data.
    package static func preview(of start: [UInt8]) -> String? {
        decodeMarked(start) ?? decodeUnmarkedUTF16(start)
            ?? (ByteEvidence.isBinary(start) ? nil : String(decoding: start, as: UTF8.self))
    }

    private static func read(
        _ bytes: [UInt8], encoding: String?, name: String, remedy: ([LegacyEncodings.Guess]) -> String
    ) throws(Failure) -> DecodedText {
        func refusal(_ guesses: [LegacyEncodings.Guess]) -> Failure {
            let likely: String? = guesses.first.map { "it seems to be in \($0.encoding), not UTF-8" }
            return Failure(.invalid, "read \(name)", because: likely ?? "it is not in UTF-8", remedy: remedy(guesses))
        }
        if let encoding { try check(encoding: encoding) }
        if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return readUTF8(bytes.dropFirst(3), otherLinesIn: encoding) }
        if let marked = decodeMarked(bytes) { return readWide(marked) }
        if let encoding { return try read(bytes, as: encoding, name: name) }
        if let wide = decodeUnmarkedUTF16(bytes) { return readWide(wide) }
        if ByteEvidence.isBinary(bytes) { throw notText(name) }
        if ByteEvidence.isISO2022JP(bytes) { throw refusal(LegacyEncodings.iso2022JP(bytes)) }
        if let valid = String(validating: bytes, as: UTF8.self) { return DecodedText(text: valid) }

        if let joined = JoinedText(bytes[...]) { return joined.decoded }
        let sample: [UInt8] = ByteEvidence.foreignLines(of: bytes)
        if case let mixed = MixedText(bytes[...]),
            mixed.hasUTF8Lines || ByteEvidence.isDamagedUTF8(String(decoding: sample, as: UTF8.self))
        {
            return mixed.decoded(withOtherLinesIn: nil)
        }
        let ranking = LegacyEncodings(sample)
        guard ranking.isWestern, let text = Converter(LegacyEncodings.western, isStrict: false)?.decode(bytes[...])
        else { throw refusal(ranking.suggestions) }
        return DecodedText(text: text, doubts: doubt(about: ranking, of: sample).map { [$0] } ?? [])
    }

    private static func readUTF8(_ bytes: ArraySlice<UInt8>, otherLinesIn encoding: String?) -> DecodedText {
        if let valid = String(validating: bytes, as: UTF8.self) { return DecodedText(text: valid) }
        if encoding == nil, let joined = JoinedText(bytes) { return joined.decoded }
        let isLegacy: Bool =
            encoding.flatMap { Converter($0, isStrict: true) }.map { !$0.isUTF8 && !$0.isWide } ?? false
        return MixedText(bytes).decoded(withOtherLinesIn: isLegacy ? encoding : nil)
    }

    private static func readWide(_ text: String) -> DecodedText {
        var result = DecodedText(text: text)
        guard text.unicodeScalars.contains("\u{FFFD}") else { return result }
        for (index, line) in text.lines.enumerated() where line.unicodeScalars.contains("\u{FFFD}") {
            result.damaged.add(index + 1)
        }
        return result
    }

    /// A few letters cannot always settle it: `Bêdzie` could be French, and `fęte` Polish.
    private static func doubt(about ranking: LegacyEncodings, of sample: [UInt8]) -> String? {
        let start: String = "Shelf read it as windows-1252, which gives"
        if case let rivals = ranking.closeRivals.prefix(2), let first = rivals.first {
            let choices: [String] = rivals.map { "If that should be \($0.word.quoted), use --encoding \($0.encoding)." }
            return
                "\(start) \(first.western.quoted). \(choices.joined(separator: " ")) After an import, `undo` it first."
        }
        let western: Converter? = Converter(LegacyEncodings.western, isStrict: false)
        guard let word = WesternSpelling.firstStranger(in: sample).flatMap({ western?.decode($0) }) else { return nil }
        return "\(start) \(word.quoted). If that is wrong, part of it is in another encoding: correct that part."
    }

    static func decodeMarked(_ bytes: [UInt8]) -> String? {
        guard let mark = byteOrderMarks.first(where: { bytes.starts(with: $0.bytes) }) else { return nil }
        let rest = bytes.dropFirst(mark.bytes.count)
        if mark.encoding == "UTF-8" { return String(decoding: rest, as: UTF8.self) }
        return Converter(mark.encoding, isStrict: false)?.decode(rest)
    }

    static func decodeUnmarkedUTF16(_ bytes: [UInt8]) -> String? {
        ByteEvidence.utf16Encoding(of: bytes).flatMap { Converter($0, isStrict: false)?.decode(bytes[...]) }
    }

    private static func read(_ bytes: [UInt8], as encoding: String, name: String) throws(Failure) -> DecodedText {
        // "UTF-16" leaves the byte order open, and ICU would assume the rarer one.
        let isOrderOpen = ["utf-16", "utf16"].contains(encoding.lowercased())
        let exact = isOrderOpen ? ByteEvidence.utf16Encoding(of: bytes) ?? "UTF-16LE" : encoding
        if let converter = Converter(exact, isStrict: true) {
            if !converter.isWide && ByteEvidence.isBinary(bytes) { throw notText(name) }
            // One --encoding serves a whole folder, in which some files or lines may be UTF-8.
            if !converter.isWide && !converter.isUTF8, case let mixed = MixedText(bytes[...]), mixed.hasUTF8Lines {
                var result: DecodedText = mixed.decoded(withOtherLinesIn: exact)
                result.doubts.append("Its lines that are valid UTF-8 were read as that, and not as \(encoding).")
                return result
            }
            if let text = converter.decode(bytes[...]) { return DecodedText(text: text) }
            if converter.isUTF8 && ByteEvidence.isDamagedUTF8(String(decoding: bytes, as: UTF8.self)) {
                return readUTF8(bytes[...], otherLinesIn: nil)
            }
        }
        throw Failure(
            .invalid, "read \(name)", because: "it is not valid \(encoding)",
            remedy: "Leave out --encoding to be told the likely one, or name another.")
    }

    private static func notText(_ name: String) -> Failure {
        Failure(.invalid, "read \(name)", because: "it is not text", remedy: "Check that it is the right file.")
    }

    private static func flagRemedy(_ guesses: [LegacyEncodings.Guess]) -> String {
        let choices = guesses.map { "--encoding \($0.encoding) (which gives \($0.excerpt.quoted))" }
        return "Try again with \((choices + ["--encoding and the name of its encoding"]).listed(with: "or"))."
    }

    private static func savingRemedy(_ guesses: [LegacyEncodings.Guess]) -> String {
        "Save it as UTF-8, in an editor or with `iconv -f \(guesses.first?.encoding ?? "ENCODING") -t UTF-8`."
    }
}
