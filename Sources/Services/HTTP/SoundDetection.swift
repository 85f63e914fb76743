import Support

extension Exchange {
    private static let soundSignatures: [[UInt8]] = ["ID3\u{2}", "ID3\u{3}", "ID3\u{4}", "OggS\0", "fLaC"].map {
        Array($0.utf8)
    }

    /// Whether a reply that begins so is sound. The headers cannot say, since lists of streams come with the same.
    func isSound(startingWith start: ArraySlice<UInt8>) -> Bool {
        if start.starts(with: [0xFF, 0xFE]) || start.starts(with: [0xFE, 0xFF]) { return false }
        let startsWithFrame: Bool = start.first == 0xFF && start.dropFirst().first ?? 0 >= 0xE2
        if startsWithFrame || Self.soundSignatures.contains(where: start.starts) { return true }
        // A station's stream may begin in the middle of a frame.
        let type: String = headers["content-type"]?.lowercased() ?? ""
        let claimsSound: Bool =
            ["audio/", "video/", "application/ogg"].contains(where: type.hasPrefix)
            || headers.keys.contains { $0.hasPrefix("icy-") }
        return claimsSound && start.contains { $0 < 0x09 }
    }
}
