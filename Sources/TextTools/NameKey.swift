extension String {
    /// Folded, and equal too for names that differ in how their initials, dashes or `Jr.` are typed. Names with one
    /// key have the same words, so one spelling can replace another without a change to the word index.
    package var nameKey: String {
        let plain: String = folded
        let key: String = plain.isPlainName ? plain : plain.withInitialsTidied
        guard key.utf8.last == UInt8(ascii: "r") || key.utf8.last == UInt8(ascii: ".") else { return key }
        for suffix in ["jr", "sr"] {
            let spellings = [", \(suffix)", " \(suffix).", " \(suffix)"]
            guard !key.hasSuffix(", \(suffix)."), let ending = spellings.first(where: key.hasSuffix) else { continue }
            return key.dropLast(ending.count) + ", \(suffix)."
        }
        return key
    }

    /// Whether it is ASCII words of two letters or more, as most names are. These have nothing to tidy.
    private var isPlainName: Bool {
        var length: Int = 0
        let hasMore: Bool = hasByte { byte in
            defer { length = byte == 0x20 ? 0 : length + 1 }
            return byte == 0x20 ? length < 2 : byte &- 0x61 >= 26
        }
        return !hasMore && length >= 2
    }

    private var withInitialsTidied: String {
        let scalars: [Unicode.Scalar] = unicodeScalars.map { scalar in
            switch scalar {
            case "‒", "―", "−": "-"
            case "`": "'"
            default: scalar
            }
        }
        var key: String = ""
        for (index, scalar) in scalars.enumerated() {
            if scalar == "." && Self.isInitial(at: index - 1, in: scalars) {
                if index + 1 < scalars.count && scalars[index + 1].properties.isAlphabetic { key += " " }
                continue
            }
            key.unicodeScalars.append(scalar)
            if Self.isInitial(at: index, in: scalars) { key += "." }
        }
        return key
    }

    /// One letter by itself, in a script that has capitals.
    private static func isInitial(at index: Int, in scalars: [Unicode.Scalar]) -> Bool {
        func isBoundary(_ index: Int) -> Bool {
            guard scalars.indices.contains(index) else { return true }
            let scalar = scalars[index]
            return scalar == " " || scalar == "." || scalar == "-" || scalar == ","
        }
        return index >= 0 && isBoundary(index - 1) && isBoundary(index + 1) && scalars[index].properties.isCased
    }
}
