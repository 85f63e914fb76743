import Glibc

/// A file's path as the kernel sees it: bytes, which need not be UTF-8.
package struct Path: Hashable, Comparable, CustomStringConvertible, Sendable {
    private static let slash: UInt8 = UInt8(ascii: "/")
    private static let dot: UInt8 = UInt8(ascii: ".")

    package let bytes: [UInt8]

    package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
    package init(_ text: String) { bytes = text.losslessBytes }

    package static var current: Path { Path(".").resolved ?? Path("/") }

    package static var home: Path {
        if let home = Environment["HOME"] { return Path(home) }
        guard let folder = getpwuid(getuid())?.pointee.pw_dir else { return Path("/") }
        return Path(String(losslessCString: folder))
    }

    /// A form to store: `Path(path.text) == path`, whatever the bytes.
    package var text: String { String(losslessBytes: bytes) }
    /// A form to show.
    package var description: String { String(decoding: bytes, as: UTF8.self) }

    /// The same, with `~` for the home folder.
    package var abbreviated: String {
        Path.home == Path("/") ? description : relative(to: .home).map { "~/\($0)" } ?? description
    }

    package var isAbsolute: Bool { bytes.first == Self.slash }
    package var name: String { String(losslessBytes: Array(nameBytes)) }

    /// The name without its extension.
    package var stem: String { String(losslessBytes: Array(nameBytes[..<(extensionDot ?? nameBytes.endIndex)])) }

    /// In lower case and without the dot; empty if there is none.
    package var fileExtension: String {
        extensionDot.map { String(decoding: nameBytes[($0 + 1)...], as: UTF8.self).lowercased() } ?? ""
    }

    package var parent: Path {
        let head = bytes[..<nameBytes.startIndex]
        if head.isEmpty { return Path(isAbsolute ? "/" : ".") }
        return Path(bytes: head.count == 1 ? head : head.dropLast())
    }

    /// From the root, without `.` and `..`. Symbolic links are not followed.
    package var absolute: Path {
        var parts: [ArraySlice<UInt8>] = []
        for part in (isAbsolute ? bytes : Self.current.bytes + [Self.slash] + bytes).split(separator: Self.slash) {
            if part == [Self.dot, Self.dot] {
                _ = parts.popLast()
            } else if part != [Self.dot] {
                parts.append(part)
            }
        }
        return Path(bytes: [Self.slash] + parts.joined(separator: [Self.slash]))
    }

    /// From the root with every symbolic link followed, or nil if there is no such file.
    package var resolved: Path? {
        guard let real = withCString({ realpath($0, nil) }) else { return nil }
        defer { free(real) }
        return Path(String(losslessCString: real))
    }

    package func appending(_ name: String) -> Path {
        Path(bytes: bytes + (bytes.last == Self.slash ? [] : [Self.slash]) + name.losslessBytes)
    }

    /// A neighbour whose name is this one's with `suffix` added.
    package func suffixed(_ suffix: String) -> Path { Path(bytes: bytes + suffix.utf8) }

    /// What follows `folder` in this path, or nil if it is not inside that folder.
    package func relative(to folder: Path) -> Path? {
        let prefix = folder.appending("").bytes
        return bytes.starts(with: prefix) ? Path(bytes: bytes.dropFirst(prefix.count)) : nil
    }

    package func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows -> Result {
        // A NUL would cut the path short and so name another file. The empty path names none.
        let characters: [CChar] = bytes.contains(0) ? [0] : bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
        return try body(characters)
    }

    package static func < (left: Path, right: Path) -> Bool { left.bytes.lexicographicallyPrecedes(right.bytes) }

    private var nameBytes: ArraySlice<UInt8> {
        guard let last = bytes.lastIndex(where: { $0 != Self.slash }) else { return bytes[..<0] }
        return bytes[(bytes[..<last].lastIndex(of: Self.slash).map { $0 + 1 } ?? 0)...last]
    }

    private var extensionDot: Int? { nameBytes.dropFirst().lastIndex(of: Self.dot) }
}
