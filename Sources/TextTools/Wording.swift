extension Int {
    /// `7,461`
    package var grouped: String {
        let digits = Array(String(magnitude))
        let text = digits.enumerated().map { ($0 > 0 && (digits.count - $0) % 3 == 0 ? "," : "") + String($1) }
        return (self < 0 ? "-" : "") + text.joined()
    }

    /// `1 book`, `2 books`
    package func counted(_ singular: String, _ plural: String? = nil) -> String {
        "\(grouped) \(self == 1 ? singular : plural ?? singular + "s")"
    }

    package func zeroPadded(to width: Int) -> String {
        String(repeating: "0", count: Swift.max(0, width - String(self).count)) + String(self)
    }

    /// This many bytes: `1.4 MB`.
    package var asSize: String {
        for (unit, shift) in [("GB", 30), ("MB", 20), ("kB", 10)] where self >= 1 << shift {
            let tenths = Int((Double(self) / Double(1 << shift) * 10).rounded())
            return tenths >= 100 ? "\((tenths + 5) / 10) \(unit)" : "\(tenths / 10).\(tenths % 10) \(unit)"
        }
        return counted("byte")
    }
}

extension Double {
    /// This many seconds: `3:07` or `1:02:03`.
    package var asClock: String {
        let total = isFinite ? Int(Swift.min(Swift.max(self, 0), 1e9)) : 0
        let minutes = total < 3600 ? "\(total / 60)" : "\(total / 3600):\((total / 60 % 60).zeroPadded(to: 2))"
        return "\(minutes):\((total % 60).zeroPadded(to: 2))"
    }
}

extension Collection {
    /// Those that a summary names. One left over is named too, since "and 1 more" would hide it to save no room.
    package func firstNamed(_ most: Int) -> SubSequence { prefix(count - 1 == most ? count : most) }

    /// `a, b and 3 more`
    package func listed(naming most: Int, _ name: (Element) -> String) -> String {
        firstNamed(most).map(name).listed(outOf: count)
    }
}

extension [String] {
    /// `a, b and c`
    package func listed(with conjunction: String = "and") -> String {
        guard let last, count > 1 else { return first ?? "" }
        return dropLast().joined(separator: ", ") + " \(conjunction) " + last
    }

    /// `a, b and 3 more`, where these are the first of `total`.
    package func listed(outOf total: Int, with conjunction: String = "and") -> String {
        (total > count ? self + ["\((total - count).grouped) more"] : self).listed(with: conjunction)
    }
}

extension String {
    /// In quotation marks, and short and safe enough for a message.
    package var quoted: String { "“\(String(unicodeScalars.prefix(400)).singleLine.truncated(to: 80))”" }

    package var capitalizingFirst: String { prefix(1).uppercased() + dropFirst() }
}
