import Support

/// Where each object of a PDF is.
struct CrossReferences {
    enum Place: Equatable {
        case unlisted, free
        case plain(offset: Int, generation: Int)
        case packed(stream: Int, position: Int)
    }

    private static let mostObjects: Int = 1 << 20
    private static let mostSections: Int = 64

    /// By object number.
    var places: [Place] = []
    private(set) var root: Int = 0

    /// Nil for a file that is encrypted, or that poppler might have to repair.
    init?(of file: [UInt8], decoder: inout StreamDecoder) {
        guard file.starts(with: "%PDF-".utf8), let end = file.ends(of: "startxref", from: file.count - 1024).last
        else { return nil }
        var scanner = PDFScanner(file, at: end)
        var next = scanner.takeObject()
        var trailers: [PDFObject] = []
        while let link = next {
            guard trailers.count < Self.mostSections, let offset = link.integer else { return nil }
            scanner = PDFScanner(file, at: offset)
            let trailer =
                scanner.take("xref") ? addTable(&scanner) : decoder.stream(at: offset, in: file).flatMap { add($0) }
            guard let trailer, trailer["Encrypt"] == nil, trailer["XRefStm"] == nil else { return nil }
            trailers.append(trailer)
            next = trailer["Prev"]
        }
        guard let root = trailers.first?["Root"]?.reference, isTrue(of: file) else { return nil }
        self.root = root
    }

    func generation(of number: Int) -> Int {
        if case .plain(_, let generation) = places[safe: number] { generation } else { 0 }
    }

    /// A cross-reference stream that replaces all earlier ones, and the end of the file.
    func ending(at offset: Int) -> [UInt8] {
        var rows: [UInt8] = []
        rows.reserveCapacity((places.count + 1) * 8)
        for place in places + [.plain(offset: offset, generation: 0)] {
            let (kind, first, second): (UInt64, Int, Int) =
                switch place {
                case .unlisted, .free: (0, 0, 0)
                case .plain(let offset, let generation): (1, offset, generation)
                case .packed(let stream, let position): (2, stream, position)
                }
            let row = kind << 56 | UInt64(UInt32(clamping: first)) << 24 | UInt64(min(second, 0xFF_FFFF))
            withUnsafeBytes(of: row.bigEndian) { rows += $0 }
        }
        let head =
            "\(places.count) 0 obj\n<</Type/XRef/W[1 4 3]/Size \(places.count + 1)"
            + "/Root \(root) \(generation(of: root)) R"
        return "\(head)/Length \(rows.count)>>\nstream\n".utf8 + rows
            + "\nendstream\nendobj\nstartxref\n\(offset)\n%%EOF\n".utf8
    }

    private func isTrue(of file: [UInt8]) -> Bool {
        places.enumerated().allSatisfy { number, place in
            guard case .plain(let offset, let generation) = place else { return true }
            var scanner = PDFScanner(file, at: offset)
            return scanner.takeHeader().map { $0 == (number, generation) } == true
        }
    }

    /// Sections are read from the newest, so the first place given for an object stands.
    private mutating func note(_ place: Place, of number: Int) -> Bool {
        guard number < Self.mostObjects else { return false }
        while places.count <= number { places.append(.unlisted) }
        if places[number] == .unlisted { places[number] = place }
        return true
    }

    /// Gives the trailer.
    private mutating func addTable(_ scanner: inout PDFScanner) -> PDFObject? {
        while !scanner.take("trailer") {
            guard let first = scanner.takeInteger(), let count = scanner.takeInteger() else { return nil }
            for number in first..<first + count {
                guard let offset = scanner.takeInteger(), let generation = scanner.takeInteger() else { return nil }
                let isUsed = scanner.take("n")
                guard isUsed || scanner.take("f"),
                    note(isUsed ? .plain(offset: offset, generation: generation) : .free, of: number)
                else { return nil }
            }
        }
        return scanner.takeObject()
    }

    /// Gives the stream's dictionary, which serves as its trailer.
    private mutating func add(_ stream: (dictionary: PDFObject, data: [UInt8])) -> PDFObject? {
        let dictionary = stream.dictionary
        guard let widths = dictionary["W"]?.elements.compactMap(\.integer), widths.count == 3,
            widths.allSatisfy({ $0 < 8 }), let size = dictionary["Size"]
        else { return nil }
        var data = stream.data[...]
        func field(_ width: Int) -> Int { (0..<width).reduce(0) { value, _ in value << 8 | Int(data.popFirst() ?? 0) } }
        var runs = (dictionary["Index"]?.elements ?? [.integer(0), size])[...]
        let rowWidth = widths.reduce(0, +)
        while !runs.isEmpty {
            guard let first = runs.popFirst()?.integer, let count = runs.popFirst()?.integer, rowWidth > 0,
                count * rowWidth <= data.count
            else { return nil }
            for number in first..<first + count {
                let kind = widths[0] == 0 ? 1 : field(widths[0])
                let one = field(widths[1])
                let two = field(widths[2])
                let place: Place =
                    switch kind {
                    case 1: .plain(offset: one, generation: two)
                    case 2: .packed(stream: one, position: two)
                    default: .free
                    }
                guard note(place, of: number) else { return nil }
            }
        }
        return dictionary
    }
}
