import Glibc

/// What the kernel reports about the entries of some folders, through inotify. It does not look into subfolders.
package final class FolderEvents {
    package enum Event {
        /// A program has written to the file, and may write more.
        case written(Path)
        /// The file was closed after writing, or got its name by a rename.
        case finished(Path)
        /// A file or folder was made, went, or changed its permissions.
        case other(Path)
        /// There were too many events to keep, or a drive was unmounted.
        case lost
    }

    private static let wanted: UInt32 = UInt32(
        IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE | IN_ATTRIB | IN_ONLYDIR)
    private static let headerSize: Int = 16

    /// Readable while there are events.
    package let signal: Descriptor
    private var folders: [Int32: Path] = [:]
    private var renewed: Set<Int32> = []

    /// Nil if the user has as many listeners as the kernel allows.
    package init?() {
        let number: Int32 = inotify_init1(O_CLOEXEC | O_NONBLOCK)
        guard number >= 0 else { return nil }
        signal = Descriptor(owning: number, name: "the events of folders")
    }

    /// Returns false if the kernel's limit on folders is reached. One that is gone or forbidden has no events.
    package func listen(to folder: Path) -> Bool {
        let (number, code): (Int32, Int32) = folder.withCString {
            (inotify_add_watch(signal.number, $0, Self.wanted), errno)
        }
        guard number >= 0 else { return code != ENOSPC && code != ENOMEM }
        folders[number] = folder
        renewed.insert(number)
        return true
    }

    /// Lets go of the folders that `listen` has not been given since the last call.
    package func dropOthers() {
        for number in folders.keys where !renewed.contains(number) {
            inotify_rm_watch(signal.number, number)
            folders[number] = nil
        }
        renewed = []
    }

    /// Does not wait.
    package func take() throws(Failure) -> [Event] {
        guard signal.isReady(within: 0) else { return [] }
        var rest: ArraySlice<UInt8> = try signal.read()[...]
        var events: [Event] = []
        while rest.count >= Self.headerSize {
            let (number, mask, length): (Int32, UInt32, UInt32) = rest.withUnsafeBytes {
                (
                    $0.loadUnaligned(as: Int32.self), $0.loadUnaligned(fromByteOffset: 4, as: UInt32.self),
                    $0.loadUnaligned(fromByteOffset: 12, as: UInt32.self)
                )
            }
            let name: [UInt8] = Array(rest.dropFirst(Self.headerSize).prefix(Int(length)).prefix { $0 != 0 })
            rest = rest.dropFirst(Self.headerSize + Int(length))
            if let event = event(mask, in: number, name: String(losslessBytes: name)) { events.append(event) }
        }
        return events
    }

    private func event(_ mask: UInt32, in number: Int32, name: String) -> Event? {
        func has(_ bits: Int32) -> Bool { mask & UInt32(bits) != 0 }
        if has(IN_Q_OVERFLOW | IN_UNMOUNT) { return .lost }
        guard let folder = folders[number] else { return nil }
        if has(IN_IGNORED) { folders[number] = nil }
        let path: Path = name.isEmpty ? folder : folder.appending(name)
        return has(IN_MODIFY) ? .written(path) : has(IN_CLOSE_WRITE | IN_MOVED_TO) ? .finished(path) : .other(path)
    }
}
