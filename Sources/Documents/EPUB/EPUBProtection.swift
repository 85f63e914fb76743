import Markup
import Support
import TextTools

extension EPUBPackage {
    /// These only mask the start of a font.
    private static let fontMasks: [String] = ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"]
    /// They can be left over in a book whose DRM is gone.
    private static let licences: [String] = [
        "rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl",
    ]

    /// Whether its chapters are encrypted: some file says so, and one of them is indeed no markup.
    func hasDRM(in files: EPUBFiles) throws(Failure) -> Bool {
        let chapters = spine.filter(\.isDocument).compactMap(\.file).uniqued()
        let hasLicence = Self.licences.contains { files.archive.find($0) != nil }
        var suspects = hasLicence ? Array(chapters.prefix(3)) : []
        if let list = files.archive.find("META-INF/encryption.xml") {
            let entries = try Self.unlessDamaged { () throws(Failure) in try files.document(list) }?.all(
                "encrypteddata")
            let encrypted = (entries ?? []).compactMap { entry -> String? in
                guard !Self.fontMasks.contains(entry.first("encryptionmethod")?["algorithm"] ?? "") else { return nil }
                return entry.first("cipherreference")?["uri"].flatMap { files.resolve($0, from: "")?.file }
            }
            suspects += chapters.filter(Set(encrypted).contains).prefix(3)
        }
        func bytes(of file: String) -> [UInt8] { files.uncountedText(of: file) ?? [] }
        // Shops leave the first chapters clear, as a sample.
        return suspects.contains { !Self.looksLikeMarkup(bytes(of: $0)) }
            || (hasLicence && chapters.dropFirst(3).contains { Self.isBinary(bytes(of: $0)) })
    }

    /// A few stray control characters do not make it so.
    static func isBinary(_ bytes: [UInt8]) -> Bool {
        let start = Array(bytes.prefix(4096))
        let controls = start.count { $0 < 0x20 && !$0.isSpace }
        return controls > 2 + start.count / 25 && !looksLikeMarkup(start) && TextDecoding.preview(of: start) == nil
    }

    /// In any encoding, it begins with a tag after at most a byte order mark and space.
    static func looksLikeMarkup(_ bytes: [UInt8]) -> Bool {
        let start = bytes.prefix(4096).filter { $0 != 0 }.drop {
            $0.isSpace || [0xEF, 0xBB, 0xBF, 0xFE, 0xFF].contains($0)
        }
        return start.isEmpty
            || (start.first?.equals("<") == true && start.prefix(5).allSatisfy { $0 < 0x7F && $0 >= 0x09 })
    }
}
