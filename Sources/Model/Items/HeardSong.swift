import Support
import TextTools

/// A song that a station announced.
package struct HeardSong: Equatable, Sendable {
    /// Empty if the station did not say.
    package let artist: String
    package let title: String
    package let station: String
    package let time: Timestamp

    package init(artist: String, title: String, station: String, time: Timestamp = .now) {
        func tidy(_ text: String) -> String { String(text.singleLine.prefix(Item.nameLimit)) }
        self.artist = tidy(artist)
        self.title = tidy(title)
        self.station = tidy(station)
        self.time = time
    }

    package var json: JSON {
        ["artist": JSON(artist.nonEmpty), "title": JSON(title), "station": JSON(station), "time": JSON(time.iso8601)]
    }

    package var key: String { artist.folded + "\n" + title.folded }
}
