import TextTools

/// One entry of the detail `other_series`, which reads `Low Water, #2; Coasts, #1`.
package struct OtherSeries {
    package let name: String
    /// With what stands before it, as in `, #2`. It may be empty.
    let number: String

    package static func entries(in text: String) -> [OtherSeries] {
        text.split(separator: ";").compactMap { part in
            let entry: String = String(part).singleLine
            let end: String.Index = entry.ranges(of: ", #").last?.lowerBound ?? entry.endIndex
            return end == entry.startIndex
                ? nil : OtherSeries(name: String(entry[..<end]), number: String(entry[end...]))
        }
    }
}
