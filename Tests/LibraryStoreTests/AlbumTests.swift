import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

struct AlbumTests {
    private let scratch: Scratch
    private let library: Library

    init() throws {
        scratch = try Scratch()
        library = try Library(LibraryFolder(scratch.path.appending("library")))
    }

    /// Each row is a folder, an artist, a title and details.
    private func add(_ rows: [(String, String, String, [String: String])]) throws -> [Int] {
        var ids: [Int?] = []
        try library.takeIn(as: "import") { transaction in
            for (folder, artist, title, details) in rows {
                let audio = ItemFile(path: Path("/music/\(folder)/\(title).mp3"), duration: 61.5)
                let item = Item(title: title, content: .song(Song(artist: artist, audio: audio)), details: details)
                ids.append(try transaction.keep(Draft(item), from: "list"))
            }
        }
        return ids.compactMap(\.self)
    }

    @Test func songsPlayByAlbumArtistAlbumDiscTrackAndTitle() throws {
        let ids: [Int] = try add([
            ("z", "Zither Club", "Last", ["album": "Attic", "track": "1"]),
            ("l", "The Lanterns", "Loose", [:]),
            ("l", "The Lanterns", "Second Disc", ["album": "Low Water", "disc": "2", "track": "1"]),
            ("l", "The Lanterns", "Ten", ["album": "Low Water", "track": "10"]),
            ("l", "A Guest", "Two", ["album": "Low Water", "track": "2/12", "album_artist": "The Lanterns"]),
            ("e", "The Lanterns", "B Side", ["album": "Ebb"]), ("e", "The Lanterns", "Aside", ["album": "Ebb"]),
        ])
        #expect(
            try library.items(library.playingOrder(of: ids)).map(\.title)
                == ["Aside", "B Side", "Two", "Ten", "Second Disc", "Loose", "Last"])
        #expect(try library.playingOrder(of: [ids[0], ids[3], 999]) == [ids[3], ids[0]])
        #expect(try library.item(ids[0])?.song?.duration == 61.5)
    }

    @Test func aCompilationIsOneAlbumAndNamesakesAreTwo() throws {
        _ = try add([
            ("mix/CD1", "Ada Reed", "One", ["album": "Harbour Mix", "track": "1", "year": "1999"]),
            ("mix/CD2", "Bo Marsh", "Two", ["album": "Harbour Mix", "track": "1", "disc": "2", "year": "2004"]),
            ("all", "Ada Reed", "Hit", ["album": "Hits", "track": "1"]),
            ("all", "Bo Marsh", "Miss", ["album": "Hits", "track": "1"]),
        ])
        let albums: [Album] = try library.albums(matching: Query())
        #expect(
            albums.map { "\($0.artist): \($0.name), \($0.songs.count)" }
                == ["Ada Reed: Hits, 1", "Bo Marsh: Hits, 1", "Various Artists: Harbour Mix, 2"])
        #expect(albums.last?.year == 2004)
    }
}
