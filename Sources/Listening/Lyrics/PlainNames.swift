import Support
import TextTools

/// A song's name without what shops and stations add to it.
extension SongName {
    /// Any of these makes a remark one about the recording, and no part of the title.
    private static let remarkWords: Set<String> = [
        "remaster", "remastered", "live", "edit", "version", "mix", "remix", "mono", "stereo", "demo", "acoustic",
        "unplugged", "bonus", "deluxe", "explicit", "single", "edition", "session", "sessions", "soundtrack",
        "extended", "rerecorded", "recorded", "official", "anniversary",
    ]
    /// These go with such words, as in `Radio Edit`.
    private static let qualifiers: Set<String> = [
        "radio", "digital", "digitally", "album", "original", "club", "track",
    ]
    /// A remark of only these and years leaves the performance the same, as `Live` or `Instrumental` does not.
    private static let reissueWords: Set<String> = [
        "remaster", "remastered", "digital", "digitally", "mono", "stereo", "bonus", "track", "deluxe", "edition",
        "anniversary", "explicit", "album", "single", "original", "version",
    ]
    private static let guestWords: Set<String> = ["feat.", "feat", "ft.", "ft", "featuring"]
    /// These tell one song from another.
    private static let partWords: Set<String> = ["part", "pt", "reprise"]
    /// Where one of these stands among the guests, more than guests is named.
    private static let tellingWords: Set<String> = remarkWords.union(partWords).union(["instrumental", "karaoke"])
    /// What programs call a track that they know nothing of, without its number.
    private static let placeholderTitles: Set<String> = ["track", "audiotrack", "untitled", "unknown", "unknowntitle"]

    /// Without guests, and without remarks such as ` - 2011 Remaster` or `(Live)`.
    package var plain: SongName {
        var words: ArraySlice<Substring> = Self.withoutGuests(title)[...]
        while let start = Self.startOfRemark(in: words) { words = words[..<start] }
        return SongName(
            artist: Self.withoutGuests(artist).joined(separator: " "), title: words.joined(separator: " "),
            duration: duration)
    }

    /// Without guests, and without remarks that only name a reissue.
    var performance: SongName {
        var words: ArraySlice<Substring> = Self.withoutOnlyGuests(title)[...]
        while let start = Self.startOfRemark(in: words), Self.namesReissue(words[start...]) { words = words[..<start] }
        return SongName(artist: plain.artist, title: words.joined(separator: " "))
    }

    /// Whether any number of an artist's songs may be called so, as with `Track 01`.
    var hasPlaceholderTitle: Bool { Self.placeholderTitles.contains(performance.title.folded.filter(\.isLetter)) }

    /// The names to look for, the most exact first.
    var spellings: [SongName] {
        let plain: SongName = plain
        var bare: SongName? = plain.simplified
        bare?.duration = duration
        if !Self.partWords.isDisjoint(with: Words.of(String(plain.title.dropFirst(bare?.title.count ?? 0)))) {
            bare = nil
        }
        return [self, plain, bare].compactMap { $0 }.uniqued(by: \.line)
    }

    /// `Salt Road - 2011 Remaster` reads as an artist and a title. This is the title alone, if it may be such a one.
    var asLoneTitle: SongName? {
        let words: [String] = Words.of(title)
        let isRemark: Bool =
            (words.count > 1 || words.first?.hasPrefix("remaster") == true)
            && words.allSatisfy { Self.remarkWords.contains($0) || Self.qualifiers.contains($0) || Int($0) != nil }
        let whole: SongName = SongName(artist: "", title: "\(artist) - \(title)").plain
        return isRemark && whole.title == SongName(artist: "", title: artist).plain.title ? whole : nil
    }

    /// Whether two names differ only in case, accents and punctuation.
    static func areAlike(_ one: String, _ other: String) -> Bool {
        let words: [String] = Words.of(one)
        return words.isEmpty ? one.folded == other.folded : words == Words.of(other)
    }

    /// `2020 Version` and `Version 2` are other performances.
    private static func namesReissue(_ remark: ArraySlice<Substring>) -> Bool {
        let words: [String] = Words.of(remark.joined(separator: " ")).filter { $0.count != 4 || Int($0) == nil }
        return words != ["version"] && words.allSatisfy(reissueWords.contains)
    }

    private static func startOfGuests(in words: [Substring]) -> Int? {
        words.indices.dropFirst().dropLast().first { position in
            let word: String = words[position].lowercased()
            if opensBracket(words[position]) { return guestWords.contains(String(word.dropFirst())) || word == "(with" }
            // Without its dot or a bracket, a capitalised `Feat` is more likely a word of the name.
            return guestWords.contains(word) && words[position] != "Feat"
        }
    }

    /// Keeps whatever else is said among or after them, as in `Salt Road feat. Bo (Instrumental)`.
    private static func withoutOnlyGuests(_ title: String) -> [Substring] {
        let words: [Substring] = title.split(separator: " ")
        guard let start = startOfGuests(in: words) else { return words }
        let end: Int? =
            opensBracket(words[start])
            ? words[start...].firstIndex(where: closesBracket).map { $0 + 1 }
            : words[start...].firstIndex { opensBracket($0) || isDash($0) }
        let guests: ArraySlice<Substring> = words[start..<(end ?? words.count)]
        guard !guests.contains(where: isDash), tellingWords.isDisjoint(with: Words.of(guests.joined(separator: " ")))
        else { return words }
        let before: ArraySlice<Substring> = words[..<(start > 1 && isDash(words[start - 1]) ? start - 1 : start)]
        return Array(before + words[guests.endIndex...])
    }

    private static func withoutGuests(_ name: String) -> [Substring] {
        let words: [Substring] = name.split(separator: " ")
        guard let start = startOfGuests(in: words) else { return words }
        let end: Int? = opensBracket(words[start]) ? words[start...].firstIndex(where: closesBracket) : nil
        let kept: [Substring] = Array(words[..<start]) + (end.map { Array(words[($0 + 1)...]) } ?? [])
        return kept.count > 1 && kept.last.map(isDash) == true ? Array(kept.dropLast()) : kept
    }

    private static func startOfRemark(in words: ArraySlice<Substring>) -> Int? {
        let bracket: Int? = words.last.map(closesBracket) == true ? words.lastIndex(where: opensBracket) : nil
        return [bracket, words.lastIndex(where: isDash)].compactMap { $0 }.first { start in
            let remark: [String] = Words.of(words[start...].joined(separator: " "))
            return start > words.startIndex && !remarkWords.isDisjoint(with: remark)
                && partWords.isDisjoint(with: remark)
        }
    }

    private static func opensBracket(_ word: Substring) -> Bool { word.first == "(" || word.first == "[" }
    private static func closesBracket(_ word: Substring) -> Bool { word.last == ")" || word.last == "]" }
}
