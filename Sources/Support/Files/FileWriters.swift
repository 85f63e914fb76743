import Glibc

extension Path {
    /// F_SETSIG and F_SETLEASE, which Swift cannot import.
    private static let setSignal: Int32 = 10
    private static let setLease: Int32 = 1024

    package var isReadable: Bool { withCString { access($0, R_OK) == 0 } }

    /// Whether any program has the file open for writing, which is when the kernel refuses a lease for reading.
    /// Nil for a file of another user's. On a shared drive the answer means nothing.
    package var isOpenForWriting: Bool? {
        guard let file = try? Descriptor(self, flags: O_RDONLY | O_NONBLOCK) else { return nil }
        defer { file.close() }
        // A writer that came before the close would be announced by SIGIO, which is fatal. This signal is ignored.
        guard fcntl(file.number, Self.setSignal, SIGURG) == 0 else { return nil }
        if fcntl(file.number, Self.setLease, Int32(F_RDLCK)) == 0 { return false }
        return errno == EAGAIN ? true : nil
    }
}
