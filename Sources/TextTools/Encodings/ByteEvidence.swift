/// What the shape of some bytes says about them, before any encoding is tried.
enum ByteEvidence {
    private static let sampleSize: Int = 8192
    private static let foreignSampleSize: Int = 1 << 20

    /// The first lines that are not all ASCII. Only they tell encodings apart, and a megabyte of them is plenty.
    static func foreignLines(of bytes: [UInt8]) -> [UInt8] {
        var sample: [UInt8] = []
        var rest = bytes[...]
        while sample.count < foreignSampleSize, let high = rest.firstIndex(where: { $0 >= 0x80 }) {
            let before = rest[..<high].suffix(sampleSize)
            let after = rest[high...].prefix(foreignSampleSize)
            let start = before.lastIndex(of: 0x0A) ?? before.startIndex
            let end = after.firstIndex(of: 0x0A) ?? after.endIndex
            sample += rest[start..<end]
            rest = rest[end...]
        }
        return sample
    }

    /// A few control characters do not make a text binary: they are removed later.
    static func isBinary(_ bytes: [UInt8]) -> Bool {
        let sample = bytes.prefix(sampleSize)
        let controls = sample.count(where: { isControl(UInt16($0)) })
        if controls == 0 { return false }
        if controls * 2 > sample.count || (controls > 12 && controls * 20 > sample.count) { return true }
        guard controls > 2 && controls * 20 > sample.count else { return false }
        return String(validating: sample, as: UTF8.self) == nil
    }

    /// The byte order, if the bytes are evidently UTF-16.
    static func utf16Encoding(of bytes: [UInt8]) -> String? {
        let sample = Array(bytes.prefix(sampleSize))
        guard sample.count >= 2, sample.contains(0) else { return nil }
        let little = stride(from: 1, to: sample.count, by: 2).map { UInt16(sample[$0]) << 8 | UInt16(sample[$0 - 1]) }
        let big = little.map(\.byteSwapped)
        let asciiCount: ([UInt16]) -> Int = { $0.count(where: { $0 < 0x7F && !isControl($0) }) }
        let isLittle = asciiCount(little) >= asciiCount(big)
        let units = isLittle ? little : big
        let oddities = units.count(where: { isControl($0) || (0xE000..<0xF900).contains($0) || $0 >= 0xFFFE })
        guard oddities * 50 <= units.count else { return nil }
        // Other scripts have little ASCII, but their spaces and line ends still fall on whole units.
        let gaps = units.count(where: { $0 == 0x0A || $0 == 0x0D || $0 == 0x20 })
        let isOtherScript = gaps > 0 && gaps * 100 >= units.count && asciiCount(units) * 50 >= units.count
        let couldBeUTF8 = String(validating: sample, as: UTF8.self) != nil && !isBinary(sample)
        guard asciiCount(units) * 2 > units.count || (isOtherScript && !couldBeUTF8) else { return nil }
        return isLittle ? "UTF-16LE" : "UTF-16BE"
    }

    /// It uses only ASCII bytes, so it would pass for UTF-8.
    static func isISO2022JP(_ bytes: [UInt8]) -> Bool {
        let sample = bytes.prefix(sampleSize)
        return sample.indices.contains { sample[$0] == 0x1B && sample[$0...].starts(with: "\u{1B}$B".utf8) }
            && sample.allSatisfy { $0 < 0x80 }
    }

    /// Whether a text that was read as UTF-8, with U+FFFD for each fault, has too much right to be anything else.
    /// Other encodings form valid sequences by chance, but seldom most of the time, and seldom within Latin words.
    static func isDamagedUTF8(_ repaired: String) -> Bool {
        let counts = UTF8Counts(repaired)
        return counts.whole >= counts.faults * 3
            || (counts.inLatinWords >= counts.faults && counts.whole * 2 >= counts.faults)
    }

    /// The characters outside ASCII in a text that was read as UTF-8.
    struct UTF8Counts {
        private(set) var faults: Int = 0
        private(set) var whole: Int = 0
        private(set) var inLatinWords: Int = 0

        init(_ repaired: String) {
            var previous: UInt32 = 0x20
            for scalar in repaired.unicodeScalars {
                let value = scalar.value
                if value == 0xFFFD {
                    faults += 1
                } else if value >= 0x80 {
                    whole += 1
                }
                if (isLatin(value) && isASCIILetter(previous)) || (isLatin(previous) && isASCIILetter(value)) {
                    inLatinWords += 1
                }
                previous = value
            }
        }
    }

    private static func isControl(_ unit: UInt16) -> Bool { unit < 0x20 && !(7...13).contains(unit) && unit != 0x1B }
    private static func isASCIILetter(_ value: UInt32) -> Bool { (value | 0x20) &- 0x61 < 26 }
    private static func isLatin(_ value: UInt32) -> Bool {
        (0xA0..<0x180).contains(value) || (0x2010...0x2026).contains(value)
    }
}
