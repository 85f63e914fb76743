import Model

/// A PDF as pdfTeX writes one: deflated object streams, a cross-reference stream, and a page tree of several levels.
/// Page 7 says "Beaf 7", because only its embedded font's own encoding makes a B of the L.
struct PackedPDF {
    static let outlines: String = "OUTLINES"
    static let profile: String = String(repeating: " ", count: 36) + "acsp"

    private var packed: [Int: String] = [:]
    private var streams: [Int: (entries: String, data: [UInt8])] = [:]
    private var count: Int = 5
    private let miscount: Int

    /// - Parameter miscount: What the first branch of the tree adds to its true count.
    init(pageCount: Int, miscount: Int = 0) {
        self.miscount = miscount
        let names = "zero one two three four five six seven eight nine".split(separator: " ")
        let encoding: [(Int, Substring)] =
            [(76, "B"), (101, "e"), (97, "a"), (102, "f"), (32, "space")] + zip(48...57, names).map { ($0, $1) }
        let font =
            "%!PS-AdobeFont-1.0: Any\n/FontName /Any def\n/Encoding 256 array\n"
            + encoding.map { "dup \($0) /\($1) put\n" }.joined()
            + "readonly def\ncurrentfile eexec\n\(Self.outlines)"
        streams[2] = ("", Array(font.utf8))
        streams[3] = ("/N 3", Array(Self.profile.utf8))
        packed[4] =
            "<</Type/Font/Subtype/Type1/BaseFont/Any/FirstChar 32/LastChar 126"
            + "/Widths[\(String(repeating: "500 ", count: 95))]"
            + "/FontDescriptor<</Type/FontDescriptor/FontName/Any/Flags 4/FontFile 2 0 R>>>>"
        let inherited = "/MediaBox[0 0 612 792]/Resources<</Font<</F 4 0 R>>/ColorSpace<</C[/ICCBased 3 0 R]>>>>"
        packed[1] = "<</Type/Catalog/Pages \(addTree(1...pageCount, entries: inherited, isRoot: true)) 0 R>>"
    }

    var bytes: [UInt8] {
        var streams = streams
        var count = count
        var rows: [Int: [Int]] = [:]
        for group in Dictionary(grouping: packed.sorted { $0.key < $1.key }, by: { $0.key / 20 })
            .sorted(by: { $0.key < $1.key })
        {
            var head = ""
            var body = ""
            for (position, member) in group.value.enumerated() {
                head += "\(member.key) \(body.utf8.count) "
                body += member.value + " "
                rows[member.key] = [2, count, position]
            }
            streams[count] = ("/Type/ObjStm/N \(group.value.count)/First \(head.utf8.count)", Array((head + body).utf8))
            count += 1
        }
        var file = Array("%PDF-1.5\n".utf8)
        func write(_ number: Int, _ entries: String, _ plain: [UInt8]) {
            let data = Self.deflate(plain)
            file += "\(number) 0 obj\n<<\(entries)/Filter/FlateDecode/Length \(data.count)>>\nstream\n".utf8
            file += data + "\nendstream\nendobj\n".utf8
        }
        for (number, stream) in streams.sorted(by: { $0.key < $1.key }) {
            rows[number] = [1, file.count, 0]
            write(number, stream.entries, stream.data)
        }
        let start = file.count
        rows[count] = [1, start, 0]
        var table: [UInt8] = []
        var above: [UInt8] = [0, 0, 0, 0, 0]
        for number in 0...count {
            let fields = rows[number] ?? [0, 0, 0]
            let row = [fields[0], fields[1] >> 16, fields[1] >> 8, fields[1], fields[2]].map(
                UInt8.init(truncatingIfNeeded:))
            table += [2] + zip(row, above).map { $0 &- $1 }
            above = row
        }
        write(count, "/Type/XRef/W[1 3 1]/Size \(count + 1)/Root 1 0 R/DecodeParms<</Predictor 12/Columns 5>>", table)
        return file + "startxref\n\(start)\n%%EOF\n".utf8
    }

    private mutating func addTree(_ pages: ClosedRange<Int>, entries: String, isRoot: Bool = false) -> Int {
        let number = count
        count += 1
        guard pages.count > 1 || isRoot else {
            let page = pages.lowerBound
            let drawing = "/C cs 0 0 0 sc 0 0 \(page) 9 re f BT /F 11 Tf 72 700 Td (Leaf \(page)) Tj ET"
            streams[count] = ("", Array(drawing.utf8))
            packed[number] = "<</Type/Page\(entries)/Contents \(count) 0 R>>"
            count += 1
            return number
        }
        let step = (pages.count + 5) / 6
        let kids = stride(from: pages.lowerBound, through: pages.upperBound, by: step).map {
            "\(addTree($0...min($0 + step - 1, pages.upperBound), entries: "/Parent \(number) 0 R")) 0 R "
        }
        let claimed = pages.count + (!isRoot && pages.lowerBound == 1 ? miscount : 0)
        packed[number] = "<</Type/Pages\(entries)/Count \(claimed)/Kids[\(kids.joined())]>>"
        return number
    }

    /// One stored block, so at most 65,535 bytes.
    private static func deflate(_ data: [UInt8]) -> [UInt8] {
        var low = 1
        var high = 0
        for byte in data {
            low = (low + Int(byte)) % 65_521
            high = (high + low) % 65_521
        }
        let head: [Int] = [0x78, 0x01, 0x01, data.count, data.count >> 8, ~data.count, ~data.count >> 8]
        let check: [Int] = [high >> 8, high, low >> 8, low]
        return head.map(UInt8.init(truncatingIfNeeded:)) + data + check.map(UInt8.init(truncatingIfNeeded:))
    }
}
