import Support

extension PDFCopy {
    /// Leaves the same text, for less work. The pages can no longer be drawn.
    ///
    /// For each page, poppler inflates every font again, and with it the object streams that describe it, of which it
    /// remembers only five. It also builds colour transforms that text has no use for, and inflates
    /// far more slowly than zlib.
    mutating func reduceToText() {
        unpackAllObjects()
        let fonts = objects(after: "/FontFile") + objects(after: "/ToUnicode")
        let profiles = objects(after: "/ICCBased")
        let contents = pageContents()
        packFonts()
        for number in fonts {
            guard let (dictionary, data) = stream(number), dictionary["UseCMap"] == nil else { continue }
            let subtype = if case .name(let name) = dictionary["Subtype"] { "/Subtype/\(name)" } else { "" }
            replace(number, withStream: Self.withoutOutlines(data), entries: subtype)
        }
        for number in profiles {
            guard let (dictionary, data) = stream(number), let channels = dictionary["N"]?.integer,
                data.dropFirst(36).starts(with: "acsp".utf8)
            else { continue }
            replace(number, withStream: [], entries: "/N \(channels)")
        }
        for number in contents {
            // With any other entry it may be more than a page's content.
            guard case .dictionary(let entries) = object(number), Set(entries.keys) == ["Length", "Filter"],
                let data = stream(number)?.data
            else { continue }
            replace(number, withStream: data[...], entries: "")
        }
    }

    private func pageContents() -> [Int] {
        var numbers: [Int] = []
        for end in bytes.ends(of: "/Contents") {
            var scanner = PDFScanner(bytes, at: end)
            _ = scanner.take("[")
            while let number = scanner.takeReference() { numbers.append(number) }
        }
        return numbers.uniqued()
    }

    mutating func unpackAllObjects() {
        var packed: Set<Int> = []
        for case .packed(let stream, _) in references.places { packed.insert(stream) }
        for number in packed.sorted() { unpackObjects(in: number) }
    }

    /// Searching is much faster than parsing every object. A false match is harmless, because a stream is cut only if
    /// its own bytes show it to be a font or a colour profile.
    func objects(after key: String) -> [Int] {
        let numbers = bytes.ends(of: key).compactMap { end in
            // FontFile2 and FontFile3 have one more character.
            var scanner = PDFScanner(bytes, at: bytes[safe: end].map("23".utf8.contains) == true ? end + 1 : end)
            return scanner.takeReference()
        }
        return Set(numbers).sorted()
    }

    /// A Type 1 font has its name, matrix and encoding before the encrypted part.
    private static func withoutOutlines(_ font: [UInt8]) -> ArraySlice<UInt8> {
        guard font.starts(with: "%!".utf8), let end = font.ends(of: "currentfile eexec").first else { return font[...] }
        return font.prefix(end + 1)
    }
}
