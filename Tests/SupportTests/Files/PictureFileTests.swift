import Support
import TestSupport
import Testing

@Suite struct PictureFileTests {
    private func headers(width: Int, height: Int) -> [(fileExtension: String, bytes: [UInt8])] {
        func little(_ value: Int, _ count: Int) -> [UInt8] {
            (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
        }
        func big(_ value: Int, _ count: Int) -> [UInt8] { little(value, count).reversed() }
        func webp(_ kind: String) -> [UInt8] { Array("RIFF....WEBPVP8\(kind)....".utf8) }
        let parts: [(String, [[UInt8]])] = [
            ("png", [[0x89], Array("PNG\r\n\u{1A}\n....IHDR".utf8), big(width, 4), big(height, 4)]),
            ("gif", [Array("GIF89a".utf8), little(width, 2), little(height, 2)]),
            ("jpg", [[0xFF, 0xD8, 0xFF, 0xC4, 0, 3, 9, 0xFF, 0xFF, 0xC2, 0, 17, 8], big(height, 2), big(width, 2)]),
            ("webp", [webp(" "), little(0, 6), little(width, 2), little(height, 2)]),
            ("webp", [webp("X"), little(0, 4), little(width - 1, 3), little(height - 1, 3)]),
            ("webp", [webp("L"), [0x2F], little((height - 1) << 14 | (width - 1), 4)]),
        ]
        return parts.map { ($0, $1.flatMap { $0 }) }
    }

    private func check(_ bytes: [UInt8]) -> Result<String, Failure> {
        Result { try PictureFile(checking: bytes, name: "cover").fileExtension }.mapError { Failure($0) }
    }

    @Test func aPictureIsRefusedExactlyWhenItHasTooManyPixels() {
        var random = SeededGenerator(seed: 1)
        let sides = (0..<400).map { _ in Int.random(in: 11_000...16_383, using: &random) }
        for (width, height) in [(16_000, 12_500), (16_000, 12_501)] + zip(sides, sides.dropFirst()) {
            for (fileExtension, bytes) in headers(width: width, height: height) {
                switch check(bytes) {
                case .success(let found): #expect(found == fileExtension && width * height <= 200_000_000)
                case .failure(let failure): #expect(failure.kind == .limit && width * height > 200_000_000)
                }
            }
        }
    }

    @Test func aDamagedHeaderIsNeverTakenForAnotherKind() {
        var random = SeededGenerator(seed: 2)
        for (fileExtension, header) in headers(width: 600, height: 800) {
            for _ in 0..<300 {
                var bytes = header
                bytes[Int.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random)
                bytes.removeLast(Int.random(in: 0...bytes.count, using: &random))
                #expect([nil, fileExtension].contains(try? check(bytes).get()))
            }
        }
    }
}
