import LibraryStore
import Model
import Support
import TextTools

/// Songs with nearly the same lyrics: most pairs of neighbouring words are in both.
///
/// MinHash gives such songs a common key. Each of `bands` keys is made of the least of three hashes of the pairs, so two
/// songs at the threshold share one 99 times in 100, and unrelated songs hardly ever.
struct SongDuplicates {
    private static let bands: Int = 20
    private static let hashesInBand: Int = 3
    /// Of the pairs that either song has, the share that both must have.
    private static let threshold: Double = 0.6
    /// Fewer, as in `[Instrumental]`, say nothing without the title and the artist.
    private static let fewestPairs: Int = 6

    let library: Library

    func clusters(among ids: [Int]) throws -> Clusters {
        var byWords: Buckets = Buckets()
        var byName: Buckets = Buckets()
        try library.forEachItem(ids, withLyrics: true, withDetails: false) { song in
            let pairs: [UInt64] = Self.pairs(in: song)
            if pairs.count >= Self.fewestPairs {
                for band in 0..<Self.bands { byWords.add(song.id, under: Self.key(of: pairs, inBand: band)) }
            } else if let text = song.song?.lyrics.text.nonEmpty {
                byName.add(song.id, under: song.workKey + Words.joined(text))
            }
        }
        let buckets: [[Int]] = byWords.shared
        var pairs: [Int: [UInt64]] = [:]
        try library.forEachItem(Set(buckets.joined()).sorted(), withLyrics: true, withDetails: false) {
            pairs[$0.id] = Self.pairs(in: $0)
        }
        var clusters: Clusters = Clusters()
        try clusters.join(within: byName.shared, because: .lyrics)
        try clusters.join(within: buckets, because: .lyrics, if: { Self.areAlike(pairs[$0] ?? [], pairs[$1] ?? []) })
        return clusters
    }

    /// Their hashes, in order and each once, so that it is no matter how often a chorus is written out.
    private static func pairs(in song: Item) -> [UInt64] {
        let text: String = (song.song?.lyrics.text ?? "").filter { $0 != "'" && $0 != "’" }
        let words: [UInt64] = Words.of(text).map(Buckets.hash)
        return Set(zip(words, words.dropFirst()).map { mixed(mixed($0) &+ $1) }).sorted()
    }

    private static func key(of pairs: [UInt64], inBand band: Int) -> UInt64 {
        var key: UInt64 = UInt64(band)
        for row in 0..<hashesInBand {
            let factor: UInt64 = mixed(UInt64(band * hashesInBand + row + 1)) | 1
            key = mixed(key &+ pairs.reduce(UInt64.max) { min($0, $1 &* factor) })
        }
        return key
    }

    /// The last step of SplitMix64.
    private static func mixed(_ value: UInt64) -> UInt64 {
        var value: UInt64 = (value ^ (value >> 30)) &* 0xBF58_476D_1CE4_E5B9
        value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
        return value ^ (value >> 31)
    }

    private static func areAlike(_ one: [UInt64], _ other: [UInt64]) -> Bool {
        var shared: Int = 0
        var index: Int = 0
        for pair in one {
            while index < other.count && other[index] < pair { index += 1 }
            if index < other.count && other[index] == pair { shared += 1 }
        }
        return Double(shared) >= threshold * Double(one.count + other.count - shared)
    }
}
