import CPoppler

/// Decodes streams that are plain or deflated, until it has given out a set number of bytes.
struct StreamDecoder {
    private let zlib: ZlibFunctions
    private var allowance: Int

    init(zlib: ZlibFunctions, allowance: Int) {
        self.zlib = zlib
        self.allowance = allowance
    }

    /// Nil for an object that is no stream, is damaged, has another filter, or is past the allowance.
    mutating func stream(at offset: Int, in file: [UInt8]) -> (dictionary: PDFObject, data: [UInt8])? {
        var scanner = PDFScanner(file, at: offset)
        guard allowance > 0, scanner.takeHeader() != nil, let dictionary = scanner.takeObject(),
            scanner.takeStreamStart(), dictionary["F"] == nil
        else { return nil }
        let rest = file[scanner.offset...]
        guard let filter = dictionary["Filter"] else {
            guard let length = dictionary["Length"]?.integer, length <= min(rest.count, allowance) else { return nil }
            allowance -= length
            return (dictionary, Array(rest.prefix(length)))
        }
        guard filter.elements == [.name("FlateDecode")], let data = inflate(rest) else { return nil }
        guard let parameters = dictionary["DecodeParms"] else { return (dictionary, data) }
        return Self.undoPrediction(of: data, parameters: parameters).map { (dictionary, $0) }
    }

    /// Deflated data marks its own end, so its length need not be looked up.
    private mutating func inflate(_ input: ArraySlice<UInt8>) -> [UInt8]? {
        guard let uncompress = zlib.uncompress else { return nil }
        var capacity = min(allowance, 256 << 10)
        while capacity > 0 {
            var status = Z_OK
            let data = [UInt8](unsafeUninitializedCapacity: capacity) { output, count in
                var length = uLongf(capacity)
                status = input.withUnsafeBufferPointer {
                    uncompress(output.baseAddress, &length, $0.baseAddress, uLong($0.count))
                }
                count = Int(length)
            }
            allowance -= data.count
            if status != Z_BUF_ERROR { return status == Z_OK ? data : nil }
            capacity = min(allowance, capacity * 8)
        }
        return nil
    }

    /// Only PNG's "none" and "up", which are what cross-reference streams use.
    private static func undoPrediction(of data: [UInt8], parameters: PDFObject) -> [UInt8]? {
        guard let predictor = parameters["Predictor"]?.integer, predictor >= 10,
            let width = parameters["Columns"]?.integer, width > 0, data.count.isMultiple(of: width + 1),
            parameters["Colors"] ?? .integer(1) == .integer(1),
            parameters["BitsPerComponent"] ?? .integer(8) == .integer(8)
        else { return nil }
        var rows: [UInt8] = []
        for start in stride(from: 0, to: data.count, by: width + 1) {
            guard data[start] == 0 || data[start] == 2 else { return nil }
            let addsRowAbove = data[start] == 2 && start > 0
            for byte in data[start + 1...start + width] {
                rows.append(addsRowAbove ? byte &+ rows[rows.count - width] : byte)
            }
        }
        return rows
    }
}
