import Database
import Model
import Support

/// A small change that nobody should wait for while another process writes to the library.
package enum PostponedChange: Sendable {
    case favourite(Bool, item: Int)
    case state(key: String, value: String)
    case heard(HeardSong)
    case place(Place, isVisit: Bool, time: Timestamp)
    case synced(KeptRecord, place: Place?)

    fileprivate var json: JSON {
        switch self {
        case .favourite(let isFavourite, let item): ["favourite": JSON(isFavourite), "item": JSON(item)]
        case .state(let key, let value): ["key": JSON(key), "value": JSON(value)]
        case .heard(let song): song.json.adding(["seconds": JSON(song.time.seconds)])
        case .place(let place, let isVisit, let time):
            Self.json(of: place).adding(["visit": JSON(isVisit), "seconds": JSON(time.seconds)])
        case .synced(let kept, let place): ["synced": kept.json, "place": place.map(Self.json) ?? .null]
        }
    }

    fileprivate init?(file: Path) {
        guard let json = try? JSON(parsing: file.read(limit: .line)) else { return nil }
        if let key = json["key"].string, let value = json["value"].string {
            self = .state(key: key, value: value)
        } else if let isFavourite = json["favourite"].bool, let item = json["item"].int {
            self = .favourite(isFavourite, item: item)
        } else if let title = json["title"].string, let seconds = json["seconds"].int, seconds >= 0 {
            self = .heard(
                HeardSong(
                    artist: json["artist"].string ?? "", title: title, station: json["station"].string ?? "",
                    time: Timestamp(seconds: seconds)))
        } else if let place = Self.place(in: json) {
            self = .place(
                place, isVisit: json["visit"].bool == true,
                time: json["seconds"].int.map(Timestamp.init(seconds:)) ?? .now)
        } else if let kept = KeptRecord(json: json["synced"]) {
            self = .synced(kept, place: Self.place(in: json["place"]))
        } else {
            return nil
        }
    }

    private static func json(of place: Place) -> JSON {
        [
            "book": JSON(place.book), "format": JSON(place.locator.format.name), "part": JSON(place.locator.part),
            "offset": JSON(place.locator.offset), "fraction": JSON(place.locator.fraction),
        ]
    }

    private static func place(in json: JSON) -> Place? {
        guard let book = json["book"].int, let format = json["format"].string, let part = json["part"].int else {
            return nil
        }
        let locator = Locator(
            format: FileFormat(format), part: part, offset: json["offset"].int ?? 0, fraction: json["fraction"].double)
        return Place(book: book, at: locator)
    }
}

/// A change that has to wait is a numbered file in `pending/`, so it outlives its process. Any process takes them in.
extension Library {
    /// Makes the change now if the library is free, and otherwise leaves it for `catchUp`.
    package func changeWhenFree(_ change: PostponedChange) throws {
        if try pendingFiles().isEmpty, try writeIfFree({ try make(change) }) { return }
        try checkIsWritable()
        try folder.pending.createFolder()
        let number: Int = min(try pendingFiles().last.flatMap(Self.number) ?? 0, .max - 1) + 1
        try folder.pending.appending("\(number)-\(String.randomHex(bytes: 4)).json")
            .replaceQuickly(with: Array(change.json.text.utf8))
        try catchUp()
    }

    /// Makes the postponed changes, in order, unless the library is busy. Returns whether none is left.
    @discardableResult
    package func catchUp() throws -> Bool {
        guard try !pendingFiles().isEmpty else { return true }
        let lock: Descriptor = try Descriptor(folder.pending, flags: 0)
        defer { lock.close() }
        guard canBeChanged, lock.lockIfFree() else { return false }
        return try pendingFiles().allSatisfy(takeIn)
    }

    /// As `state`, counting a change that is still postponed.
    package func latestState(_ key: String) throws -> String? {
        for change in try postponedChanges().reversed() {
            if case .state(key, let value) = change { return value }
        }
        return try state(key)
    }

    /// Oldest first.
    func postponedChanges() throws -> [PostponedChange] { try pendingFiles().compactMap(PostponedChange.init) }

    private static func number(of file: Path) -> Int? { Int(file.name.prefix { $0 != "-" }) }

    private func pendingFiles() throws -> [Path] {
        guard folder.pending.isFolder else { return [] }
        return try folder.pending.children().compactMap { file in Self.number(of: file).map { ($0, file) } }
            .sorted { $0.0 < $1.0 }.map(\.1)
    }

    /// Returns whether the library was free.
    private func takeIn(pending file: Path) throws -> Bool {
        guard let change = PostponedChange(file: file) else {
            try file.remove()
            throw Failure(
                .file, "save a heard song, a place, a favourite or the volume",
                because: "\(file), where it waited, could not be read",
                remedy: "That file has been removed, and nothing else is affected.")
        }
        guard try writeIfFree({ try make(change) }) else { return false }
        try file.remove()
        return true
    }

    private func make(_ change: PostponedChange) throws {
        switch change {
        case .favourite(let isFavourite, let item): _ = try setFavourite(isFavourite, [item])
        case .state(let key, let value): try setState(key, to: value)
        case .heard(let song): try record(song)
        case .place(let place, let isVisit, let time):
            try store(place, isVisit: isVisit, at: time)
            if !isVisit { try noteOpening(of: place.book) }
        case .synced(let kept, let place): try store(kept, movingTo: place)
        }
    }
}
