// What the containers and their splitters are written with.

extension Int {
    init(bigEndian bytes: some Sequence<UInt8>) { self = bytes.reduce(0) { $0 << 8 | Int($1) } }
    init(littleEndian bytes: some Sequence<UInt8>) { self.init(bigEndian: bytes.reversed()) }

    func littleEndian(_ count: Int) -> [UInt8] { (0..<count).map { UInt8(truncatingIfNeeded: self >> (8 * $0)) } }
    func bigEndian(_ count: Int) -> [UInt8] { littleEndian(count).reversed() }
}

extension [UInt8] {
    init(joining parts: [UInt8]...) { self.init(parts.joined()) }
    init(zeros count: Int) { self.init(repeating: 0, count: count) }
}

extension String {
    var bytes: [UInt8] { Array(utf8) }
}
