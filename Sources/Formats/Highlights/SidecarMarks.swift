import Model
import Support
import TextTools

/// The highlights and bookmarks of a KOReader sidecar, in reading order.
struct SidecarMarks {
    private(set) var marks: [KOReaderMark] = []
    /// The lines of highlights that have no words.
    private(set) var blank: LineNumbers = LineNumbers()
    /// The lines of entries that are no marks. Nil for one that is not even a table.
    private(set) var unusable: [Int?] = []

    /// A sidecar may have both forms, and then only the newer is kept up.
    init(_ root: JSON) {
        guard root["annotations"].members == nil else {
            for entry in root["annotations"].numbered { add(Self.mark(entry.value), from: entry.value) }
            return
        }
        var older: [(mark: KOReaderMark, table: JSON)] = root["highlight"].numbered.flatMap { page, list in
            list.numbered.map { entry in
                var mark: KOReaderMark = Self.mark(entry.value, onPage: page)
                mark.passage = entry.value["text"].string ?? ""
                return (mark, entry.value)
            }
        }
        let byPlace: [String: Int] = Dictionary(zip(older.map { $0.mark.made + $0.mark.start }, 0...)) { first, _ in
            first
        }
        let byTime: [String: [Int]] = Dictionary(grouping: older.indices) { older[$0].mark.made }
        for entry in root["bookmarks"].numbered {
            let mark: KOReaderMark = Self.mark(ofBookmark: entry.value)
            let sameTime: [Int] = mark.passage == nil || mark.made.isEmpty ? [] : byTime[mark.made] ?? []
            guard let highlight = byPlace[mark.made + mark.start] ?? (sameTime.count == 1 ? sameTime[0] : nil),
                mark.passage != nil
            else {
                older.append((mark, entry.value))
                continue
            }
            older[highlight].mark.note = mark.note
            older[highlight].mark.page = mark.page ?? older[highlight].mark.page
        }
        let ranks: [[Int]] = older.map { Self.numbers(in: $0.mark.start) }
        for index in older.indices.sorted(by: { ranks[$0].lexicographicallyPrecedes(ranks[$1]) }) {
            // Each has its page in the layout of the day on which it was made.
            if older[index].mark.start.hasPrefix("/"), let last = marks.last?.page {
                older[index].mark.page = older[index].mark.page.map { max($0, last) }
            }
            add(older[index].mark, from: older[index].table)
        }
    }

    private mutating func add(_ mark: KOReaderMark, from table: JSON) {
        // What is wrong with it has been reported.
        guard !table.isDamaged else { return }
        guard !mark.start.isEmpty || mark.passage?.nonEmpty != nil else { return unusable.append(table.line) }
        guard mark.passage?.trimmed != "" || !mark.note.isEmpty else { return blank.add(table.line ?? 1) }
        marks.append(mark)
    }

    private static func mark(_ entry: JSON, onPage listed: Int? = nil) -> KOReaderMark {
        let isHighlight: Bool = entry["drawer"] != .null || entry["pos0"] != .null
        let page: Int? = entry["page"].int ?? entry["pos0"]["page"].int ?? listed
        var mark = KOReaderMark(
            passage: isHighlight ? entry["text"].string ?? "" : nil, note: entry["note"].string ?? "",
            colour: entry["color"].string, section: entry["chapter"].string,
            label: entry["pageref"].string ?? entry["pageref"].int.map(String.init), page: page ?? entry["pageno"].int)
        mark.start =
            (isHighlight ? KOReaderMark.position(entry["pos0"], onPage: page) : nil) ?? KOReaderMark.position(
                entry["page"]) ?? ""
        mark.end = entry["pos1"] == .null ? "" : KOReaderMark.position(entry["pos1"], onPage: page) ?? ""
        mark.made = entry["datetime"].string ?? ""
        mark.added = Timestamp(parsingLocal: mark.made)
        mark.changed = entry["datetime_updated"].string.flatMap(Timestamp.init(parsingLocal:))
        mark.line = entry.line
        return mark
    }

    /// In the older form `notes` is the quotation, and `text` is the note or `Page 281 the quotation @ the date`.
    private static func mark(ofBookmark entry: JSON) -> KOReaderMark {
        // The oldest are only a page or an XPointer.
        var mark: KOReaderMark = mark(entry.members == nil ? ["page": entry] : entry)
        let quotation: String = entry["notes"].string ?? ""
        if mark.passage != nil || entry["highlighted"].bool == true { mark.passage = quotation }
        let text: String = entry["text"].string ?? ""
        mark.note = text == quotation ? "" : text
        let stamp: String = mark.made.nonEmpty ?? String(text.suffix("2024-03-09 10:30:00".count))
        guard stamp.utf8.count <= 40, let date = text.ranges(of: " @ " + stamp).last,
            Timestamp(parsingLocal: stamp) != nil
        else { return mark }
        let head: Substring = text[..<date.lowerBound]
        let words: [Substring] = head.split(separator: " ", maxSplits: 3)
        guard words.prefix(2).contains(where: { $0.contains(where: \.isNumber) }) || head.hasSuffix(quotation) else {
            return mark
        }
        mark.page = mark.page ?? numbers(in: words.prefix(2).joined(separator: " ")).first
        mark.note = text[date.upperBound...].trimmed
        return mark
    }

    private static func numbers(in text: String) -> [Int] {
        text.utf8.prefix(400).split { !$0.isDigit }.compactMap { Int(Substring($0)) }
    }
}
