import Support

/// A playlist of audio files.
package struct TrackList: Equatable, Sendable {
    package struct Entry: Equatable, Sendable {
        package var path: Path
        package let line: Int

        package init(path: Path, line: Int) {
            self.path = path
            self.line = line
        }
    }

    package let name: String
    package var entries: [Entry]

    package init(name: String, entries: [Entry]) {
        self.name = name
        self.entries = entries
    }
}
