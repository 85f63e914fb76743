import Support
import TextTools

/// What the queue's commands ask of the process that plays. Songs go by their ids.
package enum QueueRequest: Equatable, Sendable {
    /// - Parameter seconds: How far into the first song it begins.
    case play([Int], isShuffled: Bool, seconds: Double)
    case add([Int], isNext: Bool)
    case remove([QueueEntry])
    case jump(QueueEntry)
    case shuffle(Bool)
    case repeating(RepeatMode)
    /// By so many songs.
    case skip(Int)
    case back(Int)
    case list, clear

    /// So many still fit into one line of the socket.
    package static let mostSongs: Int = 250_000

    package static func checkSize(_ count: Int) throws(Failure) {
        guard count > mostSongs else { return }
        throw Failure(
            .limit, "queue them", because: "the queue holds at most \(mostSongs.grouped) songs",
            remedy: "Name fewer, or empty it with `queue clear`.")
    }

    var json: JSON {
        switch self {
        case .play(let songs, let isShuffled, let seconds):
            ["do": "play", "songs": songs.packed, "shuffled": JSON(isShuffled), "seconds": JSON(seconds)]
        case .add(let songs, let isNext): ["do": "add", "songs": songs.packed, "next": JSON(isNext)]
        case .remove(let entries): ["do": "remove", "entries": entries.packed]
        case .jump(let entry): ["do": "jump", "entries": [entry].packed]
        case .shuffle(let isShuffled): ["do": "shuffle", "shuffled": JSON(isShuffled)]
        case .repeating(let mode): ["do": "repeat", "mode": JSON(mode.rawValue)]
        case .list: ["do": "list"]
        case .clear: ["do": "clear"]
        case .skip(let count): ["do": "skip", "count": JSON(min(count, Self.mostSongs))]
        case .back(let count): ["do": "back", "count": JSON(min(count, Self.mostSongs))]
        }
    }

    init?(json: JSON) {
        let songs: [Int] = [Int](packed: json["songs"])
        let entries: [QueueEntry] = [QueueEntry](packed: json["entries"])
        let isShuffled: Bool = json["shuffled"].bool == true
        let count: Int = (json["count"].int ?? 1).clamped(to: 1...Self.mostSongs)
        let request: QueueRequest? =
            switch json["do"].string {
            case "play": .play(songs, isShuffled: isShuffled, seconds: json["seconds"].double ?? 0)
            case "add": .add(songs, isNext: json["next"].bool == true)
            case "remove": .remove(entries)
            case "jump": entries.first.map(QueueRequest.jump)
            case "shuffle": .shuffle(isShuffled)
            case "repeat": json["mode"].string.flatMap(RepeatMode.init).map(QueueRequest.repeating)
            case "list": .list
            case "clear": .clear
            case "skip": .skip(count)
            case "back": .back(count)
            default: nil
            }
        guard let request else { return nil }
        self = request
    }
}
