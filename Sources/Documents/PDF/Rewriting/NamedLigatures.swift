import Support

extension PDFCopy {
    private static let mostLigatures: Int = 5000

    /// The runs of Arabic or Hebrew letters for which some font has one glyph, by its `ToUnicode` map.
    /// Vowel signs are left out.
    mutating func rightToLeftLigatures() -> Set<[UInt32]> {
        unpackAllObjects()
        var ligatures: Set<[UInt32]> = []
        for number in objects(after: "/ToUnicode") {
            guard let map = stream(number)?.data else { continue }
            for start in map.ends(of: "<") where ligatures.count < Self.mostLigatures {
                let digits = map[start...].prefix(120).prefix { $0 != UInt8(ascii: ">") }.filter { $0 > 0x20 }
                guard digits.count >= 8, digits.count % 4 == 0 else { continue }
                let letters = stride(from: 0, to: digits.count, by: 4).map {
                    UInt32(String(decoding: digits[$0..<$0 + 4], as: UTF8.self), radix: 16) ?? 0
                }
                let runs = letters.filter { !Glyph.isVowelSign($0) }.split { !Glyph.isRightToLeft($0) }
                for run in runs where run.count > 1 { ligatures.insert(Array(run)) }
            }
        }
        return ligatures
    }
}
