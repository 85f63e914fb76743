/// Takes a text apart into words, for `Words`.
struct WordScanner {
    /// Is given each folded word, and where it stands.
    typealias Found = (UnsafeBufferPointer<UInt8>, Range<Int>) -> Void

    private static let slots: Int = 256

    private var word: [UInt8] = []
    private var start: Int = 0
    private var end: Int = 0
    private var isStandalone: Bool = false
    /// Scalars that this text has had, one to a slot, if they fold to one. `Folding` takes a lock for each.
    private var folded: [(value: UInt32, part: FoldedScalar)] = []

    static func scan(_ bytes: UnsafeBufferPointer<UInt8>, found: Found) {
        var scanner = WordScanner()
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: bytes.count + ASCIIWindow.width) { buffer in
            for offset in bytes.indices { buffer[offset] = bytes[offset].lowercased }
            for offset in bytes.count..<bytes.count + ASCIIWindow.width { buffer[offset] = 0 }
            let lowered = UnsafeBufferPointer(rebasing: buffer[..<bytes.count])
            var offset = 0
            while offset < lowered.count {
                // Most words are all ASCII, and need no copying.
                if scanner.word.isEmpty && lowered[offset] < 0x80 {
                    let window: ASCIIWindow = ASCIIWindow(UnsafeRawBufferPointer(buffer), from: offset)
                    let length: Int = window.forEachWord { start, end in
                        let range: Range<Int> = offset + start..<offset + end
                        found(UnsafeBufferPointer(rebasing: lowered[range]), range)
                    }
                    offset += length
                    if length > 0 { continue }
                }
                offset += scanner.take(from: lowered, at: offset, found: found)
            }
        }
        scanner.finishWord(found)
    }

    /// Takes the next scalar or run of them, and returns its length in bytes.
    @inline(__always)
    private mutating func take(from bytes: UnsafeBufferPointer<UInt8>, at offset: Int, found: Found)
        -> Int
    {
        let first = bytes[offset]
        if first.isASCIILetterOrDigit {
            if isStandalone { finishWord(found) }
            if word.isEmpty { start = offset }
            end = offset
            while end < bytes.count && bytes[end].isASCIILetterOrDigit {
                word.append(bytes[end])
                end += 1
            }
            return end - offset
        }
        if first < 0x80 {
            let signs = word.count == 1 && word[0] > 0x60 ? Self.languageSigns(in: bytes, at: offset) : 0
            if signs > 0 {
                word += bytes[offset..<offset + signs]
                end = offset + signs
            }
            finishWord(found)
            return max(1, signs)
        }
        let length = (~first).leadingZeroBitCount
        let value = bytes[offset + 1..<offset + length].reduce(UInt32(first) & (0x7F >> length)) {
            $0 << 6 | UInt32($1 & 0x3F)
        }
        let range = offset..<offset + length
        let slot = Int(value) % Self.slots
        if slot < folded.count && folded[slot].value == value {
            take(folded[slot].part, at: range, found: found)
        } else {
            let parts = Folding.fold(Unicode.Scalar(value) ?? " ")
            if parts.count == 1 && bytes.count > Self.slots {
                if folded.isEmpty { folded = Array(repeating: (value, parts[0]), count: Self.slots) }
                folded[slot] = (value, parts[0])
            }
            for part in parts { take(part, at: range, found: found) }
        }
        if !word.isEmpty { end = range.upperBound }
        return length
    }

    @inline(__always)
    private mutating func take(_ part: FoldedScalar, at range: Range<Int>, found: Found) {
        if part.role == .mark && word.isEmpty { return }
        if part.role == .separator || part.role == .standalone || (part.role == .letter && isStandalone) {
            finishWord(found)
        }
        if part.role == .separator { return }
        if word.isEmpty {
            start = range.lowerBound
            isStandalone = part.role == .standalone
        }
        UTF8.encode(part.scalar) { word.append($0) }
        end = range.upperBound
    }

    @inline(__always)
    private mutating func finishWord(_ found: Found) {
        guard !word.isEmpty else { return }
        word.withUnsafeBufferPointer { found($0, start..<end) }
        word.removeAll(keepingCapacity: true)
        isStandalone = false
    }

    /// The length of the `#` or `++` that stands at `offset`.
    private static func languageSigns(in bytes: UnsafeBufferPointer<UInt8>, at offset: Int) -> Int {
        if bytes[offset] == UInt8(ascii: "#") { return 1 }
        return bytes[offset...].starts(with: "++".utf8) ? 2 : 0
    }
}
