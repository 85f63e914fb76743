import CLinux
import Glibc

/// What `stat` says about a file, after following symbolic links.
package struct FileStatus: Equatable, Sendable {
    package enum Kind: Sendable { case file, folder, other }

    /// The same for every name of one file.
    package struct Identity: Hashable, Sendable {
        let device: UInt64
        let inode: UInt64
    }

    package let kind: Kind
    package let size: Int
    /// Nanoseconds since 1970.
    package let modified: Int
    package let identity: Identity
}

extension Path {
    package var status: FileStatus? { try? requireStatus() }
    package var exists: Bool { status != nil }
    package var isFolder: Bool { status?.kind == .folder }
    package var isWritable: Bool { withCString { access($0, W_OK) == 0 } }

    package func requireStatus() throws(Failure) -> FileStatus {
        var facts = stat()
        guard withCString({ stat($0, &facts) }) == 0 else { throw Failure("read \(self)", errno: errno) }
        let type = facts.st_mode & S_IFMT
        return FileStatus(
            kind: type == S_IFREG ? .file : type == S_IFDIR ? .folder : .other, size: Int(facts.st_size),
            modified: Int(facts.st_mtim.tv_sec) &* 1_000_000_000 &+ Int(facts.st_mtim.tv_nsec),
            identity: FileStatus.Identity(device: UInt64(facts.st_dev), inode: UInt64(facts.st_ino)))
    }

    package func read(limit: SizeLimit) throws(Failure) -> [UInt8] {
        try Descriptor(self, flags: O_RDONLY).readToEnd(limit: limit, expecting: status?.size ?? 0)
    }

    package func readStart(count: Int) throws(Failure) -> [UInt8] {
        try Descriptor(self, flags: O_RDONLY).read(upTo: count)
    }

    /// Hands the file to `body` piece by piece.
    package func readInChunks(_ body: ([UInt8]) throws -> Void) throws {
        let file = try Descriptor(self, flags: O_RDONLY)
        while case let chunk = try file.read(upTo: 1 << 18), !chunk.isEmpty {
            try Cancellation.check()
            try body(chunk)
        }
    }

    /// What is in this folder, in byte order.
    package func children() throws(Failure) -> [Path] {
        guard let folder = withCString({ opendir($0) }) else { throw Failure("read \(self)", errno: errno) }
        defer { closedir(folder) }
        let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        var children: [Path] = []
        while let entry = readdir(folder) {
            let start = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
            let name = String(losslessCString: start)
            if name != "." && name != ".." { children.append(appending(name)) }
        }
        return children.sorted()
    }

    /// Creates this folder and any that are missing above it.
    package func createFolder(permissions: mode_t = 0o777) throws(Failure) {
        if isFolder { return }
        if parent != self && !parent.exists { try parent.createFolder() }
        guard withCString({ mkdir($0, permissions) }) != 0 else { return }
        let code = errno
        if !isFolder { throw Failure("create the folder \(self)", errno: code == EEXIST ? ENOTDIR : code) }
    }

    /// Removes a file, or a folder with all that is in it. Links are not followed, and a missing file is no error.
    package func remove() throws(Failure) {
        if withCString({ unlink($0) }) == 0 || errno == ENOENT { return }
        guard errno == EISDIR else { throw Failure("remove \(self)", errno: errno) }
        for child in try children() { try child.remove() }
        guard withCString({ rmdir($0) }) == 0 else { throw Failure("remove \(self)", errno: errno) }
    }

    /// Renames, replacing `destination`, and waits until the disk has the new name.
    package func move(to destination: Path) throws(Failure) {
        try rename(to: destination)
        try? Descriptor(destination.parent, flags: O_RDONLY).synchronize()
    }

    private func rename(to destination: Path) throws(Failure) {
        guard withCString({ source in destination.withCString { Glibc.rename(source, $0) } }) == 0 else {
            throw Failure("write \(destination)", errno: errno)
        }
    }

    /// An unused hidden name in the same folder, for a file that will be renamed to this one.
    package var temporarySibling: Path { parent.appending(".shelf-\(String.randomHex(bytes: 8)).part") }

    package var isTemporary: Bool { name.hasPrefix(".shelf-") }

    /// Whether it is the top of another disk, which cannot be renamed over.
    package var isMountPoint: Bool { status?.identity.device != parent.status?.identity.device }

    /// Gives the file a second name, if the disk allows that.
    package func link(as other: Path) -> Bool {
        withCString { file in other.withCString { Glibc.link(file, $0) == 0 } }
    }

    /// Writes the whole file or, after an error or a crash, leaves it as it was.
    package func writeAtomically(permissions: mode_t = 0o666, _ fill: (Descriptor) throws -> Void) throws {
        let temporary = temporarySibling
        let number = temporary.withCString { open($0, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions) }
        guard number >= 0 else { throw Failure("write \(self)", errno: errno) }
        defer { try? temporary.remove() }
        let file = Descriptor(owning: number, name: description)
        try fill(file)
        try file.synchronize()
        try temporary.move(to: self)
    }

    /// The same, for a file of the user's: if it exists, whoever could read it still can, and nobody else.
    package func replaceKeepingAccess(_ fill: (Descriptor) throws -> Void) throws {
        try writeAtomically(permissions: exists ? 0o600 : 0o666) { file in
            withCString { shelf_copy_access($0, file.number) }
            try fill(file)
        }
    }

    package func writeAtomically(_ bytes: some Sequence<UInt8>, permissions: mode_t = 0o666) throws {
        try writeAtomically(permissions: permissions) { try $0.write(Array(bytes)) }
    }

    /// For a file that can be made again: others never see half of it, but nothing waits for the disk.
    /// - Parameter isDisposable: Whether a power cut may leave it empty. Renaming over a file makes ext4 begin to write
    ///   the new one out, which exchanging the two does not.
    package func replaceQuickly(with bytes: [UInt8], isDisposable: Bool = false) throws {
        let temporary = temporarySibling
        defer { try? temporary.remove() }
        try Descriptor(temporary, flags: O_WRONLY | O_CREAT | O_EXCL).write(bytes)
        if isDisposable && withCString({ old in temporary.withCString { shelf_exchange($0, old) } }) == 0 { return }
        try temporary.rename(to: self)
    }

    package func copyAtomically(to destination: Path) throws {
        try destination.writeAtomically { file in try readInChunks { try file.write($0) } }
    }
}

extension Path {
    /// The names that a pattern such as `*.pdf` stands for. A name that exists, or that matches nothing, is itself.
    package static func expanding(_ pattern: String) -> [String] {
        guard pattern.contains(where: "*?[".contains), !Path(pattern).exists else { return [pattern] }
        var matches = glob_t()
        defer { globfree(&matches) }
        guard Path(pattern).withCString({ glob($0, 0, nil, &matches) }) == 0 else { return [pattern] }
        return (0..<Int(matches.gl_pathc)).compactMap { matches.gl_pathv[$0].map { String(losslessCString: $0) } }
    }
}

extension Path {
    /// A name in the folder for temporary files, which nothing has yet.
    package static func newScratch() -> Path {
        Path(Environment["TMPDIR"] ?? "/tmp").appending("shelf-" + String.randomHex(bytes: 8))
    }
}
