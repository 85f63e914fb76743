/// A MOBI 6 with no index.
struct TestMOBI {
    var title: String = "Tide Tables"
    var text: [UInt8]
    var codePage: Int = 65001
    /// Its EXTH records.
    var fields: [(tag: Int, bytes: [UInt8])] = []
    var pictures: [[UInt8]] = []
    var isEncrypted: Bool = false
    /// HUFF/CDIC, with a code of eight bits for each byte.
    var usesHuffman: Bool = false
    /// A PalmDOC has only the first 16 bytes of the header.
    var isPalmDOC: Bool = false

    init(_ text: String) { self.text = Array(text.utf8) }

    /// Makes each `@` into the place of the next `^`, and takes those out.
    init(linking marked: String) {
        var bytes = Array(marked.replacing("@", with: "@@@@@@@@@@").utf8)
        while let place = bytes.firstIndex(of: UInt8(ascii: "^")) {
            bytes.remove(at: place)
            guard let link = bytes.firstIndex(of: UInt8(ascii: "@")) else { continue }
            bytes.replaceSubrange(link..<link + 10, with: ("000000000" + String(place)).utf8.suffix(10))
        }
        text = bytes
    }

    var bytes: [UInt8] {
        let texts = stride(from: 0, to: text.count, by: 4096).map { start in
            text[start...].prefix(4096).map { usesHuffman ? ~$0 : $0 }
        }
        let tables = usesHuffman ? Self.huffmanTables : []
        let records = [header(textCount: texts.count, tableCount: tables.count)] + texts + tables + pictures
        var file = Array((Array(title.utf8.prefix(31)) + repeatElement(0, count: 60)).prefix(60))
        file += (isPalmDOC ? "TEXtREAd" : "BOOKMOBI").utf8
        file += Self.big(0, 8) + Self.big(records.count, 2)
        var start = 80 + records.count * 8
        for (number, record) in records.enumerated() {
            file += Self.big(start) + Self.big(number * 2)
            start += record.count
        }
        return file + [0, 0] + records.joined()
    }

    private func header(textCount: Int, tableCount: Int) -> [UInt8] {
        var header = [UInt8](repeating: 0xFF, count: 248)
        func put(_ value: Int, at offset: Int, _ count: Int = 4) {
            header.replaceSubrange(offset..<offset + count, with: Self.big(value, count))
        }
        put(usesHuffman ? 17480 : 1, at: 0, 2)
        put(text.count, at: 2, 6)
        put(textCount, at: 8, 2)
        put(4096, at: 10, 2)
        put(isEncrypted ? 2 << 16 : 0, at: 12)
        if isPalmDOC { return Array(header.prefix(16)) }
        let list = Array(fields.map { Self.big($0.tag) + Self.big($0.bytes.count + 8) + $0.bytes }.joined())
        let exth = Array("EXTH".utf8) + Self.big(list.count + 12) + Self.big(fields.count) + list
        let words: [Int: Int] = [
            16: 0x4D4F_4249, 20: 232, 24: 2, 28: codePage, 36: 6, 84: 248 + exth.count, 88: title.utf8.count, 92: 9,
            104: 6, 108: 1 + textCount + tableCount, 112: 1 + textCount, 116: tableCount,
            128: fields.isEmpty ? 0 : 0x40, 196: 1, 240: 0,
        ]
        for (offset, value) in words { put(value, at: offset) }
        return header + exth + title.utf8 + [0, 0]
    }

    private static var huffmanTables: [[UInt8]] {
        var codes = Array("HUFF".utf8) + big(24) + big(24) + big(24 + 1024) + big(0, 8)
        for _ in 0..<256 { codes += big(0xFF88) }
        codes += repeatElement(0, count: 1536)
        var phrases = Array("CDIC".utf8) + big(16) + big(256) + big(8)
        for byte in 0..<256 { phrases += big(512 + byte * 3, 2) }
        for byte in 0..<256 { phrases += [0x80, 1, UInt8(byte)] }
        return [codes, phrases]
    }

    static func big(_ value: Int, _ count: Int = 4) -> [UInt8] {
        (0..<count).reversed().map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
    }
}
