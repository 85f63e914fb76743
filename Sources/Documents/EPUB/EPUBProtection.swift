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
        let chapters = spine.filter(\.isDocument).compactMap(\.file)
        var suspects = Self.licences.contains { files.archive.find($0) != nil } ? Array(chapters.prefix(3)) : []
        if let list = files.archive.find("META-INF/encryption.xml") {
            let entries = try Self.unlessDamaged { () throws(Failure) in try files.document(list) }?.all(
                "encrypteddata")
            let encrypted = (entries ?? []).compactMap { entry -> String? in
                guard !Self.fontMasks.contains(entry.first("encryptionmethod")?["algorithm"] ?? "") else { return nil }
                return entry.first("cipherreference")?["uri"].flatMap { files.resolve($0, from: "")?.file }
            }
            suspects += chapters.filter(Set(encrypted).contains).prefix(3)
        }
        return suspects.contains { file in
            (try? files.archive.read(file, limit: .bookText)).map { !Self.looksLikeMarkup($0) } ?? false
        }
    }

    /// In any encoding, it begins with a tag after at most a byte order mark and space.
    private static func looksLikeMarkup(_ bytes: [UInt8]) -> Bool {
        let start = bytes.prefix(4096).filter { $0 != 0 }.drop {
            $0.isSpace || [0xEF, 0xBB, 0xBF, 0xFE, 0xFF].contains($0)
        }
        return start.isEmpty
            || (start.first?.equals("<") == true && start.prefix(5).allSatisfy { $0 < 0x7F && $0 >= 0x09 })
    }
}
