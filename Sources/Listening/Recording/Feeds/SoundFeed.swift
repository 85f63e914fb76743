import Support
import Synchronization

/// A station's sound, for as long as one connection of the player's lasts. Nothing here waits.
protocol SoundFeed: AnyObject {
    /// What has come since the last call.
    func take(from playback: PlaybackSession) throws(Failure) -> [SoundChunk]
    /// The last of it.
    /// - Parameter hasPlayedOut: The stream came to an end, and was not stopped.
    func close(hasPlayedOut: Bool) -> [SoundChunk]
}

/// Bytes on their way from the thread that receives them to the player's.
final class Inbox: Sendable {
    private let bytes: Mutex<[UInt8]> = Mutex([])

    var count: Int { bytes.withLock { $0.count } }

    func add(_ more: [UInt8]) { bytes.withLock { $0 += more } }

    func take() -> [UInt8] { bytes.withLock { exchange(&$0, with: []) } }
}
