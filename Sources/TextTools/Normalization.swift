import CICU
import Support

enum Normalization {
    case composed, decomposed
    /// Also drops case, and turns ligatures, wide letters and the like into their plain forms.
    case caseFolded

    func apply(to text: String) -> String {
        var status = U_ZERO_ERROR
        let form: OpaquePointer? =
            switch self {
            case .composed: shelf_unorm2_getNFCInstance(&status)
            case .decomposed: shelf_unorm2_getNFDInstance(&status)
            case .caseFolded: shelf_unorm2_getNFKCCasefoldInstance(&status)
            }
        let source = Array(text.utf16)
        guard let form, let length = Int32(exactly: source.count) else { return text }
        let needed = shelf_unorm2_normalize(form, source, length, nil, 0, &status)
        var result = [UInt16](repeating: 0, count: Int(max(0, needed)))
        status = U_ZERO_ERROR
        _ = shelf_unorm2_normalize(form, source, length, &result, needed, &status)
        guard !status.isFailure else { return text }
        // The standard library's own way from UTF-16 is not specialised, and its first use is slow.
        var bytes: [UInt8] = []
        _ = transcode(result.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false) {
            bytes.append($0)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension UErrorCode {
    var isFailure: Bool { rawValue > U_ZERO_ERROR.rawValue }
}

extension String {
    package var isASCII: Bool { !hasByte { $0 >= 0x80 } }

    /// With accents joined to their letters (NFC).
    package var composed: String { hasByte { $0 >= 0xCC } ? Normalization.composed.apply(to: self) : self }
}
