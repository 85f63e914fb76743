import CICU
import Synchronization

package enum Sentences {
    /// ICU's iterator takes longer to make than to use, and serves one thread at a time. It is kept by its address.
    private static let iterator: Mutex<UInt> = {
        var status = U_ZERO_ERROR
        return Mutex(UInt(bitPattern: shelf_ubrk_open(UBRK_SENTENCE, "", nil, 0, &status)))
    }()

    /// Where each sentence after the first begins, in UTF-8 bytes. A line's end ends one too.
    package static func starts(in text: String) -> [Int] { starts(in: text, around: 0..<text.utf8.count) }

    /// Only those in the lines that `part` touches, and at either end of these lines.
    package static func starts(in text: String, around part: Range<Int>) -> [Int] {
        var text = text
        return text.withUTF8 { bytes in
            let part: Range<Int> = part.clamped(to: 0..<bytes.count)
            let start: Int = bytes[..<part.lowerBound].lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
            let end: Int = min(bytes.endOfLine(from: part.upperBound) + 1, bytes.count)
            return bounds(in: UnsafeBufferPointer(rebasing: bytes[start..<end])).map { start + $0 }
                .filter { $0 > 0 && $0 < bytes.count }
        }
    }

    /// With the start and the end.
    private static func bounds(in bytes: UnsafeBufferPointer<UInt8>) -> [Int] {
        iterator.withLock { address in
            guard let breaks = OpaquePointer(bitPattern: address) else { return [] }
            var status = U_ZERO_ERROR
            shelf_ubrk_set_bytes(breaks, bytes.baseAddress, Int32(clamping: bytes.count), &status)
            guard !status.isFailure else { return [] }
            var bounds: [Int] = [0]
            while case let next = Int(shelf_ubrk_next(breaks)), next >= 0 { bounds.append(next) }
            return bounds
        }
    }
}
