import Model
import Support
import TextTools

/// Folded text in which numbers compare by their value. ICU's keys would take several times as long to make.
struct NaturalKey: Comparable {
    private static let articles: [[UInt8]] = ["the ", "a ", "an "].map { Array($0.utf8) }

    /// The one that it begins with, which may have a sign and a fraction.
    private var number: Double = .infinity
    private var bytes: [UInt8] = []

    /// - Parameter isTitle: An English article at its start is passed over.
    init(_ text: UnsafeRawBufferPointer, isTitle: Bool) {
        var offset: Int = isTitle ? Self.articles.first { text.starts(with: $0) }?.count ?? 0 : 0
        if offset < text.count, text[offset].isDigit || text[offset].equals("-") {
            let rest = String(decoding: text[offset...], as: UTF8.self)
            number = FieldType.leadingNumber(in: rest) ?? Double(rest.prefix { $0.isASCII && $0.isNumber }) ?? .infinity
        }
        bytes.reserveCapacity(text.count + 8)
        while offset < text.count {
            var end = offset
            while end < text.count && text[end] &- 0x30 < 10 { end += 1 }
            if end > offset {
                while offset < end - 1 && text[offset] == 0x30 { offset += 1 }
                // A longer number is a greater one.
                bytes.append(0x30)
                bytes.append(UInt8(clamping: end - offset))
            }
            end = max(end, offset + 1)
            while offset < end {
                bytes.append(text[offset])
                offset += 1
            }
        }
    }

    static func < (left: NaturalKey, right: NaturalKey) -> Bool {
        left.number != right.number ? left.number < right.number : left.bytes.lexicographicallyPrecedes(right.bytes)
    }
}
