import Support

/// Words that are typed both with and without their apostrophe, at which `Words` splits them.
package enum Apostrophes {
    /// Not `it's`, `we're`, `she'll` and others that are different words without it.
    private static let contractions: [String: [String]] = Dictionary(
        """
        ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't needn't shan't shouldn't
        wasn't weren't won't wouldn't i'm i've you're you've you'll you'd we've they're they've they'll they'd he's
        she's it'll that's there's here's what's where's who's could've should've would've y'all o'clock c'mon c'est j'ai
        """.split(whereSeparator: \.isWhitespace).map { Words.of(String($0)) }.map { ($0.joined(), $0) }
    ) { first, _ in first }

    /// The words of `Don’t Row` as `dont row`. Nil if the text has no apostrophe inside a word.
    package static func wordsWithout(in text: String) -> [String]? {
        guard text.hasByte(where: { $0.equals("'") || $0.equals("`") || $0 >= 0x80 }) else { return nil }
        let plain = Array(text.folded.utf8)
        let joined = plain.filter { !$0.equals("'") && !$0.equals("`") }
        guard joined.count < plain.count else { return nil }
        let words = Words.of(String(decoding: joined, as: UTF8.self))
        return words == Words.of(text) ? nil : words
    }

    /// The words with every well-known contraction split, and with every one joined, where that changes them.
    package static func otherSpellings(of words: [String]) -> [[String]] {
        let split = words.flatMap { contractions[$0] ?? [$0] }
        var joined: [String] = []
        for word in words {
            if let last = joined.last, contractions[last + word] == [last, word] {
                joined[joined.count - 1] += word
            } else {
                joined.append(word)
            }
        }
        return [split, joined].filter { $0 != words }
    }
}

extension String {
    package var withoutApostrophes: String {
        let curly: [UInt8] = [0xE2, 0x80, 0x99]
        guard hasByte(where: { $0 == 0x27 || $0 == 0x99 }) else { return self }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(utf8.count)
        for byte in utf8 where byte != 0x27 {
            bytes.append(byte)
            if byte == 0x99 && bytes.suffix(curly.count).elementsEqual(curly) { bytes.removeLast(curly.count) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension Words {
    /// As `joined`, for a title or a name. One with an apostrophe follows a second time without it, after a sign that
    /// is no word of any query, so that no phrase runs from one into the other.
    package static func joined(name: String) -> String {
        joined(name) + (Apostrophes.wordsWithout(in: name).map { "+ " + $0.joined(separator: " ") } ?? "")
    }
}
