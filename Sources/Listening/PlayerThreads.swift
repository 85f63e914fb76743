import Support
import Synchronization

/// The threads that a process runs for its player. Several controls may share them, each on a thread of its own.
package final class PlayerThreads: Sendable {
    private let heldHost: Mutex<PlayerHost?> = Mutex(nil)
    private let errand: Mutex<BackgroundThread?> = Mutex(nil)

    package init() {}

    deinit { shutDown() }

    var host: PlayerHost? {
        get { heldHost.withLock { $0 } }
        // The one before is handed out of the lock, since letting it go waits for its thread.
        set { _ = heldHost.withLock { exchange(&$0, with: newValue) } }
    }

    /// Stops the sound, if it is this process's.
    package func shutDown() {
        host = nil
        replaceErrand(with: nil)
    }

    /// Waits for the one before.
    func replaceErrand(with new: BackgroundThread?) { errand.withLock { exchange(&$0, with: new) }?.join() }
}
