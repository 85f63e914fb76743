import CPoppler

extension [UInt8] {
    func contains(run: String) -> Bool { run.isEmpty || !ends(of: run).isEmpty }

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
