import Support

/// A room, as the player's thread sees it. While there is one, it decides what the playback plays.
package protocol RoomSession: AnyObject {
    /// Opens one from the request that asked for it.
    typealias Opener =
        @Sendable (_ request: JSON, _ playback: PlaybackSession, _ announce: @escaping (String) -> Void) throws ->
        any RoomSession

    /// Nil while it is out of reach.
    var status: RoomStatus? { get }
    /// Nil while it goes on; then whether it ended well.
    var outcome: Bool? { get }
    /// To wait on, by its number.
    var socket: Int32? { get }
    /// How long the thread may sleep before `tick` is due.
    var pollTimeout: Double { get }

    func tick(_ events: [PlaybackSession.Event])
    /// It gets every request that would change what is playing, and refuses those that make no sense in a room.
    func perform(_ request: PlayerRequest) throws
    func close()
}

package struct RoomStatus: Equatable, Sendable {
    package let name: String
    /// Without the DJ.
    package let listeners: Int
    package let up: Int
    package let down: Int
    /// What else the room's commands need, in a form of their own.
    package let details: JSON

    package init(name: String, listeners: Int, up: Int, down: Int, details: JSON = .null) {
        self.name = name
        self.listeners = listeners
        self.up = up
        self.down = down
        self.details = details
    }

    init?(json: JSON, details: JSON) {
        guard let name = json["name"].string else { return nil }
        self.init(
            name: name, listeners: json["listeners"].int ?? 0, up: json["up"].int ?? 0, down: json["down"].int ?? 0,
            details: details)
    }

    package var json: JSON { ["name": JSON(name), "listeners": JSON(listeners), "up": JSON(up), "down": JSON(down)] }
}
