import LibraryStore
import Model

package struct FetchResult {
    package let items: [Item]
    package let fileCount: Int
    package let indexedPageCount: Int
    /// One for each song among the items, album by album.
    package let songs: [FetchedSong]
    package let problems: [Problem]
    /// Whether the downloads or the look-ups were stopped.
    package let wasInterrupted: Bool
    package let isComplete: Bool
}

/// What came of looking for one song's lyrics.
package struct FetchedSong {
    package enum State: String {
        case found, instrumental, unknown, doubtful, skipped, failed
        /// It has lyrics already.
        case present
        case notAsked = "not-asked"
    }

    package let song: Item
    package var state: State
    /// Whether the lyrics that were found have timing.
    package var isTimed: Bool = false
    /// Whether the answer is that of an earlier run.
    package var isRemembered: Bool = false
    /// Why it is doubtful, or was skipped.
    package var reason: String?
}

extension FetchedSong {
    init(song: Item, answer: LyricsAnswer, isRemembered: Bool) {
        let state: State =
            switch answer.kind {
            case .instrumental: .instrumental
            case .unknown: .unknown
            case .doubtful: .doubtful
            }
        self.init(song: song, state: state, isRemembered: isRemembered, reason: answer.reason)
    }
}
