import CICU

package enum Sentences {
    /// Where each sentence after the first begins, in UTF-8 bytes. A line's end ends one too.
    package static func starts(in text: String) -> [Int] {
        Array(text.utf16).withUnsafeBufferPointer { units in
            var status = U_ZERO_ERROR
            guard
                let breaks = shelf_ubrk_open(
                    UBRK_SENTENCE, "", units.baseAddress, Int32(clamping: units.count), &status)
            else { return [] }
            defer { shelf_ubrk_close(breaks) }
            var starts: [Int] = []
            var next = Int(shelf_ubrk_next(breaks))
            var unit = 0
            var byte = 0
            for scalar in text.unicodeScalars {
                if unit == next {
                    starts.append(byte)
                    next = Int(shelf_ubrk_next(breaks))
                }
                unit += UTF16.width(scalar)
                byte += UTF8.width(scalar)
            }
            return starts
        }
    }
}
