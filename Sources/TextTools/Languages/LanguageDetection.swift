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
        var sample: [UInt8] = []
        sample.reserveCapacity(text.utf8.count + 1)
        for scalar in text.unicodeScalars {
            switch scalar.value {
            case 0xAD: break
            case 0x20...0x7E: sample.append(UInt8(truncatingIfNeeded: scalar.value))
            case 0xA0...0xD7FF: UTF8.encode(scalar) { sample.append($0) }
            default: sample.append(0x20)
            }
        }
        let length = Int32(clamping: sample.count)
        sample.append(0)
        var isReliable = false
        var validLength: Int32 = 0
        let language = functions.detect(sample, length, true, &isReliable, &validLength)
        guard isReliable, let code = functions.code(language).map({ String(cString: $0) }), code != "un" else {
            return nil
        }
        return code
    }
}
