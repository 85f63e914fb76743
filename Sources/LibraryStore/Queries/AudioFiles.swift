import Database
import Model
import Support

/// What the player needs to know of very many songs, without loading them.
extension Library {
    /// By id, for those that have one.
    package func audioFiles(of songs: [Int]) throws -> [Int: Path] {
        var files: [Int: Path] = [:]
        try database.forEach(
            "SELECT item, file.path FROM \(each: songs) AS wanted CROSS JOIN file ON file.item = wanted.value"
        ) { files[$0.int(0)] = folder.path(stored: $0.text(1)) }
        return files
    }

    /// Those among items of any kind that are songs with audio, in the order in which they are given.
    package func tracks(among ids: [Int]) throws -> [Int] {
        let found: [Int] = try database.ints(
            """
            SELECT file.item FROM \(each: ids.sorted()) AS wanted CROSS JOIN item ON item.id = wanted.value
            CROSS JOIN file ON file.item = item.id WHERE kind = 'song'
            """)
        return ids.filter(IDSet(found).contains)
    }

    /// Of them all together, in seconds.
    package func duration(of songs: [Int]) throws -> Double {
        try database.rows(
            "SELECT total(duration) FROM \(each: songs) AS wanted CROSS JOIN file ON file.item = wanted.value"
        ) { $0.double(0) }.first ?? 0
    }

    package func song(withAudio file: Path) throws -> Item? {
        let paths: [String] = [file.absolute, file.resolved].compactMap { $0.map(folder.stored) }.uniqued()
        let ids: [Int] = try paths.flatMap { try database.ints("SELECT item FROM file WHERE path = \($0)") }
        return try items(ids).first { $0.kind == .song }
    }
}
