import Support
import TextTools

/// What every message has in common. `docs/rooms.md` describes the protocol.
package enum Wire {
    package static let version: Int = 1
    /// Of a track's parts, which are the largest messages.
    static let chunkSize: Int = 1 << 18
    package static let trackLimit: SizeLimit = SizeLimit(megabytes: 64, subject: "a room's track")
    static let nameLimit: Int = 100
    private static let messageLimit: Int = 1 << 15
    /// No clock or position is larger, so sums of them stay finite.
    private static let seconds: ClosedRange<Double> = -1e12...1e12

    static func encode(_ body: JSON) -> [UInt8] { Array((["v": JSON(version)] as JSON).adding(body).text.utf8) }

    /// Nil for a message that is oversized, malformed or of another version.
    static func decode(_ payload: [UInt8]) -> JSON? {
        guard payload.count <= messageLimit, let json = try? JSON(parsing: payload), json["v"].int == version else {
            return nil
        }
        return json
    }

    static func text(_ json: JSON, limit: Int = 300) -> String? {
        json.string.flatMap { String($0.singleLine.unicodeScalars.prefix(limit)).nonEmpty }
    }
    static func time(_ json: JSON) -> Double? { json.double.flatMap { seconds.contains($0) ? $0 : nil } }
    static func count(_ json: JSON) -> Int? { json.int.flatMap { (0...1 << 40).contains($0) ? $0 : nil } }
}

/// A room's topics. They hold a hash of its name, so that no name can be a wildcard or another room's topic.
package struct Topics: Sendable {
    static let everyState: String = "shelf/rooms/+"

    package let state: String
    private let base: String

    package init(room name: String) {
        let key = Digest.of(name.folded.nonEmpty ?? name).prefix(24)
        state = "shelf/rooms/\(key)"
        base = "shelf/room/\(key)"
    }

    package func presence(of client: String) -> String { "\(base)/listener/\(client)" }
    package func clock(for client: String) -> String { "\(base)/clock/\(client)" }
    package func chunk(of hash: String, _ number: String) -> String { "\(base)/track/\(hash)/\(number)" }
}
