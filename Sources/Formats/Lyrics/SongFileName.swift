import Support
import TextTools

/// What a song's file name says: `Artist - Title`, `03 - Title`, `03. Artist - Title`, `Artist - Album - 03 - Title`.
package struct SongFileName {
    private static let dashes: [String] = [" - ", " – ", " — ", " ‐ ", " − ", " -- ", " － ", "_-_"]
    private static let versionWords: Set<String> = [
        "live", "remaster", "remastered", "remix", "mix", "edit", "version", "demo", "acoustic", "instrumental", "mono",
    ]

    package private(set) var artist: String?
    package private(set) var title: String
    private(set) var album: String?
    private(set) var track: Int?

    /// - Parameter neighbours: The names in its folder. They tell the track `21 Rope` from the song `21 Ropes`.
    package init(_ stem: String, neighbours: () -> NameStarts = { NameStarts() }) {
        title = stem
        var rest: Bytes = Array(stem.unicodeScalars.map { $0 == "\u{A0}" ? " " : String($0) }.joined().utf8)[...]
            .trimmed
        if let (number, after) = Self.track(in: rest, neighbours: neighbours) {
            track = number
            rest = after
        }
        title = rest.string
        guard let (first, second) = Self.halves(of: rest) else { return }
        if track != nil && Self.isVersion(second) && Self.halves(of: second) == nil { return }
        artist = first.string
        title = second.string
        guard track == nil else { return }
        let inner: (Bytes, Bytes)? = Self.halves(of: second)
        if let (number, after) = Self.paddedTrack(in: second) {
            track = number
            title = after.string
        } else if let inner, let (number, after) = Self.paddedTrack(in: inner.1) {
            album = inner.0.string
            track = number
            title = after.string
        }
    }

    /// What stands before and after the first dash between spaces.
    static func halves(of text: Bytes) -> (Bytes, Bytes)? {
        for index in text.indices {
            guard let dash = dashes.first(where: { text[index...].starts(with: $0.utf8) }) else { continue }
            guard let first = text[..<index].trimmed.nonEmpty,
                let second = text[index...].dropFirst(dash.utf8.count).trimmed.nonEmpty
            else { return nil }
            return (first, second)
        }
        return nil
    }

    /// As in `Salt Road - 2011 Remaster`.
    static func isVersion(_ text: Bytes) -> Bool {
        let words: [String] = Words.of(text.string)
        return words.last { !$0.utf8.allSatisfy(\.isDigit) }.map(versionWords.contains) == true
            || text.begins(with: "live at ")
    }

    /// After an artist, only `03 - Title` is a track.
    private static func paddedTrack(in text: Bytes) -> (Int, Bytes)? {
        guard let (first, second) = halves(of: text), first.count == 2, first.allSatisfy(\.isDigit) else { return nil }
        // `Ana Vell - 22 - Live` is the song 22.
        guard first.begins(with: "0") || !isVersion(second) else { return nil }
        return Int(first.string).map { ($0, second) }
    }

    private static func track(in text: Bytes, neighbours: () -> NameStarts) -> (Int, Bytes)? {
        if let onRecord = trackOnRecord(in: text, neighbours: neighbours) { return onRecord }
        var rest = text
        if rest.begins(with: "track") { rest = rest.dropFirst("track".utf8.count).drop(while: \.isSpace) }
        let isBracketed: Bool = rest.take("(") || rest.take("[")
        var digits: Bytes = rest.prefix(while: \.isDigit)
        rest = rest[digits.endIndex...]
        // `1-03` and `1.03` begin with the disc.
        let afterDisc: Bytes = rest.dropFirst().prefix(while: \.isDigit)
        let hasDisc: Bool =
            afterDisc.count == 2 && (rest.begins(with: "-") || rest.begins(with: "."))
            && isDisc(digits, mark: rest.prefix(1), before: afterDisc, neighbours: neighbours)
        if hasDisc {
            digits = afterDisc
            rest = rest[afterDisc.endIndex...]
        }
        guard digits.count <= 3, let number = Int(digits.string) else { return nil }
        let dash: String? = dashes.first { rest.starts(with: $0.utf8) }
        let mark: String? =
            dash ?? [". ", ") ", "] ", ".", ")", "]", "-", "_", " "].first { rest.starts(with: $0.utf8) }
        guard let mark, let after = rest.dropFirst(mark.utf8.count).trimmed.nonEmpty else { return nil }
        let isMarked: Bool = isBracketed || mark.utf8.count > 1 || (mark == "." && after.first?.isDigit == false)
        let halves: (Bytes, Bytes)? = halves(of: after)
        // `3 Gulls Down - Rope` and `070 Gull - Rope` begin with a band, unless the folder counts its tracks so.
        if mark == " ", let halves, !hasDisc, !isBracketed {
            let isPadded: Bool = digits.count > 1 && digits.begins(with: "0")
            if isPadded && number < 10 { return (number, after) }
            let folder: NameStarts = neighbours()
            let isTrack: Bool =
                folder.counts(number, isPadded: isPadded, before: halves.0.string)
                || (digits.count == 2 && isInRun(number, mark: mark, among: folder)
                    && folder.hasName(beginning: "09 "))
            return isTrack ? (number, after) : nil
        }
        // `311 - Amber` may be by a band, and `50 Gulls - Rope` is.
        let isEvident: Bool =
            (digits.count > 1 && digits.begins(with: "0")) || hasDisc || (isMarked && digits.count < 3)
            || (dash != nil && halves.map { !isVersion($0.1) } == true)
        return isEvident || isInRun(number, mark: mark, among: neighbours()) ? (number, after) : nil
    }

    /// `10-01` is on the tenth disc, but `20-20 Gulls` is a name unless the folder has the track before or after it.
    private static func isDisc(_ digits: Bytes, mark: Bytes, before track: Bytes, neighbours: () -> NameStarts) -> Bool
    {
        guard digits.count == 2 else { return digits.count == 1 }
        if digits.begins(with: "0") || (track.begins(with: "0") && track.string != "00") { return true }
        let disc: String = digits.string + mark.string
        return Int(track.string).map { isInRun($0, after: disc, mark: "", among: neighbours()) } == true
    }

    /// `B2 - Rope`, by its number on that side. Since `A1` may be a band, the folder must hold the start of a record.
    private static func trackOnRecord(in text: Bytes, neighbours: () -> NameStarts) -> (Int, Bytes)? {
        let digits: Bytes = text.dropFirst().prefix(while: \.isDigit)
        let rest: Bytes = text[digits.endIndex...]
        guard text.first.map("ABCDEFGH".utf8.contains) == true, digits.count <= 2, let number = Int(digits.string),
            let mark = (dashes + [". ", " "]).first(where: { rest.starts(with: $0.utf8) }),
            let after = rest.dropFirst(mark.utf8.count).trimmed.nonEmpty
        else { return nil }
        let names: NameStarts = neighbours()
        let startCount: Int = ["A1", "A2", "B1"].count { names.hasName(beginning: $0 + mark) }
        return startCount >= 2 ? (number, after) : nil
    }

    private static func isInRun(_ number: Int, after disc: String = "", mark: String, among names: NameStarts) -> Bool {
        [number - 1, number + 1].flatMap { ["\(disc)\($0)\(mark)", "\(disc)0\($0)\(mark)"] }
            .contains(where: names.hasName)
    }
}
