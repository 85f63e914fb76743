import Support

/// The limits of a JSON list, checked on its bytes, because the tree of one that is past them may not fit in memory.
enum JSONExtent {
    static let stringLimit: SizeLimit = SizeLimit(megabytes: 8, subject: "one JSON string")

    /// - Parameter entryDepth: The nesting of the arrays that hold entries; 1 for the outermost.
    static func check(_ text: Bytes, entryDepth: Int, in source: Source) throws(Failure) {
        let (longestString, entries, values) = text.withUnsafeBufferPointer { measure($0, entryDepth: entryDepth) }
        try stringLimit.check(longestString, reading: "a string in \(source.name)")
        try ListLimit.check(entries, "entries", atMost: ListLimit.entries, in: source)
        try ListLimit.check(values, "values", atMost: JSON.valueLimit, in: source)
    }

    /// The counts are never too high, and end where one passes its limit. The parser finds what they miss.
    private static func measure(_ bytes: UnsafeBufferPointer<UInt8>, entryDepth: Int) -> (Int, Int, Int) {
        var longestString: Int = 0
        var entries: Int = 0
        var values: Int = 1
        var offset: Int = 0
        var depth: Int = 0
        var isInEntries: Bool = false
        let mostEntries = ListLimit.entries
        let mostValues = JSON.valueLimit
        let deepest = SizeLimit.nesting
        while offset < bytes.count && entries <= mostEntries && values <= mostValues && depth <= deepest {
            let byte = bytes[offset]
            offset += 1
            if byte.equals("\"") {
                let start = offset
                while offset < bytes.count && !bytes[offset].equals("\"") {
                    offset += bytes[offset].equals("\\") ? 2 : 1
                }
                longestString = max(longestString, offset - start)
                offset += 1
            } else if byte.equals(",") {
                values += 1
                if isInEntries && depth == entryDepth { entries += 1 }
            } else if byte.equals("[") || byte.equals("{") {
                depth += 1
                if depth == entryDepth {
                    isInEntries = byte.equals("[")
                    entries = 1
                }
            } else if byte.equals("]") || byte.equals("}") {
                depth -= 1
            }
        }
        return (longestString, entries, values)
    }
}
