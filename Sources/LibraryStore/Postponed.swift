import Database
import Model
import Support

/// A small change that nobody should wait for while another process writes to the library.
package enum PostponedChange: Sendable {
    case state(key: String, value: String)
    case heard(HeardSong)

    fileprivate var json: JSON {
        switch self {
        case .state(let key, let value): ["key": JSON(key), "value": JSON(value)]
        case .heard(let song): song.json.adding(["seconds": JSON(song.time.seconds)])
        }
    }

    fileprivate init?(file: Path) {
        guard let json = try? JSON(parsing: file.read(limit: .line)) else { return nil }
        if let key = json["key"].string, let value = json["value"].string {
            self = .state(key: key, value: value)
        } else if let title = json["title"].string, let seconds = json["seconds"].int, seconds >= 0 {
            self = .heard(
                HeardSong(
                    artist: json["artist"].string ?? "", title: title, station: json["station"].string ?? "",
                    time: Timestamp(seconds: seconds)))
        } else {
            return nil
        }
    }
}

/// Each such change is first a numbered file in `pending/`, so it outlives its process. Any process takes them in.
extension Library {
    /// Makes the change now if the library is free, and otherwise leaves it for `catchUp`.
    package func changeWhenFree(_ change: PostponedChange) throws {
        try checkIsWritable()
        try pendingFolder.createFolder()
        let number: Int = min(try pendingFiles().last.flatMap(Self.number) ?? 0, .max - 1) + 1
        try pendingFolder.appending("\(number)-\(String.randomHex(bytes: 4)).json")
            .replaceQuickly(with: Array(change.json.text.utf8))
        try catchUp()
    }

    /// Makes the postponed changes, in order, unless the library is busy. Returns whether none is left.
    @discardableResult
    package func catchUp() throws -> Bool {
        guard try !pendingFiles().isEmpty else { return true }
        let lock: Descriptor = try Descriptor(pendingFolder, flags: 0)
        defer { lock.close() }
        guard folder.isWritable, lock.lockIfFree() else { return false }
        let patience: Double = busyTimeout
        busyTimeout = 0.02
        defer { busyTimeout = patience }
        do {
            for file in try pendingFiles() { try takeIn(pending: file) }
        } catch let failure as Failure where failure.isBusy {
            return false
        }
        return true
    }

    /// As `state`, counting a change that is still postponed.
    package func latestState(_ key: String) throws -> String? {
        for file in try pendingFiles().reversed() {
            if case .state(key, let value) = PostponedChange(file: file) { return value }
        }
        return try state(key)
    }

    private var pendingFolder: Path { folder.path.appending("pending") }

    private static func number(of file: Path) -> Int? { Int(file.name.prefix { $0 != "-" }) }

    private func pendingFiles() throws -> [Path] {
        guard pendingFolder.isFolder else { return [] }
        return try pendingFolder.children().compactMap { file in Self.number(of: file).map { ($0, file) } }
            .sorted { $0.0 < $1.0 }.map(\.1)
    }

    private func takeIn(pending file: Path) throws {
        switch PostponedChange(file: file) {
        case .state(let key, let value): try setState(key, to: value)
        case .heard(let song): try record(song)
        case nil:
            try file.remove()
            throw Failure(
                .file, "save a heard song or the volume", because: "\(file), where it waited, could not be read",
                remedy: "That file has been removed, and nothing else is affected.")
        }
        try file.remove()
    }
}
