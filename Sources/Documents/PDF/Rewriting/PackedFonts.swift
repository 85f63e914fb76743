import Support

extension PDFCopy {
    /// The entries by which a font names the other objects that poppler reads for it.
    private static let fontParts: [String] = [
        "Widths", "Encoding", "FontDescriptor", "DescendantFonts", "W", "CIDSystemInfo",
    ]
    /// In bytes. Parsed objects take many times the room of their text.
    private static let largestPack: Int = 2 << 20

    /// Moves the objects that describe fonts into one object stream. Poppler parses a plain object each time that it
    /// is used, which for a font is on every page, but keeps those of an object stream.
    mutating func packFonts() {
        var waiting: [Int] = fontsOfResources()
        var seen: Set<Int> = []
        var members: [(number: Int, body: [UInt8])] = []
        var room: Int = Self.largestPack
        while room > 0, let number = waiting.popLast() {
            guard seen.insert(number).inserted, case .plain(let offset, 0) = references.places[safe: number] else {
                continue
            }
            var scanner: PDFScanner = PDFScanner(bytes, at: offset)
            defer { room -= scanner.offset - offset }
            guard scanner.takeHeader() != nil, case let start = scanner.offset, let object = scanner.takeObject(),
                case let end = scanner.offset, scanner.take("endobj"), end - start <= room
            else { continue }
            members.append((number, Array(bytes[start..<end])))
            waiting += Self.parts(ofFont: object)
        }
        pack(members)
    }

    /// What follows `/Font` is a dictionary of fonts, or a reference to one.
    private func fontsOfResources() -> [Int] {
        var fonts: Set<Int> = []
        var readUpTo: Int = 0
        // No byte is read twice, even after a string that never ends.
        for end in bytes.ends(of: "/Font") where end > readUpTo {
            var scanner: PDFScanner = PDFScanner(bytes, at: end)
            if let object = scanner.takeObject() { fonts.formUnion(object.references) }
            readUpTo = scanner.offset
        }
        return fonts.sorted(by: >)
    }

    private static func parts(ofFont object: PDFObject) -> [Int] {
        // Without a type it is a list of fonts, or a part that leads nowhere.
        guard object["Type"] != nil else { return object.references.sorted() }
        return fontParts.flatMap { object[$0]?.references ?? [] }.sorted()
    }
}
