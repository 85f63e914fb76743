/// Rules out, by their first two bytes, most words that neither begin one of some words nor begin with one.
package struct WordFilter: Sendable {
    private static let size: Int = 2048

    private var isHeld: [Bool] = Array(repeating: false, count: size)

    /// - Parameter words: Folded.
    package init(_ words: some Sequence<String>) {
        for word in words {
            guard let first = word.utf8.first else { continue }
            let seconds: [UInt8] = word.utf8.dropFirst().first.map { [first, $0] } ?? Array(0...255)
            for second in seconds { isHeld[Self.slot(first, second)] = true }
        }
    }

    func mayHold(_ word: UnsafeBufferPointer<UInt8>) -> Bool {
        isHeld[Self.slot(word[0], word[min(1, word.count - 1)])]
    }

    private static func slot(_ first: UInt8, _ second: UInt8) -> Int { (Int(first) * 67 + Int(second)) & (size - 1) }
}
