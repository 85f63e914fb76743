import Listening
import Model
import Support
import TextTools

/// What the room commands ask of the process that plays.
package enum RoomRequest: Equatable, Sendable {
    /// With no broker, a private one is started.
    case start(name: String, broker: BrokerAddress?, isOpenToNetwork: Bool, nickname: String)
    case join(BrokerAddress, nickname: String)
    case add([QueuedTrack])
    case remove(ids: [Int])
    case seek(seconds: Double, isRelative: Bool)
    case vote(isUp: Bool)
    case queue, next, back, close, leave

    /// Opens the room that a request asks for.
    package static func opener(in folder: LibraryFolder) -> RoomSession.Opener {
        { json, playback, announce in
            switch RoomRequest(json: json) {
            case .start(let name, let broker, let isOpenToNetwork, let nickname):
                let venue: DJ.Venue =
                    try broker.map(DJ.Venue.shared)
                    ?? .own(PrivateBroker(in: folder.path.appending("run/broker"), isOpenToNetwork: isOpenToNetwork))
                return try DJ(name: name, nickname: nickname, venue: venue, playback: playback, announce: announce)
            case .join(let address, let nickname):
                return try Listener(
                    address, nickname: nickname, cache: TrackCache(in: folder.cache.appending("tracks")),
                    playback: playback,
                    announce: announce)
            default: throw Failure.notInRoom
            }
        }
    }

    /// The name as a room has it.
    package static func checked(name: String) throws(Failure) -> String {
        guard let tidy = name.singleLine.nonEmpty, tidy.unicodeScalars.count <= Wire.nameLimit else {
            throw Failure(
                .usage, "use that room name", because: "it is empty or too long",
                remedy: "Give 1 to \(Wire.nameLimit) characters.")
        }
        return tidy
    }

    package var forPlayer: PlayerRequest {
        switch self {
        case .start, .join: .openRoom(json)
        default: .room(json)
        }
    }

    private var json: JSON {
        switch self {
        case .start(let name, let broker, let isOpen, let nickname):
            [
                "do": "start", "name": JSON(name), "broker": JSON(broker?.text), "lan": JSON(isOpen),
                "nickname": JSON(nickname),
            ]
        case .join(let address, let nickname): ["do": "join", "broker": JSON(address.text), "nickname": JSON(nickname)]
        case .add(let tracks): ["do": "add", "tracks": .array(tracks.map(\.json))]
        case .remove(let ids): ["do": "remove", "ids": .array(ids.map { JSON($0) })]
        case .seek(let seconds, let isRelative): ["do": "seek", "seconds": JSON(seconds), "relative": JSON(isRelative)]
        case .vote(let isUp): ["do": "vote", "up": JSON(isUp)]
        case .queue, .next, .back, .close, .leave: ["do": JSON(Self.plain.first { $0.value == self }?.key)]
        }
    }

    private static let plain: [String: RoomRequest] = [
        "queue": .queue, "next": .next, "back": .back, "close": .close, "leave": .leave,
    ]

    init?(json: JSON) {
        let broker = json["broker"].string.flatMap(BrokerAddress.init)
        let nickname = json["nickname"].string ?? ""
        let request: RoomRequest? =
            switch json["do"].string ?? "" {
            case "start":
                .start(
                    name: json["name"].string ?? "", broker: broker, isOpenToNetwork: json["lan"].bool == true,
                    nickname: nickname)
            case "join": broker.map { .join($0, nickname: nickname) }
            case "add": .add((json["tracks"].array ?? []).compactMap { QueuedTrack(json: $0) })
            case "remove": .remove(ids: (json["ids"].array ?? []).compactMap(\.int))
            case "seek": .seek(seconds: json["seconds"].double ?? 0, isRelative: json["relative"].bool == true)
            case "vote": .vote(isUp: json["up"].bool == true)
            case let name: Self.plain[name]
            }
        guard let request else { return nil }
        self = request
    }
}

extension RoomRequest {
    package static func checkQueueSize(_ count: Int) throws(Failure) {
        guard count > DJ.mostTracks else { return }
        throw Failure(
            .limit, "queue them", because: "a queue holds at most \(DJ.mostTracks.grouped) tracks", remedy: "Add fewer."
        )
    }
}
