/// What a picture's first bytes say about it, so that an absurd one is refused before anything decodes it.
package struct PictureFile: Equatable, Sendable {
    package let fileExtension: String

    package init(checking bytes: [UInt8], name: String, megapixels: Int = 200) throws(Failure) {
        guard let (fileExtension, width, height) = Self.header(of: bytes) else {
            throw Failure(
                .invalid, "use the picture \(name)", because: "it is not a PNG, JPEG, GIF, WebP or ICO file",
                remedy: "Check where it came from.")
        }
        guard Double(width) * Double(height) <= Double(megapixels) * 1e6 else {
            throw Failure(
                .limit, "use the picture \(name)", because: "it has more than \(megapixels) megapixels, the limit",
                remedy: "Use a smaller one.")
        }
        self.fileExtension = fileExtension
    }

    package init(checking file: Path) throws(Failure) {
        try self.init(checking: file.read(limit: .picture), name: file.description)
    }

    /// In pixels. Nil if its first bytes do not say.
    package static func longerSide(of bytes: [UInt8]) -> Int? {
        header(of: bytes).flatMap { _, width, height in min(width, height) > 0 ? max(width, height) : nil }
    }

    private static func header(of bytes: [UInt8]) -> (String, Int, Int)? {
        func big(_ offset: Int, _ count: Int) -> Int {
            bytes.dropFirst(offset).prefix(count).reduce(0) { $0 << 8 | Int($1) }
        }
        func little(_ offset: Int, _ count: Int) -> Int {
            bytes.dropFirst(offset).prefix(count).reversed().reduce(0) { $0 << 8 | Int($1) }
        }
        if bytes.starts(with: [0x89] + "PNG".utf8) { return ("png", big(16, 4), big(20, 4)) }
        if bytes.starts(with: "GIF8".utf8) { return ("gif", little(6, 2), little(8, 2)) }
        if bytes.starts(with: [0, 0, 1, 0]) { return ("ico", 256, 256) }
        if bytes.starts(with: "RIFF".utf8) && bytes.dropFirst(8).starts(with: "WEBPVP8".utf8) {
            // The extended and lossless kinds store each side less one.
            switch bytes[safe: 15] {
            case UInt8(ascii: "X"): return ("webp", little(24, 3) + 1, little(27, 3) + 1)
            case UInt8(ascii: "L"): return ("webp", little(21, 4) & 0x3FFF + 1, little(21, 4) >> 14 & 0x3FFF + 1)
            default: return ("webp", little(26, 2) & 0x3FFF, little(28, 2) & 0x3FFF)
            }
        }
        guard bytes.starts(with: [0xFF, 0xD8]) else { return nil }
        // A JPEG's size is in its frame header, after any number of other segments.
        var offset = 2
        while bytes[safe: offset] == 0xFF, let marker = bytes[safe: offset + 1] {
            if marker & 0xF0 == 0xC0 && ![0xC4, 0xC8, 0xCC].contains(marker) {
                return ("jpg", big(offset + 7, 2), big(offset + 5, 2))
            }
            offset += marker == 0xFF ? 1 : 2 + big(offset + 2, 2)
        }
        return ("jpg", 0, 0)
    }
}
