import Model
import TextTools

extension PageText {
    private static let fewestEntries: Int = 4
    private static let longestEntry: Int = 240
    private static let leader: [UInt8] = Array("…".utf8)

    /// Whether it is a page of the contents or of an index: most of it is short lines that point to other pages.
    /// - Parameter number: Its own. An index stands after the pages that it names, unlike a list of years.
    func isListOfPages(at number: Int) -> Bool {
        var entries: (count: Int, size: Int) = (0, 0)
        var size = 0
        /// The length of the last block, until it has been counted as an entry.
        var uncounted: Int?
        stored.forEachLine { line in
            guard line[0] != Block.Kind.margin.rawValue, line[0] != Block.Kind.heading.rawValue else {
                uncounted = nil
                return
            }
            let isAttribute = line[0] == UInt8(ascii: "@")
            if !isAttribute {
                size += line.count
                uncounted = line.count <= Self.longestEntry ? line.count : nil
            }
            guard let length = uncounted,
                isAttribute ? Self.isLink(line, overMostOf: length) : Self.endsInPages(line, upTo: max(999, number))
            else { return }
            entries = (entries.count + 1, entries.size + length)
            uncounted = nil
        }
        return entries.count >= Self.fewestEntries && entries.size * 5 >= size * 3
    }

    /// `@link 2 35 page 50 0`. The span counts scalars, which in Chinese are three bytes each.
    private static func isLink(_ attribute: UnsafeBufferPointer<UInt8>, overMostOf length: Int) -> Bool {
        guard attribute.starts(with: "@link ".utf8) else { return false }
        let fields = attribute.split(separator: 0x20, maxSplits: 4).map { String(decoding: $0, as: UTF8.self) }
        guard fields.count == 5, fields[3] == "page", let start = Int(fields[1]), let end = Int(fields[2]) else {
            return false
        }
        return start < 12 && end > length / 5
    }

    /// `Tides … 41`, `tides, 41, 55` or `Tides   41`, but not a row of figures.
    private static func endsInPages(_ line: UnsafeBufferPointer<UInt8>, upTo highest: Int) -> Bool {
        guard line.last?.isDigit == true, let end = line.lastIndex(where: { !$0.isDigit }), line.count - end <= 5
        else { return false }
        // Ranges, lists and leaders stand between the entry and its last page.
        guard
            let entryEnd = line[...end].lastIndex(where: {
                !$0.isDigit && !" ,.-\t\u{2013}".utf8.contains($0) && !leader.contains($0)
            }), entryEnd > 2
        else { return false }
        let gap = line[(entryEnd + 1)...]
        let digitCount: Int = gap.count { $0.isDigit }
        if gap.contains(leader[2]) || gap.count(where: { $0.equals(".") }) > 3 && digitCount < 9 { return true }
        // A table of quantities looks the same from here on, so only running lines count.
        let page = line[(end + 1)...].reduce(0) { $0 * 10 + Int($1 - 0x30) }
        guard line[0] == Block.Kind.paragraph.rawValue, page <= highest else { return false }
        return gap.starts(with: ", ".utf8) || gap.starts(with: "  ".utf8) && digitCount < 5
    }
}
