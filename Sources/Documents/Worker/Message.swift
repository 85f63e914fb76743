/// What passes between Shelf and a worker: numbers and byte strings, taken in the order in which they were added.
///
/// A worker may have been corrupted by its file, so a field that is missing reads as zero or empty.
struct Message {
    private(set) var bytes: [UInt8]
    private var offset: Int = 0

    init(bytes: [UInt8] = []) { self.bytes = bytes }

    var isAtEnd: Bool { offset >= bytes.count }

    mutating func add(_ number: Int) { withUnsafeBytes(of: number) { bytes += $0 } }
    mutating func add(_ flag: Bool) { add(flag ? 1 : 0) }
    mutating func add(_ text: String) { add(bytes: Array(text.utf8)) }

    mutating func add(bytes field: [UInt8]) {
        add(field.count)
        bytes += field
    }

    mutating func add<List: Collection>(list: List, each add: (inout Message, List.Element) -> Void) {
        self.add(list.count)
        for element in list { add(&self, element) }
    }

    mutating func takeList<Element>(each take: (inout Message) -> Element) -> [Element] {
        let count = takeNumber()
        var list: [Element] = []
        while list.count < count && !isAtEnd { list.append(take(&self)) }
        return list
    }

    mutating func takeNumber() -> Int {
        let field = take(MemoryLayout<Int>.size)
        return field.count == MemoryLayout<Int>.size ? field.withUnsafeBytes { $0.loadUnaligned(as: Int.self) } : 0
    }

    mutating func takeFlag() -> Bool { takeNumber() == 1 }
    mutating func takeBytes() -> ArraySlice<UInt8> { take(takeNumber()) }
    mutating func takeText() -> String { String(decoding: takeBytes(), as: UTF8.self) }

    private mutating func take(_ count: Int) -> ArraySlice<UInt8> {
        let field = bytes[offset...].prefix(max(0, count))
        offset += field.count
        return field
    }
}
