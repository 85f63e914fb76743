import Listening
import Model
import Support
import TextTools

/// A file that travels through the broker.
package struct TrackFile: Hashable, Sendable {
    package let hash: String
    package let size: Int

    init(hash: String, size: Int) {
        self.hash = hash
        self.size = size
    }

    /// The hash becomes a file's name, so it must be nothing but a hash.
    init?(json: JSON) {
        guard let hash = json["hash"].string, Digest.isWellFormed(hash),
            let size = json["size"].int, (1...Wire.trackLimit.bytes).contains(size)
        else { return nil }
        self.init(hash: hash, size: size)
    }

    var json: JSON { ["hash": JSON(hash), "size": JSON(size)] }
    var chunkCount: Int { (size - 1) / Wire.chunkSize + 1 }
}

/// What a room is playing, as listeners are told. It holds no path.
package struct RoomTrack: Equatable, Sendable {
    private static let mostAddresses: Int = 3

    /// Counts up with every track started, so the same track again is a new one.
    package let number: Int
    /// It has no addresses if there is a file.
    package let source: PlayableSource
    package let file: TrackFile?

    init(number: Int, source: PlayableSource, file: TrackFile?) {
        var shared = PlayableSource(
            file == nil ? source.kind : .roomTrack, name: String(source.name.unicodeScalars.prefix(300)),
            addresses: file == nil
                ? Array(source.addresses.filter(Address.isStream).prefix(Self.mostAddresses)) : [],
            song: source.song.flatMap { Self.song($0.json) })
        shared.link = source.link.flatMap { Address.isWeb($0) ? $0.singleLine : nil }
        shared.encoding = source.encoding.map { String($0.singleLine.prefix(40)) }
        shared.referer = source.referer.flatMap { Address.isWeb($0) && $0.utf8.count <= 500 ? $0.singleLine : nil }
        self.number = number
        self.source = shared
        self.file = file
    }

    init?(json: JSON) {
        guard let number = Wire.count(json["number"]), let source = PlayableSource(json: json) else { return nil }
        self.init(number: number, source: source, file: TrackFile(json: json["file"]))
        guard
            file != nil
                || ([.station, .address, .preview].contains(source.kind) && !self.source.addresses.isEmpty)
        else { return nil }
    }

    var json: JSON { source.json.adding(["number": JSON(number), "file": file?.json ?? .null]) }

    private static func song(_ json: JSON) -> SongName? {
        Wire.text(json["title"]).map {
            SongName(
                artist: Wire.text(json["artist"]) ?? "", title: $0, album: Wire.text(json["album"]),
                duration: Wire.time(json["duration"]))
        }
    }
}

/// The one retained message of a room: its entry in the directory, and all that a listener needs to join in.
package struct RoomState: Equatable, Sendable {
    /// Tells this opening of the room from any other with its name.
    package let session: String
    var sequence: Int = 0
    package let name: String
    package let host: String
    /// Its broker ends when its DJ does.
    let isPrivate: Bool
    package var track: RoomTrack?
    /// The next file, to fetch ahead of time.
    var next: TrackFile?
    /// Where the track was at `clock`, by the DJ's steady clock.
    var position: Double = 0
    var clock: Double = 0
    /// False while the DJ has paused, or is still loading.
    var isRunning: Bool = false
    package var isPaused: Bool = false
    package var listeners: Int = 0
    package var up: Int = 0
    package var down: Int = 0
    var isClosed: Bool = false

    init(name: String, host: String, isPrivate: Bool, session: String = .randomHex(bytes: 8)) {
        self.session = session
        self.name = name
        self.host = host
        self.isPrivate = isPrivate
    }

    package init?(payload: [UInt8]) {
        guard let json = Wire.decode(payload), let session = Wire.text(json["session"]),
            let sequence = Wire.count(json["sequence"]),
            let name = Wire.text(json["name"], limit: Wire.nameLimit), let position = Wire.time(json["position"]),
            let clock = Wire.time(json["clock"])
        else { return nil }
        self.init(
            name: name, host: Wire.text(json["dj"], limit: Wire.nameLimit) ?? "",
            isPrivate: json["private"].bool == true, session: session)
        self.sequence = sequence
        self.position = max(0, position)
        self.clock = clock
        track = RoomTrack(json: json["track"])
        next = TrackFile(json: json["next"])
        guard track != nil || json["track"] == .null else { return nil }
        isRunning = json["running"].bool == true
        isPaused = json["paused"].bool == true
        isClosed = json["closed"].bool == true
        listeners = Wire.count(json["listeners"]) ?? 0
        up = Wire.count(json["up"]) ?? 0
        down = Wire.count(json["down"]) ?? 0
    }

    package var payload: [UInt8] {
        Wire.encode([
            "session": JSON(session), "sequence": JSON(sequence), "name": JSON(name), "dj": JSON(host),
            "private": JSON(isPrivate),
            "track": track?.json ?? .null, "next": next?.json ?? .null, "position": JSON(position),
            "clock": JSON(clock),
            "running": JSON(isRunning), "paused": JSON(isPaused), "listeners": JSON(listeners), "up": JSON(up),
            "down": JSON(down),
            "closed": JSON(isClosed),
        ])
    }

    /// Where the track is when the DJ's clock says `time`.
    func position(at time: Double) -> Double { isRunning ? max(0, position + time - clock) : position }

    func status(details: JSON) -> RoomStatus {
        RoomStatus(name: name, listeners: listeners, up: up, down: down, details: details)
    }
}

/// All that a listener ever sends, again and again: that it is there, its vote, what it lacks, and a clock request.
package struct Presence: Equatable, Sendable {
    package struct Vote: Equatable, Sendable {
        let track: Int
        let isUp: Bool
    }

    package struct Want: Equatable, Sendable {
        let hash: String
        let firstChunk: Int
    }

    let nickname: String
    /// By the listener's steady clock.
    let sent: Double
    var vote: Vote?
    var wants: [Want] = []

    init(nickname: String, sent: Double, vote: Vote?, wants: [Want]) {
        self.nickname = nickname
        self.sent = sent
        self.vote = vote
        self.wants = wants
    }

    package init?(payload: [UInt8]) {
        guard let json = Wire.decode(payload), let sent = Wire.time(json["sent"]) else { return nil }
        nickname = Wire.text(json["nickname"], limit: 40) ?? "Someone"
        self.sent = sent
        if let track = Wire.count(json["vote"]["track"]), let isUp = json["vote"]["up"].bool {
            vote = Vote(track: track, isUp: isUp)
        }
        wants = (json["wants"].array ?? []).prefix(2).compactMap { want in
            Wire.text(want["hash"]).map { Want(hash: $0, firstChunk: Wire.count(want["from"]) ?? 0) }
        }
    }

    package var payload: [UInt8] {
        Wire.encode([
            "nickname": JSON(nickname), "sent": JSON(sent),
            "vote": vote.map { ["track": JSON($0.track), "up": JSON($0.isUp)] } ?? .null,
            "wants": .array(wants.map { ["hash": JSON($0.hash), "from": JSON($0.firstChunk)] }),
        ])
    }
}
