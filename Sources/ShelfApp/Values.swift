import Exporting
import Formats
import LibraryStore
import Listening
import Maintenance
import Reading
import Rooms
import Search
import Services

// The types of lower modules that use cases take and return, so that a front end imports none of those modules.

package typealias ExportFormat = Exporter.Format
package typealias ExportReport = Exporter.Report
package typealias Snapshot = Backups.Snapshot
package typealias Finding = Doctor.Finding
package typealias DuplicateGroup = Maintenance.DuplicateGroup
package typealias MergedItems = LibraryStore.MergedItems
package typealias RecognitionReport = Recogniser.Report
package typealias SearchHit = Searcher.Hit
package typealias BookMatches = Search.BookMatches
package typealias SearchOrder = Searcher.Order
package typealias SearchCorrection = Searcher.Correction
package typealias OpenBook = Reading.OpenBook
package typealias NowPlaying = Listening.NowPlaying
package typealias PlayableSource = Listening.PlayableSource
package typealias QueueEntry = Listening.QueueEntry
package typealias QueueStatus = Listening.QueueStatus
package typealias RepeatMode = Listening.RepeatMode
package typealias SongName = Listening.SongName
package typealias FoundLyrics = Listening.FoundLyrics
package typealias LyricsAnswer = LibraryStore.LyricsAnswer
package typealias StoreTrack = Services.Track

/// Figures that help texts quote.
package enum Limits {
    package static let undoDepth: Int = Library.undoDepth
    package static let sharedTrackSize: String = "\(Wire.trackLimit)"
}
