import Glibc

/// Finds runs of bytes in a long text, by where each short run of it stands.
struct SeedIndex {
    static let seedLength: Int = 12
    /// Only every so-manyth seed of the text is kept, so each of as many seeds of what is sought must be tried.
    private static let step: Int = 4

    private let text: [UInt8]
    private let shift: UInt64
    /// Where each bucket begins in `positions`.
    private var starts: [Int32]
    private var positions: [Int32]

    init(_ text: [UInt8]) {
        self.text = text
        let count: Int = max(0, min(text.count, Int(Int32.max)) - Self.seedLength + Self.step) / Self.step
        let bits: Int = Int.bitWidth - max(16, count).leadingZeroBitCount
        shift = UInt64(64 - bits)
        starts = [Int32](repeating: 0, count: 1 << bits + 1)
        positions = [Int32](repeating: 0, count: count)
        let buckets: [Int32] = (0..<count).map { Int32(bucket(of: text, at: $0 * Self.step)) }
        for bucket in buckets { starts[Int(bucket)] += 1 }
        for bucket in 1..<starts.count { starts[bucket] += starts[bucket - 1] }
        for (number, bucket) in buckets.enumerated().reversed() {
            starts[Int(bucket)] -= 1
            positions[Int(starts[Int(bucket)])] = Int32(number * Self.step)
        }
    }

    /// Where it begins, in order.
    func occurrences(of sought: [UInt8]) -> [Int] {
        guard sought.count >= Self.seedLength + Self.step - 1 else { return scan(for: sought) }
        return (0..<Self.step).flatMap { phase -> [Int] in
            let seeds = stride(from: phase, through: sought.count - Self.seedLength, by: Self.step).prefix(64)
            let rarest: Int = seeds.min { candidates(sought, at: $0).count < candidates(sought, at: $1).count } ?? phase
            return candidates(sought, at: rarest).map { Int($0) - rarest }.filter { text(at: $0, is: sought[...]) }
        }.sorted()
    }

    /// The seeds that it shares with the text, leaving out those that stand too often to tell anything.
    func sharedSeeds(with sought: [UInt8], atMost most: Int) -> [(sought: Int, text: Int)] {
        stride(from: 0, through: sought.count - Self.seedLength, by: 1).flatMap { start -> [(sought: Int, text: Int)] in
            let found: ArraySlice<Int32> = candidates(sought, at: start)
            guard !found.isEmpty, found.count <= most else { return [] }
            return found.filter { text(at: Int($0), is: sought[start..<start + Self.seedLength]) }
                .map { (start, Int($0)) }
        }
    }

    private func candidates(_ sought: [UInt8], at start: Int) -> ArraySlice<Int32> {
        let bucket: Int = bucket(of: sought, at: start)
        return positions[Int(starts[bucket])..<Int(starts[bucket + 1])]
    }

    private func bucket(of bytes: [UInt8], at start: Int) -> Int {
        bytes.withUnsafeBytes {
            let head: UInt64 = $0.loadUnaligned(fromByteOffset: start, as: UInt64.self)
            let tail = UInt64($0.loadUnaligned(fromByteOffset: start + 8, as: UInt32.self))
            let mixed: UInt64 = (head &* 0x9E37_79B9_7F4A_7C15 &+ tail) &* 0xD6E8_FEB8_6659_FD93
            return Int(mixed >> shift)
        }
    }

    private func text(at start: Int, is sought: ArraySlice<UInt8>) -> Bool {
        guard start >= 0, start + sought.count <= text.count else { return false }
        return text[start..<start + sought.count].withUnsafeBytes { here in
            sought.withUnsafeBytes { wanted in
                guard let left = here.baseAddress, let right = wanted.baseAddress else { return true }
                return memcmp(left, right, wanted.count) == 0
            }
        }
    }

    private func scan(for sought: [UInt8]) -> [Int] {
        guard let first = sought.first else { return [] }
        return text.withUnsafeBytes { all in
            guard let base = all.baseAddress else { return [] }
            var found: [Int] = []
            var start: Int = 0
            while let match = memchr(base + start, Int32(first), all.count - start) {
                start = UnsafeRawPointer(match) - base + 1
                if start + sought.count - 1 <= all.count, sought.count == 1 || all[start] == sought[1],
                    text(at: start - 1, is: sought[...])
                {
                    found.append(start - 1)
                }
            }
            return found
        }
    }
}
