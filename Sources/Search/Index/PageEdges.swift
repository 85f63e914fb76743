import Database
import Model
import Support
import TextStore
import TextTools

/// The first and last words of each page, by which a phrase is found across a break.
extension PageIndex {
    enum Side: Int { case start, end, brokenEnd }
    typealias Edge = (word: String, side: Side)

    /// A page break, with the text on both sides run together.
    struct Crossing {
        let text: String
        /// Where the later page begins, in UTF-8 bytes.
        let seam: Int

        /// As it is shown: without the marks where words were broken.
        var plain: String { String(text.unicodeScalars.filter { $0 != PageText.wordBreak }) }

        func match(of highlighter: Highlighter) -> Highlighter.Match? {
            highlighter.matches(in: text).first { $0.range.lowerBound < seam && $0.range.upperBound > seam }
        }
    }

    private static let mostFootnotes: Int = 8

    func addEdges(_ edges: [Edge], ofPage id: Int) throws {
        for (word, side) in edges {
            try database.run(
                "INSERT OR IGNORE INTO page_edge (word, side, page) VALUES (\(word), \(side.rawValue), \(id))")
        }
    }

    func removeEdges(_ edges: [Edge], ofPage id: Int) throws {
        for (word, side) in edges {
            try database.run("DELETE FROM page_edge WHERE word = \(word) AND side = \(side.rawValue) AND page = \(id)")
        }
    }

    /// The pages on which the words begin, and go on over the page, in order.
    func pagesBeginning(_ phrase: Query.Text, within span: SQL = "> 0") throws -> [Int] {
        // Nobody breaks `1.2`, but a page's number and a heading's may meet.
        guard phrase.words.count > 1, phrase.isPhrase || !phrase.original.hasByte(where: { $0.isDigit }) else {
            return []
        }
        var sure: Set<Int> = []
        var possible: Set<Int> = []
        var tried: Set<[String]> = []
        func pages(ending last: String, _ side: Side, before first: String, isPrefix: Bool) throws -> [Int] {
            guard tried.insert([last, first, "\(side) \(isPrefix)"]).inserted else { return [] }
            let ends = try database.ints(
                "SELECT page FROM page_edge WHERE word = \(last) AND side = \(side.rawValue) AND page \(span)")
            guard !ends.isEmpty else { return [] }
            let word: SQL = isPrefix ? "word >= \(first) AND word < \(first + "\u{10FFFF}")" : "word = \(first)"
            let starts = try database.ints(
                "SELECT page - 1 FROM page_edge WHERE \(word) AND side = \(Side.start.rawValue) AND page \(span)")
            return starts.filter(Set(ends).contains)
        }
        for words in phrase.kanaSpellings + phrase.apostropheSpellings(inNames: false) {
            for (number, word) in words.enumerated() {
                let isPrefix = phrase.isOpenEnded && number == words.count - 1
                for cut in word.indices.dropFirst().prefix(30) {
                    possible.formUnion(
                        try pages(
                            ending: String(word[..<cut]), .brokenEnd, before: String(word[cut...]), isPrefix: isPrefix))
                }
                for side in [Side.end, .brokenEnd] where number > 0 {
                    let found = try pages(ending: words[number - 1], side, before: word, isPrefix: isPrefix)
                    if words.count == 2 { sure.formUnion(found) } else { possible.formUnion(found) }
                }
            }
        }
        let highlighter = Highlighter([phrase])
        let confirmed = try possible.subtracting(sure).filter { page in
            try crossings(after: page, reach: phrase.original.utf8.count * 2 + 60).contains {
                $0.match(of: highlighter) != nil
            }
        }
        return sure.union(confirmed).sorted()
    }

    /// The ways in which a page's text may run on to the next.
    /// - Parameter reach: How many bytes to take on each side.
    func crossings(after page: Int, reach: Int) throws -> [Crossing] {
        guard let earlier = try text.text(ofPage: page), let later = try text.text(ofPage: page + 1) else { return [] }
        func prose(_ lines: some Sequence<ArraySlice<UInt8>>) -> [UInt8] {
            Array(lines.map { $0.dropFirst().drop { $0 == 0x20 } }.joined(separator: [0x20]))
        }
        // Cut at a space, or else at a whole character, so that no part of a word passes for a word.
        func whole(_ bytes: ArraySlice<UInt8>, isCut: Bool, atStart: Bool) -> String {
            let text = String(decoding: bytes, as: UTF8.self)
            guard isCut, let space = atStart ? text.firstIndex(of: " ") : text.lastIndex(of: " "),
                text.unicodeScalars.allSatisfy({ !$0.isWrittenWithoutSpaces })
            else { return text.filter { $0 != "\u{FFFD}" } }
            return String(atStart ? text[space...].dropFirst() : text[..<space])
        }
        let next = prose(Self.lines(of: later.searchable))
        let head = whole(next.prefix(reach), isCut: next.count > reach, atStart: false)
        let lines = Self.lines(of: earlier.searchable)
        return Self.lastLines(among: lines).flatMap { last -> [Crossing] in
            let all = prose(lines[...last])
            let tail = whole(all.suffix(reach), isCut: all.count > reach, atStart: true)
            let isUnspaced = tail.unicodeScalars.last?.isWrittenWithoutSpaces == true
            let endings: [String] =
                Self.isBroken(lines[last])
                ? [String(tail.unicodeScalars.dropLast()), tail] : [isUnspaced ? tail : tail + " "]
            return endings.map { Crossing(text: $0 + head, seam: $0.utf8.count) }
        }
    }

    static func edges(of searchable: String) -> [Edge] {
        func words(_ bytes: ArraySlice<UInt8>) -> [String] { Words.of(String(decoding: bytes, as: UTF8.self)) }
        let lines = lines(of: searchable)
        // A row of stars may stand before the first word.
        let start: String? = lines.prefix(2).prefix { $0.first != PageText.Block.Kind.heading.rawValue }.lazy
            .compactMap { words($0.dropFirst().drop { $0 == 0x20 }.prefix(48)).first }.first
        let ends: [Edge] = lastLines(among: lines).compactMap { number in
            words(lines[number].suffix(48)).last.map { ($0, isBroken(lines[number]) ? .brokenEnd : .end) }
        }
        return (start.map { [($0, .start)] } ?? []) + ends
    }

    private static func lines(of searchable: String) -> [ArraySlice<UInt8>] {
        var text = searchable
        let bytes = text.withUTF8 { Array($0) }
        var lines: [ArraySlice<UInt8>] = []
        var start = 0
        while start < bytes.count {
            let end = bytes.withUnsafeBufferPointer { $0.endOfLine(from: start) }
            // A picture without a caption is only its sign.
            if end > start + 1 { lines.append(bytes[start..<end]) }
            start = end + 1
        }
        return lines
    }

    /// The last line, and the one above any footnotes.
    private static func lastLines(among lines: [ArraySlice<UInt8>]) -> [Int] {
        let notes = lines.reversed().prefix(mostFootnotes).prefix { line in
            let text = line.dropFirst().drop { $0 == 0x20 }
            return (1...3).contains(text.prefix { $0.isDigit }.count)
                || ["*", "∗", "†", "‡"].contains { text.starts(with: $0.utf8) }
        }
        return [lines.count - 1 - notes.count, lines.count - 1].uniqued().filter { $0 >= 0 }
    }

    private static func isBroken(_ line: ArraySlice<UInt8>) -> Bool {
        line.suffix(2).elementsEqual([0xC2, 0xAD]) || line.last == UInt8(ascii: "-") && line.dropLast().last != 0x20
    }
}
