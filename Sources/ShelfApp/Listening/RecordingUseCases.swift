import LibraryStore
import Listening
import Model
import Support

/// The answer to a request about recording.
package struct RecordingReport {
    /// Nil if nothing is being recorded, and nothing has just been.
    package let status: RecordingStatus?
    package let station: String
    /// Whether the files land in a watched folder.
    package let isWatched: Bool
}

extension PlayingUseCases {
    /// Records the station that is playing. If that is being done already, it only gives the files so far.
    package func record(into folder: Path?) throws -> RecordingReport {
        let usual: Path = Path.home.appending("Music/Recordings")
        return try report(.start(folder: (folder ?? usual).absolute, isChosen: folder != nil))
    }

    package func stopRecording() throws -> RecordingReport { try report(.stop) }

    private func report(_ request: RecordRequest) throws -> RecordingReport {
        let now: NowPlaying = try session.player.send(.record(request))
        let folder: Path? = now.recording?.folder.resolved
        let isWatched: Bool = try session.library.watchedFolders().compactMap(\.path.resolved).contains { watched in
            // Watching passes over hidden folders.
            folder == watched || folder?.relative(to: watched).map { !("/" + $0.text).contains("/.") } == true
        }
        return RecordingReport(
            status: now.recording, station: now.station ?? now.source?.name ?? "", isWatched: isWatched)
    }
}
