import Glibc
import TextTools

/// Pages on one subject share words that the question did not think of. So where no page answers it outright, those
/// that resemble the best ones are likelier to be right.
enum Resemblance {
    private static let modelCount: Int = 5
    /// A page is no evidence for itself, nor is a licence that many books print.
    private static let cosineOfCopies: Float = 0.7

    /// For each page, from 0 to 1, how much it is like the best ones.
    /// - Parameter pages: Each one's score, and what `Words.beginnings` gave for it.
    static func toBest(among pages: [(score: Double, words: [UInt16])]) -> [Double] {
        var scratch = [Float](repeating: 0, count: 1 << 16)
        var pageCounts = scratch
        let counted: [[(word: Int, count: Float)]] = pages.map { page in
            for word in page.words { scratch[Int(word)] += 1 }
            var distinct: [(word: Int, count: Float)] = []
            for word in page.words.lazy.map(Int.init) where scratch[word] > 0 {
                distinct.append((word, scratch[word]))
                pageCounts[word] += 1
                scratch[word] = 0
            }
            return distinct
        }
        let vectors: [[(word: Int, weight: Float)]] = counted.map { words in
            let weighted = words.map {
                ($0.word, $0.count.squareRoot() * log(Float(pages.count + 1) / pageCounts[$0.word]))
            }
            let length = max(weighted.reduce(0) { $0 + $1.1 * $1.1 }.squareRoot(), .leastNormalMagnitude)
            return weighted.map { ($0.0, $0.1 / length) }
        }
        let models = pages.indices.sorted { pages[$0].score > pages[$1].score }.prefix(modelCount)
        let top = max(models.first.map { pages[$0].score } ?? 0, .leastNormalMagnitude)
        var sums: [(likeness: Double, share: Double)] = pages.map { _ in (0, 0) }
        for model in models {
            let share = pow(pages[model].score / top, 3)
            for (word, weight) in vectors[model] { scratch[word] = weight }
            for (number, vector) in vectors.enumerated() {
                let cosine = vector.reduce(0) { $0 + $1.weight * scratch[$1.word] }
                guard cosine < cosineOfCopies else { continue }
                sums[number] = (sums[number].likeness + share * Double(cosine), sums[number].share + share)
            }
            for (word, _) in vectors[model] { scratch[word] = 0 }
        }
        let likenesses: [Double] = sums.map { $0.likeness / max($0.share, 0.001) }
        let most = max(likenesses.max() ?? 0, 0.001)
        return likenesses.map { $0 / most }
    }
}
