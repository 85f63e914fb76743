import Support
import TestSupport

/// A served library of an album of three tracks, a single, and a song that has only words.
struct ServedMusic {
    static let timedWords =
        "[00:00.50]Où 𝄞 the harbour sleeps\n[00:20.00]Lanterns on the water\n[00:40.00]<b>Home</b> by morning\n"

    let served: Served
    private let ids: [String: Int]

    /// - Parameter opening: The seconds of the album's first track. The others last two minutes.
    init(opening: Int = 120) throws {
        let shelf = try ShelfProgram()
        for (place, title) in ["Salt Road", "Ebb", "Mooring"].enumerated() {
            let track = TestTrack(
                title, by: "The Paper Lanterns", on: "Low Water", track: place + 1, seconds: place == 0 ? opening : 120,
                seed: UInt8(place))
            try shelf.scratch.write("music/\(title).wav", bytes: track.wav)
        }
        try shelf.scratch.write("music/Ebb.lrc", Self.timedWords)
        try shelf.scratch.write("music/Zephyr.mp3", bytes: TestTrack("Zephyr", by: "Ana Vell", seconds: 60).mp3)
        try shelf.scratch.write("words/Ana Vell - The Net.lrc", "[ti:The Net]\n[ar:Ana Vell]\n[00:01.00]Knot by knot\n")
        try shelf.json("import", shelf.scratch["music"].text, shelf.scratch["words"].text)
        let songs = try shelf.json("songs")["sections"].list.flatMap { $0["items"].list }
        ids = Dictionary(songs.map { ($0["title"].string ?? "", $0["id"].int ?? 0) }) { first, _ in first }
        served = try Served(shelf)
    }

    var shelf: ShelfProgram { served.shelf }

    subscript(title: String) -> Int { ids[title] ?? 0 }

    func get(_ path: String) throws -> JSON { try served.ask("GET /api/" + path).json }

    @discardableResult
    func order(_ name: String, _ body: JSON = [:]) throws -> Answer {
        try served.ask("POST /api/player/" + name, json: body)
    }

    func addStation(_ title: String, at url: String, tags: [String] = []) throws -> Int {
        let playlist = try shelf.scratch.write("\(title).m3u", "#EXTM3U\n#EXTINF:-1,\(title)\n\(url)\n")
        try shelf.json("import", playlist.text)
        let stations = try shelf.json("stations")["sections"].list.flatMap { $0["items"].list }
        let id = stations.first { $0["title"].string == title }?["id"].int ?? 0
        if !tags.isEmpty { try shelf.json("edit", String(id), "--tag", tags.joined(separator: ",")) }
        return id
    }

    /// Ten for each letter of the alphabet, such as `QQ song 7`.
    func addAlphabet() throws {
        for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
            for number in 0..<10 {
                let title = "\(letter)\(letter) song \(number)"
                try shelf.scratch.write("many/\(title).lrc", "[ti:\(title)]\n[ar:Nobody]\n[00:01.00]\(title)\n")
            }
        }
        try shelf.json("import", shelf.scratch["many"].text)
    }
}
