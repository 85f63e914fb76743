import LibraryStore
import Model
import Support
import TestSupport

/// A library with every kind of data in it.
package func fullLibrary() throws -> ShelfProgram {
    let shelf = try ShelfProgram.withSampleData()
    let script = """
        add book --title "=Twin" --author "Vell, Ana" --tag @risk
        add book --title Other --author "Vell, Ana"
        edit 25 --title "=Twin"
        add song --title ../../escape --artist /etc --lyrics "+1 la"
        fav 1 7 19
        remove 2
        read tide 3
        mark low water
        highlight tide --text "fifty minutes later" --note "Why fifty?" --colour blue
        read ferry 2
        """
    try required(shelf.run(input: script).status == 0)
    let library = try Library(LibraryFolder(shelf.library))
    let video = Video(
        url: "https://video.example/1", channel: "Stage", description: "One\ntwo",
        published: Timestamp(seconds: 1_600_000_000))
    _ = try library.save([
        Draft(Item(title: "Last Set", content: .video(video)), origin: Origin(source: "youtube", key: "1"))
    ])
    for title in ["First", "Second"] { try library.record(HeardSong(artist: "Ana", title: title, station: "Night")) }
    return shelf
}
