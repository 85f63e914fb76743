import CCLD2

/// Tells the language of a text, through CLD2.
package enum LanguageDetection {
    private struct Loaded: Sendable { let functions: CLD2Functions }

    private static let loaded: Loaded? = {
        var functions = CLD2Functions()
        return shelf_load_cld2(&functions) ? Loaded(functions: functions) : nil
    }()

    /// Such as `de` or `zh-Hant`. Nil if the text is too short or too mixed to tell.
    package static func code(of text: String) -> String? {
        guard let functions = loaded?.functions else { return nil }
        // One control or noncharacter would make CLD2 refuse the whole text.
        var clean = String.UnicodeScalarView()
        for scalar in text.unicodeScalars {
            switch scalar.value {
            case 0xAD: break
            case 0x20...0x7E, 0xA0...0xD7FF: clean.append(scalar)
            default: clean.append(" ")
            }
        }
        let sample = String(clean)
        var isReliable = false
        var validLength: Int32 = 0
        let language = functions.detect(sample, Int32(clamping: sample.utf8.count), true, &isReliable, &validLength)
        guard isReliable, let code = functions.code(language).map({ String(cString: $0) }), code != "un" else {
            return nil
        }
        return code
    }
}
