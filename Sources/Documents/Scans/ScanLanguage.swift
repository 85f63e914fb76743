import CICU
import Support
import TextTools

/// A language that tesseract can be given.
package struct ScanLanguage: Equatable, Sendable {
    /// Those that Debian packages. A language's main model comes before its variants.
    private static let codes: [String] = """
        afr amh ara asm aze aze_cyrl bel ben bod bos bre bul cat ceb ces chi_sim chi_sim_vert chi_tra chi_tra_vert chr \
        cos cym dan deu div dzo ell eng enm epo est eus fao fas fil fin fra frk frm fry gla gle glg grc guj hat heb hin \
        hrv hun hye iku ind isl ita ita_old jav jpn jpn_vert kan kat kat_old kaz khm kir kmr kor kor_vert lao lat lav \
        lit ltz mal mar mkd mlt mon mri msa mya nep nld nor oci ori pan pol por pus que ron rus san sin slk slv snd spa \
        spa_old sqi srp srp_latn sun swa swe syr tam tat tel tgk tha tir ton tur uig ukr urd uzb uzb_cyrl vie yid yor
        """.split(separator: " ").map { String($0) }

    /// The codes of library catalogues, and names that ICU does not give to tesseract's codes.
    private static let otherNames: [String: String] = [
        "alb": "sqi", "arm": "hye", "baq": "eus", "bur": "mya", "cze": "ces", "dut": "nld", "fre": "fra", "geo": "kat",
        "ger": "deu", "gre": "ell", "ice": "isl", "mac": "mkd", "mao": "mri", "may": "msa", "per": "fas", "rum": "ron",
        "slo": "slk", "tib": "bod", "wel": "cym", "nb": "nor", "nn": "nor", "nob": "nor", "nno": "nor", "tl": "fil",
        "ku": "kmr", "kurdish": "kmr", "bengali": "ben", "fraktur": "frk", "zh": "chi_sim", "zho": "chi_sim",
        "chi": "chi_sim", "chinese": "chi_sim", "中文": "chi_sim", "zh_tw": "chi_tra", "zh_hk": "chi_tra",
        "zh_hant": "chi_tra",
    ]

    package let code: String

    package init?(named name: String) {
        let parts = name.trimmed.folded.split { $0 == "-" || $0 == "_" }
        // `zh-Hant-TW` is tried as it is, then as `zh-Hant`, and then as `zh`.
        let spellings = parts.indices.reversed().map { parts[...$0].joined(separator: "_") }
        guard let code = spellings.lazy.compactMap(Self.code).first else { return nil }
        self.code = code
    }

    /// In English.
    package var name: String {
        code.hasPrefix("chi") ? "Chinese" : code == "frk" ? "Fraktur" : Self.name(of: code, in: "en")
    }

    package var debianPackage: String { "tesseract-ocr-" + code.replacing("_", with: "-") }

    private static func code(for name: String) -> String? {
        if codes.contains(name) { return name }
        return otherNames[name] ?? codes.first { shortCode(of: $0) == name }
            ?? codes.first { code in ["en", code].contains { Self.name(of: code, in: $0).folded == name } }
    }

    private static func shortCode(of code: String) -> String {
        var letters = [CChar](repeating: 0, count: 16)
        let length = Int(shelf_language_code(code, &letters, 16))
        return String(decoding: letters.prefix(length).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }

    private static func name(of code: String, in spoken: String) -> String {
        var units = [UInt16](repeating: 0, count: 64)
        let length = Int(shelf_language_name(code, spoken, &units, 64))
        return String(decoding: units.prefix(length), as: UTF16.self)
    }
}
