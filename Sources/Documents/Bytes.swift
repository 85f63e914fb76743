import CPoppler

extension [UInt8] {
    func contains(run: String) -> Bool {
        withUnsafeBytes { bytes in
            run.isEmpty || bytes.baseAddress.flatMap { shelf_find($0, bytes.count, run, run.utf8.count) } != nil
        }
    }

    /// The offset just after each occurrence of `run`.
    func ends(of run: String, from start: Int = 0) -> [Int] {
        let length = run.utf8.count
        return withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress, length > 0 else { return [] }
            var ends: [Int] = []
            var offset = Swift.max(0, start)
            while offset < bytes.count, let found = shelf_find(base + offset, bytes.count - offset, run, length) {
                offset = found - base + length
                ends.append(offset)
            }
            return ends
        }
    }
}

extension ArraySlice<UInt8> {
    /// As UTF-8.
    var string: String { String(decoding: self, as: UTF8.self) }
}

extension UnsafeRawBufferPointer {
    /// Of UTF-8. With no branch and no check for overflow, many bytes are counted at once.
    var scalarCount: Int {
        var count = 0
        for byte in self { count &+= byte & 0xC0 == 0x80 ? 0 : 1 }
        return count
    }
}
