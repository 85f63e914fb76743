/// Ranks the encodings that a text may be in, by how like the words of some language each would make it.
///
/// uchardet has a vote. By itself it takes much Western text for something else, and ICU's detector needs more
/// than a title.
struct LegacyEncodings {
    struct Guess {
        let encoding: String
        /// The words that are not all ASCII, by which the user can tell whether the guess is right.
        let words: [String]
        let cost: Double
        /// Whether it gives words at all, however the others do.
        let isPlausible: Bool

        var excerpt: String { words.prefix(4).map(Self.shown).joined(separator: " ").singleLine.truncated(to: 24) }

        /// Without the bracket that ends an LRC tag.
        static func shown(_ word: String) -> String { word.hasSuffix("]") ? String(word.dropLast()) : word }
    }

    private struct Candidate {
        let encoding: String
        /// The cost of meeting it at all.
        let rarity: Double
        let alphabets: [Alphabet]
        var isLatin: Bool = false
    }

    static let western: String = "windows-1252"

    private static let sampledWords: Int = 200
    private static let sampledWordLength: Int = 120
    private static let sampledBytes: Int = 16_384
    /// The cost of a word in another language than the rest, as names often are.
    private static let loanCost: Double = 3
    /// The highest cost for each byte outside ASCII at which a text is still words.
    private static let plausibleCost: Double = 5.5

    private static let candidates: [Candidate] = {
        func group(_ languages: String, isLatin: Bool = false, _ encodings: KeyValuePairs<String, Double>)
            -> [Candidate]
        {
            let alphabets: [Alphabet] = languages.split(separator: " ").map { Alphabet(String($0)) }
            return encodings.map {
                Candidate(encoding: $0.key, rarity: $0.value, alphabets: alphabets, isLatin: isLatin)
            }
        }
        let groups: [[Candidate]] = [
            group(
                "fr de es pt it sv da fi is nl ca et", isLatin: true,
                [western: 0, "macintosh": 4, "IBM850": 5, "ISO-8859-15": 5]),
            group("cs pl hu sk hr ro", isLatin: true, ["windows-1250": 2, "ISO-8859-2": 4, "IBM852": 6]),
            group("tr", isLatin: true, ["windows-1254": 2]), group("lt lv et", isLatin: true, ["windows-1257": 3.5]),
            group("vi", isLatin: true, ["windows-1258": 6]),
            group("ru uk bg sr be mk", ["windows-1251": 2, "KOI8-R": 4, "KOI8-U": 5, "IBM866": 5, "ISO-8859-5": 6]),
            group("el", ["windows-1253": 3, "ISO-8859-7": 5]), group("he", ["windows-1255": 3]),
            group("ar fa", ["windows-1256": 3]), group("th", ["windows-874": 4]),
            group("zh zh_Hant", ["GBK": 2]), group("zh_Hant", ["Big5": 3]),
            group("ja", ["Shift_JIS": 2, "EUC-JP": 4]), group("ko", ["EUC-KR": 2]),
        ]
        return Array(groups.joined())
    }()

    /// The best first. No two give the same words.
    let guesses: [Guess]
    let westernGuess: Guess?
    /// Whether Windows-1252 gives words that could be Western ones.
    let looksWestern: Bool

    /// - Parameter bytes: Some are outside ASCII.
    init(_ bytes: [UInt8]) {
        let sample: [UInt8] = Self.words(of: bytes)
        let voted: String? = Uchardet.encoding(of: bytes.prefix(Self.sampledBytes)).flatMap {
            Converter($0, isStrict: false)?.decode(sample[...])
        }
        let all: [Guess] = Self.candidates.compactMap { Self.guess($0, for: sample, voted: voted) }
        let westernGuess: Guess? = all.first { $0.encoding == Self.western }
        let looksWestern: Bool = WesternSpelling.fits(bytes)
        guesses = all.sorted { $0.cost < $1.cost }.uniqued(by: \.words).map { guess in
            guard !looksWestern, guess.words == westernGuess?.words else { return guess }
            return Guess(encoding: guess.encoding, words: guess.words, cost: guess.cost + 4, isPlausible: false)
        }.sorted { $0.cost < $1.cost }
        self.westernGuess = westernGuess
        self.looksWestern = looksWestern
    }

    /// The best guess that gives other words than Windows-1252, and by how much it is the likelier of the two.
    var rival: (guess: Guess, lead: Double)? {
        guard let westernGuess, let other = guesses.first(where: { $0.words != westernGuess.words }), other.isPlausible
        else { return nil }
        return (other, westernGuess.cost - other.cost)
    }

    /// Whether Windows-1252 may be taken without asking.
    var isWestern: Bool { looksWestern && rival?.lead ?? 0 <= 4 }

    /// The best guesses that are about as likely as Windows-1252, each with a word on which the two differ.
    var closeRivals: [(encoding: String, western: String, word: String)] {
        guard let westernGuess else { return [] }
        return guesses.filter { $0.isPlausible && $0.cost < westernGuess.cost + 2.5 }.compactMap { guess in
            guard let (western, word) = zip(westernGuess.words, guess.words).first(where: { $0 != $1 }),
                // A sign that stands alone, such as `£`, is a letter in most encodings.
                guess.cost < westernGuess.cost || western.utf8.contains(where: \.isLetter)
            else { return nil }
            return (guess.encoding, Guess.shown(western), Guess.shown(word))
        }
    }

    /// The best guess, and up to three that are nearly as good.
    var suggestions: [Guess] { Array(guesses.prefix(4).prefix { $0.cost <= (guesses.first?.cost ?? 0) + 6 }) }

    static func iso2022JP(_ bytes: [UInt8]) -> [Guess] {
        let start: ArraySlice<UInt8> = bytes.drop { $0 != 0x1B }.prefix(sampledWordLength)
        let text: String = Converter("ISO-2022-JP", isStrict: false)?.decode(start) ?? ""
        return [Guess(encoding: "ISO-2022-JP", words: [text], cost: 0, isPlausible: true)]
    }

    private static func guess(_ candidate: Candidate, for sample: [UInt8], voted: String?) -> Guess? {
        guard let text = Converter(candidate.encoding, isStrict: false)?.decode(sample[...]) else { return nil }
        let words: [String] = text.unicodeScalars.split(separator: " ").map { String($0) }
        var shapeCost: Double = 0
        var languageCosts: [Double] = candidate.alphabets.map(\.rarity)
        for word in words {
            let shape = WordShape(word.unicodeScalars, isLatin: candidate.isLatin)
            let costs: [Double] = candidate.alphabets.map { alphabet in
                shape.letters.reduce(0) { $0 + alphabet.cost(of: $1) }
            }
            let asLoan: Double = (costs.min() ?? 0) + loanCost
            shapeCost += shape.cost
            languageCosts = zip(languageCosts, costs).map { $0 + min($1, asLoan) }
        }
        let foreign = Double(sample.count(where: { $0 >= 0x80 }))
        let plain = Double(sample.count(where: { (0x40..<0x80).contains($0) }))
        let cost: Double = shapeCost + (languageCosts.min() ?? 0) - plain * Alphabet.latinLetterCost
        let vote: Double = text == voted ? 1 + min(foreign, 12) / 2 : 0
        return Guess(
            encoding: candidate.encoding, words: words, cost: cost + candidate.rarity - vote,
            isPlausible: cost <= foreign * plausibleCost)
    }

    /// The different runs that reach outside ASCII, with spaces between. They are cut only at bytes that are never
    /// the second half of a character.
    private static func words(of bytes: [UInt8]) -> [UInt8] {
        var seen: Set<ArraySlice<UInt8>> = []
        var sample: [UInt8] = []
        var rest = bytes[...]
        while seen.count < sampledWords, let high = rest.firstIndex(where: { $0 >= 0x80 }) {
            let start = rest[..<high].suffix(20).reversed().prefix(while: \.isLetter).count
            let end = rest[high...].firstIndex { $0 < 0x40 } ?? rest.endIndex
            let word: ArraySlice<UInt8> = rest[(high - start)..<end].prefix(start + sampledWordLength)
            if seen.insert(word).inserted { sample += (sample.isEmpty ? [] : [0x20]) + word }
            rest = rest[end...]
        }
        return sample
    }
}
