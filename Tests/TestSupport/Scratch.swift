import Foundation
import Support

/// A folder that lasts as long as one test holds it.
package final class Scratch: Sendable {
    package let path: Path

    package init() throws {
        let base = Path(Environment["TMPDIR"] ?? "/tmp")
        path = (base.resolved ?? base).appending("shelf-test-\(String.randomHex(bytes: 6))")
        try path.createFolder()
    }

    deinit { try? path.remove() }

    package subscript(name: String) -> Path { path.appending(name) }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> Path { try write(name, bytes: Array(text.utf8)) }

    @discardableResult
    package func write(_ name: String, bytes: [UInt8]) throws -> Path {
        try self[name].parent.createFolder()
        try Descriptor(self[name], flags: O_WRONLY | O_CREAT | O_TRUNC).write(bytes)
        return self[name]
    }
}

/// Where the tests find what they run and read.
package enum Project {
    package static let root = Path(#filePath).parent.parent.parent
    package static let sampleData = root.appending("sample-data")
    /// The program that was built together with the tests.
    package static let executable = (Environment.ownExecutable.resolved ?? root).parent.appending("shelf")
    /// Other people's files, which are not part of the project. Tests that need them are skipped without them.
    package static let publicFiles = Environment["SHELF_PUBLIC_FILES"].map { Path($0).absolute }
    /// The manuals that `Scripts/make-corpus` fetches.
    package static let corpus = Environment["SHELF_CORPUS"].map { Path($0).absolute }
}

/// SplitMix64: the same numbers on every run, so that a property test that fails can be repeated.
package struct SeededGenerator: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: UInt64) { state = seed }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let first = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        let second = (first ^ (first >> 27)) &* 0x94D0_49BB_1331_11EB
        return second ^ (second >> 31)
    }

    /// Up to `count` of the pieces, in any order and with repeats.
    package mutating func text(from pieces: [String], upTo count: Int) -> String {
        (0..<Int.random(in: 0...count, using: &self)).compactMap { _ in pieces.randomElement(using: &self) }.joined()
    }
}
