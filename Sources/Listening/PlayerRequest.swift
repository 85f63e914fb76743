import Model
import Support

/// What a command asks of the process that plays. It travels as one line of JSON.
package enum PlayerRequest: Equatable, Sendable {
    case play(PlayableSource)
    case pause, resume, stop, now
    case volume(Int)
    /// A newer address for the station of that name.
    case offer(String, station: String)
    /// These two carry a request that only `Rooms` understands.
    case openRoom(JSON)
    case room(JSON)

    /// Whether it is worth starting a player for.
    var starts: Bool {
        switch self {
        case .play, .openRoom: true
        default: false
        }
    }

    var json: JSON {
        let body: JSON =
            switch self {
            case .play(let source): ["do": "play", "programme": source.json]
            case .openRoom(let request): ["do": "open-room", "request": request]
            case .room(let request): ["do": "room", "request": request]
            case .pause: ["do": "pause"]
            case .resume: ["do": "resume"]
            case .stop: ["do": "stop"]
            case .now: ["do": "now"]
            case .volume(let volume): ["do": "volume", "volume": JSON(volume)]
            case .offer(let address, let station): ["do": "offer", "address": JSON(address), "station": JSON(station)]
            }
        return body.adding(["starts": JSON(starts)])
    }

    init?(json: JSON) {
        switch json["do"].string {
        case "play":
            guard let source = PlayableSource(json: json["programme"]) else { return nil }
            self = .play(source)
        case "open-room": self = .openRoom(json["request"])
        case "room": self = .room(json["request"])
        case "pause": self = .pause
        case "resume": self = .resume
        case "stop": self = .stop
        case "now": self = .now
        case "volume": self = .volume((json["volume"].int ?? 100).clamped(to: 0...100))
        case "offer": self = .offer(json["address"].string ?? "", station: json["station"].string ?? "")
        default: return nil
        }
    }
}

extension Failure {
    package static let notInRoom: Failure = Failure(
        .notFound, Failure.unnamedAction, because: "you are not in a room",
        remedy: "`dj start NAME` opens one, and `join` enters one.")

    package static func nothingPlaying(_ action: String) -> Failure {
        Failure(.notFound, action, because: "nothing is playing", remedy: "Start something with `play`.")
    }

    var json: JSON {
        ["kind": JSON(kind.rawValue), "action": JSON(action), "reason": JSON(reason), "remedy": JSON(remedy)]
    }

    init?(json: JSON) {
        guard let kind = json["kind"].string.flatMap(Kind.init) else { return nil }
        self.init(
            kind, json["action"].string ?? "", because: json["reason"].string ?? "", remedy: json["remedy"].string ?? ""
        )
    }
}
