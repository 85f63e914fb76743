import CPoppler
import Support

/// A PDF in memory whose objects can be replaced, by appending to it as an editor would.
struct PDFCopy {
    static let largestFile: Int = 48 << 20
    private static let mostInflated: Int = 48 << 20

    private(set) var bytes: [UInt8]
    private(set) var references: CrossReferences
    private var decoder: StreamDecoder

    /// Nil for a file that is best left to poppler as it is.
    init?(_ file: consuming [UInt8], zlib: ZlibFunctions) {
        var decoder = StreamDecoder(zlib: zlib, allowance: Self.mostInflated)
        bytes = file
        guard let references = CrossReferences(of: bytes, decoder: &decoder) else { return nil }
        self.decoder = decoder
        self.references = references
        // Memory that is never written costs nothing, whereas growing would copy the file.
        bytes.reserveCapacity(bytes.count + Self.mostInflated)
        bytes.append(0x0A)
    }

    /// Nil also for a file that is too large, or cannot be read.
    init?(of path: Path, size: Int, zlib: ZlibFunctions) {
        // Asking for more than there is gives the array its room at once.
        guard size <= Self.largestFile, let file = try? path.readStart(count: size + Self.mostInflated) else {
            return nil
        }
        self.init(consume file, zlib: zlib)
    }

    /// Makes `bytes` a PDF again.
    mutating func finish() { bytes += references.ending(at: bytes.count) }

    mutating func object(_ number: Int) -> PDFObject? {
        if case .packed(let stream, _) = references.places[safe: number] { unpackObjects(in: stream) }
        guard case .plain(let offset, _) = references.places[safe: number] else { return nil }
        var scanner = PDFScanner(bytes, at: offset)
        return scanner.takeHeader() == nil ? nil : scanner.takeObject()
    }

    mutating func stream(_ number: Int) -> (dictionary: PDFObject, data: [UInt8])? {
        guard case .plain(let offset, _) = references.places[safe: number] else { return nil }
        return decoder.stream(at: offset, in: bytes)
    }

    mutating func replace(_ number: Int, with body: some Collection<UInt8>) {
        guard references.places.indices.contains(number) else { return }
        let generation = references.generation(of: number)
        references.places[number] = .plain(offset: bytes.count, generation: generation)
        bytes += "\(number) \(generation) obj\n".utf8
        bytes += body
        bytes += "\nendobj\n".utf8
    }

    mutating func replace(_ number: Int, withStream data: ArraySlice<UInt8>, entries: String) {
        var body: [UInt8] = Array("<<\(entries)/Length \(data.count)>>\nstream\n".utf8)
        body.reserveCapacity(body.count + data.count + 16)
        body += data
        body += "\nendstream".utf8
        replace(number, with: body)
    }

    /// Puts objects of generation 0 in a new object stream.
    mutating func pack(_ members: [(number: Int, body: [UInt8])]) {
        guard !members.isEmpty else { return }
        let stream: Int = references.places.count
        references.places.append(.free)
        var index: [UInt8] = []
        var bodies: [UInt8] = []
        for (position, member) in members.enumerated() {
            index += "\(member.number) \(bodies.count) ".utf8
            bodies += member.body + [0x0A]
            references.places[member.number] = .packed(stream: stream, position: position)
        }
        let entries: String = "/Type/ObjStm/N \(members.count)/First \(index.count)"
        replace(stream, withStream: (index + bodies)[...], entries: entries)
    }

    /// Makes plain objects of those in an object stream.
    mutating func unpackObjects(in number: Int) {
        guard let (dictionary, data) = stream(number), let count = dictionary["N"]?.integer,
            let first = dictionary["First"]?.integer
        else { return }
        var scanner = PDFScanner(data, at: 0)
        var members: [(number: Int, start: Int)] = []
        for _ in 0..<min(count, references.places.count) {
            guard let member = scanner.takeInteger(), let start = scanner.takeInteger().map({ first + $0 }),
                start >= members.last?.start ?? 0, start <= data.count
            else { return }
            members.append((member, start))
        }
        for (position, member) in members.enumerated()
        where references.places[safe: member.number] == .packed(stream: number, position: position) {
            replace(member.number, with: data[member.start..<(members[safe: position + 1]?.start ?? data.count)])
        }
    }
}
