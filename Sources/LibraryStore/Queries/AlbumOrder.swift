import Database
import Model
import Support
import TextTools

/// Sorts songs into albums. Each detail is read in one pass over its index, so 100,000 songs take a few queries.
struct AlbumOrder {
    struct Group {
        let artist: String
        /// False for an artist's songs that are on no album.
        let isAlbum: Bool
        let ids: [Int]
    }

    private struct Song {
        let id: Int
        let isWanted: Bool
        /// A position in `albums`.
        var album: Int?
        /// With the next, a position in `artists`.
        var artist: Int = 0
        var albumArtist: Int?
        var disc: Double = 1
        var track: Double = .infinity
    }

    private let library: Library
    /// In the order of their titles.
    private var songs: [Song] = []
    private var positions: IDMap = IDMap([])
    private var albums: [NaturalKey] = []
    private var artists: [(name: String, order: NaturalKey)] = []
    private var artistsByKey: [String: Int] = [:]
    /// The paths of the tracks that are on an album but have no number, by their positions in `songs`.
    private var files: [Int: NaturalKey] = [:]
    /// Limits a statement to `songs`, where they are few.
    private var among: SQL = ""

    init(of ids: [Int], in library: Library) throws {
        self.library = library
        _ = artist(named: "")
        try loadSongs(ids)
        try loadDetails()
        try loadArtists()
        try settleAlbumArtists()
    }

    /// In playing order. None is empty.
    var groups: [Group] {
        let artistRanks: [Int] = Self.ranks(of: artists.map(\.order))
        let albumRanks: [Int] = Self.ranks(of: albums)
        var members: [Int: [Int]] = [:]
        for (position, song) in songs.enumerated() where song.isWanted {
            let album: Int = song.album.map { albumRanks[$0] } ?? albums.count
            let artist: Int = song.album == nil ? song.artist : song.albumArtist ?? song.artist
            members[artistRanks[artist] * (albums.count + 1) + album, default: []].append(position)
        }
        return members.sorted { $0.key < $1.key }.map { _, members in
            let first: Song = songs[members[0]]
            let sorted: [Int] = first.album == nil ? members : members.sorted(by: precedes)
            return Group(
                artist: artists[first.albumArtist ?? first.artist].name, isAlbum: first.album != nil,
                ids: sorted.map { songs[$0].id })
        }
    }

    /// By disc and track, then by file, and then by title.
    private func precedes(_ one: Int, _ other: Int) -> Bool {
        let (left, right) = ((songs[one].disc, songs[one].track), (songs[other].disc, songs[other].track))
        guard left == right else { return left < right }
        switch (files[one], files[other]) {
        case (let first?, let second?): return first == second ? one < other : first < second
        case (nil, nil): return one < other
        case (let first, _): return first != nil
        }
    }

    private static func ranks(of keys: [NaturalKey]) -> [Int] {
        var ranks = [Int](repeating: 0, count: keys.count)
        for (rank, position) in keys.indices.sorted(by: { keys[$0] < keys[$1] }).enumerated() { ranks[position] = rank }
        return ranks
    }

    /// With the other songs of their albums, which show whether those are compilations.
    private mutating func loadSongs(_ ids: [Int]) throws {
        let wanted = IDSet(ids)
        var sql: SQL = "SELECT id FROM item WHERE kind = 'song' ORDER BY sort_key, id"
        if ids.count <= Matches.mostToLookUp {
            sql = """
                SELECT id FROM (
                    SELECT value AS song FROM \(each: ids) UNION SELECT item FROM field WHERE name = 'album' AND key IN (
                        SELECT field.key FROM \(each: ids) AS wanted
                        CROSS JOIN field ON field.item = wanted.value AND name = 'album'))
                CROSS JOIN item ON id = song WHERE kind = 'song' ORDER BY sort_key, id
                """
        }
        songs = try library.database.ints(sql).map { Song(id: $0, isWanted: wanted.contains($0)) }
        positions = IDMap(positionsIn: songs.map(\.id))
        if songs.count <= Matches.mostToLookUp { among = "AND item IN (SELECT value FROM \(each: songs.map(\.id)))" }
    }

    private mutating func loadDetails() throws {
        let (database, among) = (library.database, among)
        func rows(_ name: String) -> SQL {
            "SELECT item, key FROM field WHERE name = \(name) AND key NOT NULL \(among) ORDER BY key"
        }
        var last: [UInt8]?
        try database.forEach(rows("album")) { row in
            guard let position = positions[row.int(0)] else { return }
            if last?.elementsEqual(row.buffer(1)) != true {
                last = row.bytes(1)
                albums.append(NaturalKey(row.buffer(1), isTitle: true))
            }
            songs[position].album = albums.count - 1
        }
        last = nil
        var current: Int = 0
        try database.forEach(rows("album_artist")) { row in
            guard let position = positions[row.int(0)] else { return }
            if last?.elementsEqual(row.buffer(1)) != true {
                last = row.bytes(1)
                current = artist(
                    named: try database.text(
                        "SELECT value FROM field WHERE item = \(row.int(0)) AND name = 'album_artist'") ?? "")
            }
            songs[position].albumArtist = current
        }
        try database.forEach(rows("disc")) {
            if let position = positions[$0.int(0)] { songs[position].disc = $0.double(1) }
        }
        try database.forEach(rows("track")) {
            if let position = positions[$0.int(0)] { songs[position].track = $0.double(1) }
        }
        try loadSides()
        try loadFiles()
    }

    private var unnumbered: [Int] { songs.filter { $0.album != nil && !$0.track.isFinite }.map(\.id).sorted() }

    /// Shelf's own copy is named by its hash, so the file that it came from counts.
    private mutating func loadFiles() throws {
        try library.database.forEach(
            """
            SELECT item, lower(coalesce(CASE WHEN substr(file.path, 1, 1) != '/' THEN (
                SELECT min(origin.key) FROM origin WHERE origin.item = file.item AND +source = \(Origin.audioSource)
            ) END, file.path)) FROM \(each: unnumbered) AS wanted CROSS JOIN file ON file.item = wanted.value
            """
        ) { row in
            if let position = positions[row.int(0)] { files[position] = NaturalKey(row.buffer(1), isTitle: false) }
        }
    }

    /// The tracks of a record are numbered `A1`, `A2`, `B1`, which gives their details no key.
    private mutating func loadSides() throws {
        try library.database.forEach(
            """
            SELECT item, upper(field.value) FROM \(each: unnumbered) AS wanted
            CROSS JOIN field ON field.item = wanted.value AND name = 'track'
            """
        ) { row in
            let text: String = row.text(1)
            guard let side = text.utf8.first, let position = positions[row.int(0)],
                let number = text.count == 1 ? 0 : UInt8(text.dropFirst())
            else { return }
            songs[position].track = Double(side) * 1000 + Double(number)
        }
    }

    private mutating func loadArtists() throws {
        var current: (label: Int, artist: Int) = (0, 0)
        let source: SQL =
            songs.count <= Matches.mostToLookUp ? "item_label CROSS JOIN label" : "label CROSS JOIN item_label"
        try library.database.forEach(
            "SELECT item, label.id, name FROM \(source) ON item_label.label = label.id WHERE role = 'artist' \(among)"
        ) { row in
            guard let position = positions[row.int(0)] else { return }
            if row.int(1) != current.label { current = (row.int(1), artist(named: row.text(2))) }
            songs[position].artist = current.artist
        }
    }

    private mutating func artist(named name: String) -> Int {
        let key: String = name.folded
        if let known = artistsByKey[key] { return known }
        artistsByKey[key] = artists.count
        artists.append((name.singleLine, Array(key.utf8).withUnsafeBytes { NaturalKey($0, isTitle: true) }))
        return artists.count - 1
    }

    /// Tracks that name no album artist are one album if they share its name and a folder, whoever plays them.
    /// Those that are marked as a compilation need no folder in common.
    private mutating func settleAlbumArtists() throws {
        var members = [[Int]](repeating: [], count: albums.count)
        for (position, song) in songs.enumerated() { if let album = song.album { members[album].append(position) } }
        for album in members where album.contains(where: { songs[$0].albumArtist == nil }) {
            guard Set(album.map { songs[$0].albumArtist ?? songs[$0].artist }).count > 1 else { continue }
            var folders: [Path: [Int]] = [:]
            try library.database.forEach(
                """
                SELECT wanted.key, file.path, EXISTS (SELECT 1 FROM field WHERE item = file.item AND name = 'compilation')
                FROM \(each: album.map { songs[$0].id }) AS wanted
                CROSS JOIN file ON file.item = wanted.value
                """
            ) { row in
                let folder: Path = Path(row.text(1)).parent
                let isDisc: Bool = Album.disc(inFolderName: folder.name) != nil
                folders[row.bool(2) ? Path("") : isDisc ? folder.parent : folder, default: []].append(album[row.int(0)])
            }
            for tracks in folders.values { settle(tracks) }
        }
    }

    private mutating func settle(_ tracks: [Int]) {
        // Two artists who each have a track 1 have made two albums of one name.
        var players: [[Double]: Int] = [:]
        var counts: [Int: Int] = [:]
        for song in tracks.map({ songs[$0] }) {
            let artist: Int = song.albumArtist ?? song.artist
            if song.track.isFinite, players.updateValue(artist, forKey: [song.disc, song.track]) ?? artist != artist {
                return
            }
            counts[artist, default: 0] += 1
        }
        let named: Int? = tracks.lazy.compactMap { [songs] in songs[$0].albumArtist }.first
        let owner: Int =
            named ?? counts.first { $0.value * 2 > tracks.count }?.key ?? artist(named: Album.variousArtists)
        for track in tracks where songs[track].albumArtist == nil { songs[track].albumArtist = owner }
    }
}
