extension ArraySlice<UInt8> {
    /// As UTF-8.
    var string: String { String(decoding: self, as: UTF8.self) }
}
