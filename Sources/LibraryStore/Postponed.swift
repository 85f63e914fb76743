import Database
import Model
import Support

/// A small change that nobody should wait for while another process writes to the library.
package enum PostponedChange: Sendable {
    case opinion(Opinion, item: Int)
    case state(key: String, value: String)
    case heard(HeardSong)
    case place(Place, isVisit: Bool, time: Timestamp)
    case synced(KeptRecord, place: Place?)

    fileprivate var json: JSON {
        switch self {
        case .opinion(let opinion, let item): opinion.json.adding(["item": JSON(item)])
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
        } else if let opinion = Opinion(json: json), let item = json["item"].int {
            self = .opinion(opinion, item: item)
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
    /// So many are taken in by one transaction, since waiting for the disk is most of the cost of each.
    private static let mostTakenInAtOnce: Int = 100

    /// Makes the change now if the library is free, and otherwise leaves it for `catchUp`. Returns whether it is made.
    @discardableResult
    package func changeWhenFree(_ change: PostponedChange) throws -> Bool {
        try writeIfNothingWaits { try make(change) } || postpone(change)
    }

    /// As `writeIfFree`, unless that would overtake a postponed change.
    func writeIfNothingWaits(_ body: () throws -> Void) throws -> Bool {
        try pendingFiles().isEmpty && writeIfFree(body)
    }

    /// Returns whether it could be made at once after all.
    func postpone(_ change: PostponedChange) throws -> Bool {
        try checkIsWritable()
        try folder.pending.createFolder()
        let number: Int = min(try pendingFiles().last.flatMap(Self.number) ?? 0, .max - 1) + 1
        let file: Path = folder.pending.appending("\(number)-\(String.randomHex(bytes: 4)).json")
        let bytes: [UInt8] = Array(change.json.text.utf8)
        // The user has been told that an opinion is kept. A page is turned too often to wait for the disk.
        if case .opinion = change { try file.writeAtomically(bytes) } else { try file.replaceQuickly(with: bytes) }
        return try catchUp(waiting: false) || !file.exists
    }

    /// Makes the postponed changes, in order, unless the library is busy. Returns whether none is left.
    /// - Parameter waiting: Whether to outwait a short write.
    @discardableResult
    package func catchUp(waiting: Bool = true) throws -> Bool {
        guard try !pendingFiles().isEmpty else { return true }
        let lock: Descriptor = try Descriptor(folder.pending, flags: 0)
        defer { lock.close() }
        guard canBeChanged, lock.lockIfFree() else { return false }
        // They are no part of the command that happens to take them in.
        let commandsStep: JoinedStep? = joinedStep
        joinedStep = nil
        defer { joinedStep = commandsStep }
        var rest: ArraySlice<Path> = try pendingFiles()[...]
        while !rest.isEmpty {
            guard let count = try takeIn(rest.prefix(Self.mostTakenInAtOnce), waiting: waiting) else { return false }
            rest = rest.dropFirst(count)
        }
        return true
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

    /// Up to the first that cannot be read. Returns how many those were, or nil if the library was busy.
    private func takeIn(_ files: ArraySlice<Path>, waiting: Bool) throws -> Int? {
        var count: Int = 0
        let wasFree: Bool = try writeIfFree(waiting: waiting) {
            while let file = files.dropFirst(count).first, let change = PostponedChange(file: file) {
                try make(change)
                count += 1
            }
        }
        guard wasFree else { return nil }
        for file in files.prefix(count) { try file.remove() }
        guard count == 0, let unreadable = files.first else { return count }
        try unreadable.remove()
        throw Failure(
            .file, "save a heard song, a place, the volume or a change from the web page",
            because: "\(unreadable), where it waited, could not be read",
            remedy: "That file has been removed, and nothing else is affected.")
    }

    private func make(_ change: PostponedChange) throws {
        switch change {
        case .opinion(let opinion, let item): try store(postponed: opinion, of: item)
        case .state(let key, let value): try setState(key, to: value)
        case .heard(let song): try record(song)
        case .place(let place, let isVisit, let time):
            try store(place, isVisit: isVisit, at: time)
            if !isVisit { try noteOpening(of: place.book) }
        case .synced(let kept, let place): try store(kept, movingTo: place)
        }
    }
}
