import Model
import Support
import TextTools

/// What a command asks of the process that plays. It travels as one line of JSON.
package enum PlayerRequest: Equatable, Sendable {
    case play(PlayableSource)
    case pause, resume, stop, now
    /// Pauses or resumes.
    case toggle
    case seek(seconds: Double, isRelative: Bool)
    /// Nil switches the timer off.
    case sleep(seconds: Double?)
    case queue(QueueRequest)
    case record(RecordRequest)
    case volume(Int)
    /// A newer address for the station of that name.
    case offer(String, station: String)
    /// These two carry a request that only `Rooms` understands.
    case openRoom(JSON)
    case room(JSON)

    /// Whether it is worth starting the player's thread for, which alone changes the saved queue.
    func starts(with queue: @autoclosure () -> QueueStatus) -> Bool {
        switch self {
        case .queue(.list), .queue(.skip), .queue(.back): false
        case .play, .openRoom, .queue: true
        case .resume, .toggle, .stop: queue().position != nil
        default: false
        }
    }

    var needsMPV: Bool {
        switch self {
        case .play, .openRoom, .resume, .toggle, .queue(.play), .queue(.jump): true
        default: false
        }
    }

    var json: JSON {
        switch self {
        case .play(let source): ["do": "play", "programme": source.json]
        case .openRoom(let request): ["do": "open-room", "request": request]
        case .room(let request): ["do": "room", "request": request]
        case .pause: ["do": "pause"]
        case .resume: ["do": "resume"]
        case .stop: ["do": "stop"]
        case .now: ["do": "now"]
        case .toggle: ["do": "toggle"]
        case .seek(let seconds, let isRelative): ["do": "seek", "seconds": JSON(seconds), "relative": JSON(isRelative)]
        case .sleep(let seconds): ["do": "sleep", "seconds": JSON(seconds)]
        case .queue(let request): ["do": "queue", "request": request.json]
        case .record(let request): ["do": "record", "request": request.json]
        case .volume(let volume): ["do": "volume", "volume": JSON(volume)]
        case .offer(let address, let station): ["do": "offer", "address": JSON(address), "station": JSON(station)]
        }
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
        case "toggle": self = .toggle
        case "seek": self = .seek(seconds: json["seconds"].double ?? 0, isRelative: json["relative"].bool == true)
        case "sleep": self = .sleep(seconds: json["seconds"].double)
        case "queue":
            guard let request = QueueRequest(json: json["request"]) else { return nil }
            self = .queue(request)
        case "record": self = .record(RecordRequest(json: json["request"]))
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

    static func nothingPlaying(_ action: String, queue: QueueStatus) -> Failure {
        guard queue.count > 0 else { return nothingPlaying(action) }
        let remedy: String =
            queue.position == nil
            ? "`queue` lists the \(queue.count.counted("song")) in the queue, and `play @1` then starts it again."
            : "`resume` goes on with the queue."
        return Failure(.notFound, action, because: "nothing is playing", remedy: remedy)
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
