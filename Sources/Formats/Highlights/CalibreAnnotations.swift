import Model
import Support
import TextTools

/// One book's annotations as calibre writes them, in its database, its `metadata.opf`, an EPUB or an export.
///
/// Several users may have the same one, and a deleted one stays with a mark. The latest counts.
package struct CalibreAnnotations {
    private struct Version {
        let json: JSON
        let format: FileFormat
        let line: Int?
        let moment: (Int, String)
    }

    /// What calibre's catalogue is called in an origin.
    package static let source: String = "calibre"
    /// The part of a location that orders the places within one chapter file.
    private static let orderBits: Int = 36

    private var keys: [String] = []
    private var latest: [String: Version] = [:]
    private var faultLines: [Int?] = []

    package init() {}

    /// - Parameter format: In any case. Nil if it is not known.
    package mutating func add(_ json: JSON, format: String?, line: Int? = nil) {
        let line: Int? = line ?? json.line
        let kind: String? = json["type"].string ?? (json["highlighted_text"] == .null ? nil : "highlight")
        let id: String? =
            kind == "highlight" ? json["uuid"].string ?? json["highlighted_text"].string : json["title"].string
        // A place that was last read is kept in the same list.
        guard kind != "last-read" else { return }
        guard let kind, ["highlight", "bookmark"].contains(kind), let id else { return faultLines.append(line) }
        let file: FileFormat = format?.nonEmpty.map { FileFormat(of: Path("book." + $0.lowercased())) } ?? .unknown
        // Each of a book's files may have a `Bookmark #1`. An export names no file, and most are of EPUBs.
        let isOfOtherFile: Bool = kind == "bookmark" && ![.epub, .unknown].contains(file)
        let key: String = ImportedNotes.key(Self.source, isOfOtherFile ? "\(kind) \(file.name)" : kind, id)
        if latest[key] == nil { keys.append(key) }
        let moment: (Int, String) = Self.moment(of: json)
        if let other = latest[key], other.moment > moment { return }
        latest[key] = Version(json: json, format: file, line: line, moment: moment)
    }

    /// For a book of a calibre library, whose draft carries them.
    package func notes(from source: Source) throws(Failure) -> Parsed {
        var collector: NoteCollector = NoteCollector(source)
        try hand(to: &collector, of: ImportedNotes.Book())
        return collector.result
    }

    func hand(to collector: inout NoteCollector, of book: ImportedNotes.Book) throws(Failure) {
        var notes: ImportedNotes = ImportedNotes(of: book)
        notes.removedKeys = keys.filter { latest[$0]?.json["removed"].bool == true }
        let number: Int = try collector.begin(notes)
        var blank: Int = 0
        for key in keys {
            guard let version = latest[key], version.json["removed"].bool != true else { continue }
            guard let entry = Self.entry(version, key: key) else {
                blank += 1
                continue
            }
            try collector.add(entry, to: number)
        }
        if blank > 0 { collector.notice("left out \(blank.counted("highlight")) with no words, as of a picture.") }
        for line in faultLines {
            try collector.report(
                "One of calibre's annotations is left out, since it is damaged or of an unknown type.", at: line)
        }
    }

    private static func entry(_ version: Version, key: String) -> ImportedNotes.Entry? {
        let json: JSON = version.json
        let isBookmark: Bool = json["type"] == "bookmark"
        let quote: Locator.Quote? = isBookmark ? nil : Locator.Quote(given: json["highlighted_text"].string)
        let style: JSON = json["style"]
        let colour: String? = style["which"].string ?? style["light"].string ?? style["background-color"].string
        var steps: [Int] = steps(of: json[isBookmark ? "pos" : "start_cfi"].string ?? "")
        // A bookmark's first step is twice the number of its chapter file.
        let index: Int? = isBookmark ? steps.first.map { $0 / 2 - 1 } : json["spine_index"].looseInt
        if isBookmark { steps = Array(steps.dropFirst()) }
        // The viewer shows every other format as an EPUB that it has made of it.
        let format: FileFormat = version.format.hasFixedPages ? .unknown : version.format
        var entry = ImportedNotes.Entry(
            key: key, at: Locator(format: format, part: 0, quote: quote),
            note: json[isBookmark ? "title" : "notes"].string ?? "",
            colour: colour.flatMap(Annotation.Colour.nearest(to:)),
            added: json["timestamp"].string.flatMap(Timestamp.init(parsing:)))
        guard isBookmark || quote != nil || !entry.note.isEmpty else { return nil }
        entry.line = version.line
        entry.devicePlace.section = json["toc_family_titles"].strings.last
        guard let index, (0..<1 << 16).contains(index) else { return entry }
        // The first two are always the page's root and its body.
        steps = Array(steps.dropFirst(2))
        entry.chapter = Spine.Reference(index: index, steps: steps)
        entry.devicePlace.location = index << orderBits | order(of: steps)
        let ends: [String] = ["start_cfi", "end_cfi"].map { "\(index):\(json[$0].string ?? json["pos"].string ?? key)" }
        entry.extent = ImportedNotes.Extent(start: ends[0], end: ends[1])
        return entry
    }

    /// Its time to the second, and then the digits after that.
    private static func moment(of json: JSON) -> (Int, String) {
        let text: String = json["timestamp"].string ?? ""
        return (
            Timestamp(parsing: text)?.seconds ?? .min,
            String(text.drop { $0 != "." }.dropFirst().prefix(while: \.isNumber))
        )
    }

    /// The numbers of `/2/4/2[preface]/8/1:109`. What follows an `@` is a point on the screen.
    private static func steps(of cfi: String) -> [Int] {
        var isInBrackets: Bool = false
        let bare: [UInt8] = cfi.utf8.prefix(1000).filter { byte in
            if byte.equals("[") || byte.equals("]") { isInBrackets = byte.equals("[") }
            return !isInBrackets
        }
        return bare.prefix { !$0.equals("@") }.split { !$0.isDigit }.compactMap { Int32($0.string).map(Int.init) }
    }

    /// A number that grows as the steps do: for each, its length in ones, a zero, and its digits.
    private static func order(of steps: [Int]) -> Int {
        var bits: [Bool] = []
        for step in steps where bits.count < orderBits {
            let value: Int = step / 2 + 1
            let length: Int = Int.bitWidth - 1 - value.leadingZeroBitCount
            bits += repeatElement(true, count: length) + [false] + (0..<length).reversed().map { value >> $0 & 1 == 1 }
        }
        return (0..<orderBits).reduce(0) { $0 << 1 | (bits[safe: $1] == true ? 1 : 0) }
    }
}
