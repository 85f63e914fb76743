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
    /// One for each hash of each band.
    private static let factors: [UInt64] = (1...bands * hashesInBand).map { mixed(UInt64($0)) | 1 }

    let library: Library

    func clusters() throws -> Clusters {
        var byWords: Buckets = Buckets()
        var byName: Buckets = Buckets()
        var short: [Int] = []
        try library.forEachLyric { id, text in
            let pairs: [UInt64] = Self.pairs(in: text)
            guard Self.areEnough(pairs) else { return short.append(id) }
            for band in 0..<Self.bands { byWords.add(id, under: Self.key(of: pairs, inBand: band)) }
        }
        try library.forEachItem(short, withLyrics: true, withDetails: false) { song in
            byName.add(song.id, under: song.workKey + Words.joined(song.song?.lyrics.text ?? ""))
        }
        let buckets: [[Int]] = byWords.shared
        var pairs: [Int: [UInt64]] = [:]
        try library.forEachLyric(of: Set(buckets.joined()).sorted()) { pairs[$0] = Self.distinct(Self.pairs(in: $1)) }
        var clusters: Clusters = Clusters()
        // The same song on two albums is two tracks.
        let tracks: [Int: String] = try library.trackNames()
        func areApart(_ one: Int, _ other: Int) -> Bool {
            guard let mine = tracks[one], let theirs = tracks[other] else { return false }
            return mine != theirs
        }
        var byTrack: Buckets = Buckets()
        for (id, name) in tracks { byTrack.add(id, under: name) }
        try clusters.join(within: byTrack.shared, because: .title)
        try clusters.join(within: byName.shared, because: .lyrics, unless: areApart)
        try clusters.join(
            within: buckets, because: .lyrics, if: { Self.areAlike(pairs[$0] ?? [], pairs[$1] ?? []) }, unless: areApart
        )
        return clusters
    }

    /// Their hashes, as they come. `Don't` is `dont`.
    private static func pairs(in text: String) -> [UInt64] {
        var words: String = Words.joined(text.withoutApostrophes)
        return words.withUTF8 { bytes in
            var pairs: [UInt64] = []
            pairs.reserveCapacity(bytes.count / 4)
            var last: UInt64?
            var hash: UInt64 = QuickHash.empty
            for byte in bytes {
                guard byte == 0x20 else {
                    hash = QuickHash.adding(hash, byte)
                    continue
                }
                if let last { pairs.append(mixed(mixed(last) &+ hash)) }
                last = hash
                hash = QuickHash.empty
            }
            return pairs
        }
    }

    private static func areEnough(_ pairs: [UInt64]) -> Bool {
        var seen: [UInt64] = []
        for pair in pairs where !seen.contains(pair) {
            seen.append(pair)
            if seen.count == fewestPairs { return true }
        }
        return false
    }

    /// In order and each once, so that it is no matter how often a chorus is written out.
    private static func distinct(_ pairs: [UInt64]) -> [UInt64] {
        var distinct: [UInt64] = []
        distinct.reserveCapacity(pairs.count)
        for pair in pairs.sorted() where pair != distinct.last { distinct.append(pair) }
        return distinct
    }

    private static func key(of pairs: [UInt64], inBand band: Int) -> UInt64 {
        var key: UInt64 = UInt64(band)
        for row in 0..<hashesInBand {
            let factor: UInt64 = factors[band * hashesInBand + row]
            var least: UInt64 = .max
            for pair in pairs { least = min(least, pair &* factor) }
            key = mixed(key &+ least)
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
