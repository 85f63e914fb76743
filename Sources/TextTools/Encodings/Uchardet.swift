import CUchardet

/// uchardet, which knows how often letters follow each other in many languages.
struct Uchardet: Sendable {
    private static let loaded: Uchardet? = {
        var functions = UchardetFunctions()
        return shelf_load_uchardet(&functions) == nil ? Uchardet(functions: functions) : nil
    }()

    private let functions: UchardetFunctions

    /// Nil if it has no opinion, or is not installed. It has only one vote, so detection goes on without it.
    static func encoding(of bytes: ArraySlice<UInt8>) -> String? {
        guard let functions = loaded?.functions, let detector = functions.uchardet_new() else { return nil }
        defer { functions.uchardet_delete(detector) }
        let text: [CChar] = bytes.map(CChar.init(truncatingIfNeeded:))
        guard functions.uchardet_handle_data(detector, text, text.count) == 0 else { return nil }
        functions.uchardet_data_end(detector)
        return functions.uchardet_get_charset(detector).map { String(cString: $0) }
    }
}
