import Model
import Support
import TextTools

/// Reads LRC, with the additions of karaoke programs and streaming services.
struct LRCParser {
    private struct Entry {
        let time: Int
        let text: String
        /// The lines without stamps that stand before it, as positions in `untimed`.
        let preceding: Range<Int>
    }

    private(set) var contents: LRC.Contents = LRC.Contents()
    private let keepsUnknownTags: Bool
    /// Only beside `M: ` or `F: ` does `D: ` mean both voices.
    private let isDuet: Bool
    private var isTimed: Bool = false
    private var number: Int = 0
    private var entries: [Entry] = []
    private var untimed: [String] = []
    private var firstUnplaced: Int = 0
    private var offset: Int = 0
    /// Many stamps on one long line would otherwise multiply a small file into gigabytes.
    private var roomForRepeats: Int = SizeLimit.lyrics.bytes

    /// - Parameter keepsUnknownTags: As words, if they may be that, for text that is not known to be an LRC file.
    init(_ text: String, keepsUnknownTags: Bool = false) {
        self.keepsUnknownTags = keepsUnknownTags
        isDuet = text.contains("M: ") || text.contains("F: ")
        let whole: Bytes = Array(text.sanitized.composed.utf8)[...]
        var rest = whole
        while !isTimed, var line = rest.takeLine()?.trimmed {
            isTimed = (LRCStamp.take(from: &line) ?? LRCStamp.takeSpan(from: &line)) != nil
        }
        rest = whole
        while let line = rest.takeLine() {
            number += 1
            read(line)
        }
        finish()
    }

    private mutating func read(_ rawLine: Bytes) {
        var rest: Bytes = rawLine.trimmed
        if let start = LRCStamp.takeSpan(from: &rest) {
            return add(sung(LRCStamp.withoutWordStamps(rest, in: .spans)), at: [start])
        }
        if let backing = Self.backingVocals(in: rest) { return read(backing: backing) }
        if let credit = Self.credit(in: rest) { return contents.credits.append(credit) }

        let line: Bytes = Self.withoutTrailingSpace(LRCStamp.withoutWordStamps(rawLine, in: .untimed))
        rest = line.drop(while: \.isSpace)
        var times: [Int] = []
        var tags: [LRCTag] = []
        while true {
            if let time = LRCStamp.take(from: &rest) {
                times.append(time)
            } else if case var after = rest, let tag = LRCTag.take(from: &after), times.isEmpty || !Self.mayBeSung(tag)
            {
                rest = after
                tags.append(tag)
            } else {
                break
            }
            rest = rest.drop(while: \.isSpace)
        }
        if times.isEmpty {
            tags = LRCTag.all(in: line.trimmed, isTimed: isTimed)
            if keepsUnknownTags && tags.contains(where: { !$0.isUsual && Self.mayBeSung($0) }) { tags = [] }
            if tags.isEmpty { untimed.append(line.string) }
        } else {
            read(timed: rest, at: times.sorted())
        }
        for tag in tags { apply(tag) }
    }

    /// Stamps within a line time its words, unless whole phrases follow them: then the line ends have been lost.
    private mutating func read(timed text: Bytes, at times: [Int]) {
        let (first, later) = LRCStamp.pieces(of: text)
        let parts: [Bytes] = ([first] + later.map(\.text)).map(\.trimmed).filter { !$0.isEmpty }
        let phrases: Int = parts.count(where: { $0.count(where: \.isSpace) >= 2 })
        let hasTags: Bool = parts.contains { part in
            var rest = part
            return LRCTag.take(from: &rest) != nil
        }
        guard parts.count > 1 && phrases * 2 > parts.count && !hasTags else { return add(sung(text), at: times) }
        add(sung(first), at: times)
        var waiting: [Int] = []
        for piece in later {
            waiting.append(piece.time)
            guard !piece.text.trimmed.isEmpty else { continue }
            add(sung(piece.text), at: waiting.sorted())
            waiting = []
        }
    }

    /// They are sung from their first word's stamp.
    private mutating func read(backing text: Bytes) {
        var rest = text
        guard let time = LRCStamp.take(from: &rest, opening: "<", closing: ">") else {
            return untimed.append(sung(text))
        }
        add(sung(rest), at: [time])
    }

    /// The words of a timed line, without stamps and marks.
    private mutating func sung(_ text: Bytes) -> String {
        var rest: Bytes = LRCStamp.withoutWordStamps(text, in: .timed).trimmed
        while let length = Self.voiceMarkLength(in: rest), isDuet || !rest.starts(with: "D".utf8) {
            contents.omissions.add("the marks that say who sings", at: number)
            rest = rest.dropFirst(length).drop(while: \.isSpace)
        }
        if let start = rest.lastIndex(where: { $0.equals("[") }), let backing = Self.backingVocals(in: rest[start...]) {
            rest = (rest[..<start].trimmed + [0x20] + backing).trimmed
        }
        return Self.withoutTrailingSpace(rest).string
    }

    private mutating func finish() {
        // The sort is stable, which keeps lines with the same time in the file's order.
        entries.sort { $0.time < $1.time }
        var lines: [String] = []
        for entry in entries {
            lines += untimed[entry.preceding]
            lines.append(entry.text)
        }
        lines += untimed[firstUnplaced...]
        while lines.last?.isEmpty == true { lines.removeLast() }
        let shift: Int = offset
        contents.lyrics = Lyrics(
            text: lines.drop(while: \.isEmpty).joined(separator: "\n"),
            timedLines: entries.map {
                Lyrics.TimedLine(milliseconds: ($0.time - shift).clamped(to: 0...LRCStamp.latest), text: $0.text)
            })
    }

    private mutating func add(_ text: String, at times: [Int]) {
        for (index, time) in times.enumerated() {
            if index > 0 {
                roomForRepeats -= text.utf8.count
                contents.isPastLimit = roomForRepeats < 0
                if contents.isPastLimit { return }
            }
            entries.append(Entry(time: time, text: text, preceding: firstUnplaced..<untimed.count))
            firstUnplaced = untimed.count
        }
    }

    private mutating func apply(_ tag: LRCTag) {
        switch tag.key {
        case "ti": contents.title = first(contents.title, tag)
        case "ar": contents.artist = first(contents.artist, tag)
        case "al": contents.album = first(contents.album, tag)
        case "offset":
            if let milliseconds = Int32(tag.value.lowercased().replacing("ms", with: "").trimmed) {
                offset = Int(milliseconds)
            } else if !tag.value.isEmpty {
                contents.omissions.add("an offset that is not a whole number of milliseconds", at: number)
            }
        case "au", "lr": if !tag.value.isEmpty { contents.omissions.add("the credit [\(tag.key):]", at: number) }
        default: if !tag.isUsual { contents.omissions.add("the unknown tag [\(tag.key):]", at: number) }
        }
    }

    /// As in `[ana: second voice]`.
    private static func mayBeSung(_ tag: LRCTag) -> Bool {
        tag.value.contains(" ") && !["ti", "ar", "al", "by"].contains(tag.key)
    }

    private mutating func first(_ earlier: String?, _ tag: LRCTag) -> String? {
        if let earlier, earlier != tag.value, !tag.value.isEmpty {
            contents.omissions.add("a second [\(tag.key):]", at: number)
        }
        return earlier ?? tag.value.nonEmpty
    }

    /// `v1:` and so on, or `M:`, `F:` and `D:` for a man, a woman and a duet.
    private static func voiceMarkLength(in text: Bytes) -> Int? {
        if ["M: ", "F: ", "D: "].contains(where: { text.starts(with: $0.utf8) }) { return 2 }
        let digits: Int = text.dropFirst().prefix(4).prefix(while: \.isDigit).count
        return text.begins(with: "v") && digits > 0 && text.dropFirst(digits + 1).begins(with: ":") ? digits + 2 : nil
    }

    private static func backingVocals(in text: Bytes) -> Bytes? {
        text.begins(with: "[bg:") && text.last?.equals("]") == true ? text.dropFirst(4).dropLast().trimmed : nil
    }

    /// `{"t":0,"c":[{"tx":"words: "},{"tx":"Bo Tarn"}]}`
    private static func credit(in line: Bytes) -> String? {
        guard line.begins(with: "{"), let parts = (try? JSON(parsing: line))?["c"].array else { return nil }
        return parts.compactMap { $0["tx"].string }.joined().singleLine
    }

    private static func withoutTrailingSpace(_ line: Bytes) -> Bytes {
        guard let last = line.last, last.isSpace || last >= 0x80 else { return line }
        let spaces = line.string.unicodeScalars.reversed().prefix(while: \.properties.isWhitespace)
        return line.dropLast(spaces.reduce(0) { $0 + UTF8.width($1) })
    }
}
